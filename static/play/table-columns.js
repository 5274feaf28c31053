/** The key has a place of its own beside the log. Only a screen too narrow for two columns makes it a tab. */
import { byId, on } from "./page.js";
/** @import {Panels} from "./panels.js" */

/** As in table.css. */
const narrow = matchMedia("(max-width: 68rem)");

export class Columns {
  #tab = byId("tab-hex");

  /** @param {Panels} panels */
  constructor(panels) {
    this.panels = panels;
    narrow.addEventListener("change", () => this.#arrange());
    // On a phone the column scrolls, and a tab's panel lies below the day.
    on("click", ".side", (side, { target }) => {
      if (target instanceof Element && target.closest("[role=tab]")) side.scrollTop = side.scrollHeight;
    });
    this.#arrange();
  }

  showKey() {
    if (narrow.matches) this.panels.open(this.#tab.id);
  }

  #arrange() {
    const key = byId("panel-hex");
    key.setAttribute("role", narrow.matches ? "tabpanel" : "region");
    key.hidden = false;
    if (narrow.matches) byId("tab-log").after(this.#tab);
    else this.#tab.remove();
    this.panels.open(document.querySelector("[role=tab][aria-selected=true]")?.id ?? "tab-log");
  }
}
