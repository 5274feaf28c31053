/** The players' map opens without htmx, whose script waits in a template until something needs it. */
import { lazy } from "./lazy.js";
import { Unreachable } from "./requests.js";

const waiting = /** @type {HTMLTemplateElement | null} */ (document.getElementById("htmx-on-demand"));

async function fetchHtmx() {
  // Any sooner, htmx would wait for a DOMContentLoaded that has passed.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  const src = waiting?.content.querySelector("script")?.getAttribute("src");
  await new Promise((onload, reject) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: () => reject(new Unreachable()) }));
  });
}

export const loadHtmx = waiting ? lazy(fetchHtmx) : () => Promise.resolve();
