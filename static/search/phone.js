/** The players' search, in a dialog. */
import { loadStyles } from "../common/styles.js";
import { boot, make, on } from "../play/page.js";
import { watchBox } from "./box.js";

const WORDS = "Search what you know";
const input = Object.assign(document.createElement("input"), { type: "search", placeholder: WORDS, maxLength: 100, autocomplete: "off" });
const dialog = Object.assign(document.createElement("dialog"), { id: "players-search" });

/** @param {DOMStringMap} addresses */
function build({ url = "", pages = "", styles = "" }) {
  const close = Object.assign(make("button", "quiet", "Close"), { type: "button", onclick: () => dialog.close() });
  const list = make("ul", "plain hits");
  const given = Object.assign(make("a", "", "Pages that you have been given"), { href: pages });
  for (const element of [input, dialog]) element.setAttribute("aria-label", WORDS);
  dialog.append(make("form", "row", input, close), list, given);
  loadStyles(styles);
  document.body.append(dialog);
  watchBox(input, list, url, boot.party.map);
  on("click", "#players-search .hits a", () => dialog.close());
}

/** @param {HTMLElement} button */
export function openSearch(button) {
  if (!dialog.isConnected) build(button.dataset);
  dialog.showModal();
  // What was found last time may have been undone since.
  input.dispatchEvent(new Event("input"));
  input.select();
}
