/** Wanderers on the referee's map, where they are on the party's date, and the drawing of a route by clicks. */
import { getAll, getJson, withQuery } from "../../common/requests.js";
import { boot, byId, complain, counted, hexName, on, tell } from "../page.js";
import { dialog } from "./dialog.js";
/** @import {Marks} from "../../maps/atlas/marks.js" */
/** @import {Message, Schemas} from "../../common/api.js" */

const field = () => /** @type {HTMLTextAreaElement} */ (byId("calendar-route"));
const drawing = () => dialog.open && dialog.classList.contains("beside");

export class Wanderers {
  #date = boot.party.date_number;
  /** How many routes are on the map. Null until the first answer, and after a failure. @type {number | null} */
  #drawn = null;
  #routes = 0;
  #loads = 0;
  #previews = 0;

  /** @param {Marks} marks */
  constructor(marks) {
    this.marks = marks;
    dialog.addEventListener("filled", (event) => this.#open(event));
    dialog.addEventListener("input", () => drawing() && this.#preview());
    dialog.addEventListener("close", () => drawing() || this.#sketch([], []));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && drawing() && dialog.close());
    document.addEventListener("calendar-saved", (event) => tell(/** @type {CustomEvent} */ (event).detail.sentence, "success"));
    on("click", "#drop-waypoint", () => this.#write(field().value.replace(/,?[^,]*,?\s*$/, "")));
    on("click", ".status .when", () => document.body.classList.contains("as-players") || document.getElementById("open-month")?.click());
    this.#load();
    this.#openTheOneAskedFor();
  }

  /** While a route is being drawn, a click on the map adds to it. Whether it did. @param {string} label */
  take(label) {
    if (drawing()) this.#write([field().value.replace(/[,\s]+$/, ""), hexName(label)].filter(Boolean).join(", "));
    return drawing();
  }

  /** @param {Message} message */
  hear(message) {
    const date = "party" in message && message.party.id === boot.party.id ? message.party.date_number : this.#date;
    const stale = message.type === "calendar" || (date !== this.#date && this.#drawn !== 0);
    this.#date = date;
    if (stale) this.#load();
  }

  async #load() {
    const load = ++this.#loads;
    this.#drawn = null;
    /** @type {Schemas["WandererView"][] | null} */
    const all = await getAll(withQuery(boot.urls.wanderers, { map: boot.party.map, on: this.#date })).catch(() => null);
    if (!all || load !== this.#loads) return;
    const abroad = all.filter(({ last_date_number: last }) => last === null || last >= this.#date);
    for (let n = 0; n < Math.max(abroad.length, this.#routes); n++) this.marks.line(`wanderer way-${n}`, abroad[n]?.hexes ?? []);
    [this.#drawn, this.#routes] = [all.length, abroad.length];
    /** @type {Record<string, string>} */
    const names = {};
    for (const { hex, name } of all) if (hex) names[hex] = names[hex] ? `${names[hex]}, ${name}` : name;
    this.marks.captions("wanderer pawn", Object.fromEntries(Object.keys(names).map((hex) => [hex, ""])));
    this.marks.captions("wanderer called", names);
  }

  /** The Calendar page sends a referee here to draw. */
  #openTheOneAskedFor() {
    const asked = new URLSearchParams(location.search).get("wanderer");
    if (!asked || !/^[\w-]+$/.test(asked)) return;
    history.replaceState(null, "", location.pathname);
    const url = withQuery(boot.urls.new_wanderer.replace(/new\/$/, `${asked}/`), { party: boot.party.id });
    htmx.ajax("get", url, { target: "#calendar-dialog" }).catch(complain);
  }

  /** @param {Event} event */
  #open(event) {
    if (dialog.querySelector("form")?.dataset.map !== boot.party.map) return this.#sketch([], []);
    event.preventDefault();
    [byId("route-hint").hidden, byId("drawing").hidden] = [true, false];
    this.#preview();
  }

  /** @param {string} text */
  #write(text) {
    field().value = text;
    field().dispatchEvent(new Event("input", { bubbles: true }));
  }

  async #preview() {
    const [preview, form] = [++this.#previews, /** @type {HTMLFormElement} */ (field().form)];
    const query = { party: boot.party.id, route: field().value, course: form.course.value };
    const failed = (/** @type {Error} */ error) => ({ waypoints: [], hexes: [], problem: error.message });
    const { waypoints, hexes, problem } = await getJson(form.dataset.route ?? "", query).catch(failed);
    if (preview !== this.#previews || !drawing()) return;
    const length = hexes.length > 1 ? `${counted(hexes.length - 1, "hex", "hexes")}. ` : "";
    byId("drawn").textContent = problem || `${length}Click the map to add a waypoint, or type a place’s name.`;
    this.#sketch(waypoints, hexes);
  }

  /** @param {string[]} waypoints @param {string[]} hexes */
  #sketch(waypoints, hexes) {
    this.marks.line("wanderer sketch", hexes);
    this.marks.outline("wanderer waypoints", [...new Set(waypoints)]);
  }
}
