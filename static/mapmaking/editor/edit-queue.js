/** Sends edits, undos and redos one at a time, in the order they were made. */
import { getJson, postJson } from "../../common/requests.js";
import { byId, complain, on, tell } from "../../play/page.js";
import { boot } from "./state.js";
/** @import {Edit, History} from "./state.js" */

/** @typedef {History & {changed: number, kept: number, detail: string, seq: number}} Result */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/** @param {History} history */
function showHistory(history) {
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const button = /** @type {HTMLButtonElement} */ (byId(way));
    button.disabled = !history[way];
    button.title = history[way] ? `${button.textContent?.trim()}: ${history[way]}` : `Nothing to ${way}`;
  }
}

/** @param {number} more @param {string} outcome */
function showWaiting(more, outcome = "Saved") {
  waiting += more;
  byId("saving").textContent = waiting ? "Saving…" : outcome;
  byId("saving").classList.toggle("busy", waiting > 0);
}

/** @param {() => Promise<Result>} send */
function inTurn(send) {
  showWaiting(1);
  const sent = queue.then(send);
  queue = sent.then((result) => {
    showHistory(result);
    showWaiting(-1);
  }, () => showWaiting(-1, "Not saved"));
  return sent;
}

/** A refusal is thrown. @param {Edit} edit @param {Record<string, string>} [headers] */
export const commit = (edit, headers) => inTurn(() => postJson(boot.urls.edits, edit, headers));

/** @param {"undo" | "redo"} way */
export function stepThrough(way) {
  if (!waiting && /** @type {HTMLButtonElement} */ (byId(way)).disabled) return tell(`You have nothing to ${way}.`, "warning");
  inTurn(() => postJson(boot.urls[way])).then(({ detail, kept }) => tell(detail, kept ? "warning" : "success"), complain);
}

/** The hex panel and this referee's other pages add to the same history. */
export function refreshHistory() {
  if (!waiting) queue = queue.then(() => getJson(boot.urls.edits)).then(showHistory, () => {});
}

showHistory(boot.history);
on("click", "#undo", () => stepThrough("undo"));
on("click", "#redo", () => stepThrough("redo"));
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
