/** Tells a player when a proposal does not go through. Those that wait are in the tab's storage, to outlast a reload. */
import { getJson } from "../common/requests.js";
import { boot, tell } from "./page.js";

const WAIT_SECONDS = 10;

/** @type {Set<string>} */
const waiting = new Set(JSON.parse(sessionStorage.getItem(boot.urls.orders) ?? "[]"));
const store = () => sessionStorage.setItem(boot.urls.orders, JSON.stringify([...waiting]));

/** @param {string} id */
export function watchProposal(id) {
  waiting.add(id);
  store();
}

/** A failure to ask is made good at the next message. */
export function checkProposals() {
  for (const id of waiting) check(id).catch(() => {});
}

/** @param {string} id */
async function check(id) {
  const url = `${boot.urls.orders}${id}/`;
  const first = await getJson(url);
  const { status, code, detail } = first.status === "pending" ? await getJson(url, { wait: WAIT_SECONDS }) : first;
  if (["proposed", "pending", "waiting"].includes(status) || !waiting.delete(id)) return;
  store();
  if (status !== "done" && code !== "replaced") tell(`Your proposal did not go through. ${detail}`, "warning");
}
