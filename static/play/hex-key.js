/** The key of one hex, at the table and in the editor. A form that is open in it is never thrown away. */
import { boot, byId, tell } from "./page.js";
import { Panel } from "./panels.js";
import { getFragment } from "./requests.js";

export class HexKey {
  label = "";
  /** A hex that the map lacks has no key, but can hold pins. */
  offMap = "";
  panel = new Panel(byId("hex-key"), async () => this.label === this.offMap
    ? `<p class="empty">The map has no hex ${this.label}.</p>`
    : getFragment(boot.urls.hex_panel.replace(/[^/]+\/$/, `${this.label}/`)));

  get editing() {
    return Boolean(this.panel.element.querySelector("form"));
  }

  refresh() {
    if (!this.editing) this.panel.refresh();
  }

  /** Whether it turned. @param {string} label */
  turnTo(label) {
    if (this.editing) {
      if (label !== this.label) tell(`Save or cancel the edit to ${this.label} first.`, "warning");
      return false;
    }
    this.label = label;
    this.panel.refresh();
    return true;
  }
}
