/** The party's pins: a glyph on the map, and a list under the hex that is being read. */
import { boot, byId, complain, make, on } from "./page.js";
import { getJson } from "./requests.js";
/** @import {Marks} from "../atlas/marks.js" */
/** @import {Message} from "./feed.js" */

/** @typedef {{id: string, hex: string, kind: string, text: string, author_id: string | null, by: string, edited_by: string}} Pin */

const { url = "", seat, referee } = byId("pins").dataset;

export class Pins {
  /** A null has been removed, whatever an older list says. @type {Map<string, Pin | null>} */
  #pins = new Map();
  #hex = "";
  #asked = false;

  /** @param {Marks} marks */
  constructor(marks) {
    this.marks = marks;
    on("click", "#add-pin, [data-pin]", ({ dataset }) => this.#write(this.#pins.get(dataset.pin ?? "")).catch(complain));
  }

  /** List a hex's pins. @param {string} hex */
  show(hex) {
    this.#hex = hex;
    this.#list();
    if (!this.#asked) this.#load();
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type !== "pin" || message.party_id !== boot.party.id || message.map !== boot.party.map) return;
    this.#pins.set(message.id, message.pin);
    this.#draw();
  }

  async #load() {
    this.#asked = true;
    try {
      const { results } = await getJson(url);
      this.#pins = new Map([...results.map((/** @type {Pin} */ pin) => [pin.id, pin]), ...this.#pins]);
      this.#draw();
    } catch {
      // Turning to a hex asks again.
      this.#asked = false;
    }
  }

  #standing() {
    return [...this.#pins.values()].filter((pin) => pin !== null);
  }

  #draw() {
    for (const [kind, glyph] of [["note", ""], ["rumour", "···"]]) {
      const pins = this.#standing().filter((pin) => pin.kind === kind);
      this.marks.captions(`pin ${kind}`, Object.fromEntries(pins.map(({ hex }) => [hex, glyph])));
    }
    this.#list();
  }

  #list() {
    const focused = byId("pinned").contains(document.activeElement) ? document.activeElement?.id : "";
    byId("pinned").replaceChildren(...this.#standing().filter(({ hex }) => hex === this.#hex).map(itemFor));
    if (focused) (document.getElementById(focused) ?? byId("add-pin")).focus();
  }

  /** @param {Pin | null} [pin] */
  async #write(pin) {
    const hex = this.#hex;
    const { write } = await import("../journal/writing.js");
    write(`Pin on ${hex}`, url, pin ?? {}, { hex });
  }
}

/** @param {Pin} pin */
function itemFor({ id, kind, text, author_id: author, by, edited_by: editor }) {
  const credit = `${kind === "rumour" ? "Rumour" : "Note"} pinned by ${by}${editor && `, edited by ${editor}`}`;
  const item = make("li", `written ${kind}`, make("p", "words", text), make("p", "by", credit));
  if (referee !== undefined || author === seat) {
    const edit = Object.assign(make("button", "quiet small", "Edit"), { id: `pin-${id}`, ariaLabel: `Edit the ${kind} by ${by}` });
    edit.dataset.pin = id;
    item.append(edit);
  }
  return item;
}
