/** The key of one hex, at the table and in the editor. A form that is open in it is never thrown away. */
import "../common/drafts/pages.js";
import { leftOpen, markOpen } from "../common/drafts/store.js";
import { getFragment } from "../common/requests.js";
import "./handouts/adding.js";
import "../maps/note-dice.js";
import { boot, byId, hexName, tell } from "./page.js";
import { Panel } from "./panels.js";

export class HexKey {
  label = "";
  /** A hex that the map lacks has no key, but can hold pins. */
  offMap = "";

  /** @param {(label: string) => Promise<string>} fetchKey */
  constructor(fetchKey = (label) => getFragment(boot.urls.hex_panel.replace(/[^/]+\/$/, `${label}/`))) {
    this.panel = new Panel(
      byId("hex-key"),
      async () => this.label === this.offMap ? `<p class="empty">The map has no hex ${hexName(this.label)}.</p>` : fetchKey(this.label),
    );
    // A form may be opened while the same hex is being fetched again.
    this.panel.inUse = () => Boolean(this.panel.element.querySelector(`[data-label="${this.label}"] :is(form, .htmx-request)`));
    const tab = `key:${boot.urls.hex_panel.replace(/[^/]+\/$/, "")}`;
    const left = leftOpen(tab);
    if (left) {
      tell(
        `What you were writing in hex ${hexName(left.name.split("/").at(-2) ?? "")} is kept as a draft. Open its key to finish it.`,
        "warning",
      );
    }
    markOpen(tab);
    this.panel.element.addEventListener(
      "input",
      () => markOpen(tab, this.panel.element.querySelector("[data-draft]")?.getAttribute("data-draft") ?? ""),
    );
  }

  get editing() {
    return Boolean(this.panel.element.querySelector("form"));
  }

  refresh() {
    if (!this.editing) this.panel.refresh();
  }

  /** Whether it turned. @param {string} label */
  turnTo(label) {
    if (this.editing) {
      if (label !== this.label) tell(`Save or cancel the edit to ${hexName(this.label)} first.`, "warning");
      return false;
    }
    this.label = label;
    this.panel.refresh();
    return true;
  }
}
