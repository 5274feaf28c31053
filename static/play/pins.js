/** The party's pins: a glyph on the map, and a list under the hex that is being read. */
import { leftOpen } from "../common/drafts/store.js";
import { lazy } from "../common/lazy.js";
import { getAll, withQuery } from "../common/requests.js";
import { boot, byId, complain, hexName, make, on } from "./page.js";
/** @import {Marks} from "../maps/atlas/marks.js" */
/** @import {Message, Schemas} from "../common/api.js" */

/** @typedef {Schemas["PinView"] & Partial<Schemas["RefereePinView"]>} Pin */

const { url = "", seat, referee } = byId("pins").dataset;
/** A player's drafts go with their seat from party to party. A referee has each party's. */
const DRAFTS = referee === undefined ? `pin:${seat}` : `pin:${url}`;
const pinForm = lazy(() => import("../journal/pin-form.js"));

export class Pins {
  /** A null has been removed, whatever an older list says. @type {Map<string, Pin | null>} */
  #pins = new Map();
  #hex = "";
  #asked = false;
  #unfinished = seat && leftOpen(DRAFTS)?.about;

  /** @param {Marks} marks */
  constructor(marks) {
    this.marks = marks;
    on("click", "#add-pin, [data-pin]", ({ dataset }) => this.#write(this.#pins.get(dataset.pin ?? "")).catch(complain));
    on("click", "#add-rumour", () => this.#write({ kind: "rumour" }).catch(complain));
  }

  /** List a hex's pins. @param {string} hex */
  show(hex) {
    this.#hex = hex;
    this.#list();
    if (!this.#asked) this.#load();
  }

  /** @param {Message} message */
  hear(message) {
    if (!("party_id" in message) || message.party_id !== boot.party.id) return;
    if ("party" in message && message.redraw) {
      this.#pins = new Map();
      this.#load();
    }
    if (message.type !== "pin" || message.map !== boot.party.map) return;
    this.#pins.set(message.id, message.pin);
    this.#draw();
  }

  async #load() {
    this.#asked = true;
    try {
      const results = await getAll(withQuery(url, referee === undefined ? { as: "player" } : {}));
      this.#pins = new Map([...new Map(results.map((pin) => [pin.id, pin])), ...this.#pins]);
      this.#draw();
      this.#resume();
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
    const rumours = this.#standing().filter(({ kind }) => kind === "rumour").reverse();
    document.getElementById("rumours")?.replaceChildren(...rumours.map(hearsay));
  }

  #list() {
    const focused = byId("pinned").contains(document.activeElement) ? document.activeElement?.id : "";
    byId("pinned").replaceChildren(...this.#standing().filter(({ hex }) => hex === this.#hex).map(itemFor));
    if (focused) (document.getElementById(focused) ?? byId("add-pin")).focus();
  }

  /** Opens the pin that was being written when the page reloaded. In another party, it is a copy or a new one. */
  #resume() {
    if (!this.#unfinished) return;
    const { name, old } = this.#unfinished;
    this.#unfinished = null;
    const pin = this.#pins.get(old.id) ?? this.#standing().find(({ hex, text }) => hex === old.hex && text === old.text);
    this.#write(pin ?? { ...old, id: undefined }, name).catch(complain);
  }

  /** @param {Partial<Pin> | null} [pin] @param {string} [draft] */
  async #write(pin, draft) {
    const hex = this.#hex;
    (await pinForm()).writePin(this.marks.atlas, url, DRAFTS, { hex, ...pin }, draft);
  }
}

/** Only a referee's page is ever sent the truth. @param {Pin} pin @param {(Node | string)[]} credit */
function slip({ kind, text, truth = "undecided" }, ...credit) {
  const verdict = kind === "rumour" && truth !== "undecided" ? [" ", make("span", "badge secret", truth)] : [];
  return make("li", `written ${kind}`, make("p", "words", text), make("p", "by", ...credit, ...verdict));
}

/** A rumour in the list of them all. @param {Pin} pin */
function hearsay(pin) {
  const where = Object.assign(make("a", "", hexName(pin.hex)), { href: "#" });
  where.dataset.hex = pin.hex;
  return slip(pin, "So they say of ", where);
}

/** @param {Pin} pin */
function itemFor(pin) {
  const { id, kind, author, by, edited_by: editor } = pin;
  const edited = editor && `, edited by ${editor}`;
  const item = slip(pin, `${kind === "rumour" ? "Hearsay," : "Note"} pinned by ${by}${edited}`);
  if (referee !== undefined || author === seat) {
    const edit = Object.assign(make("button", "quiet small", "Edit"), { id: `pin-${id}`, ariaLabel: `Edit the ${kind} by ${by}` });
    edit.dataset.pin = id;
    item.append(edit);
  }
  return item;
}
