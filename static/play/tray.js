/** The referee's own dice, which wait in the tray until an order makes their roll. */
import { byId, on } from "./page.js";
/** @import {Order} from "./orders.js" */

/** @typedef {{name: string, index: number, supplied: boolean}} Roll */

/** These play no dice of their own: a changed roll's order has the ones that it had. */
const REWINDS = ["undo", "change_roll"];

/** @param {HTMLElement} form */
const slots = (form) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-roll]")]);
const freshBox = () => /** @type {HTMLInputElement} */ (byId("fresh-dice"));
/** @param {(number | null)[]} totals */
const written = (totals) => totals.map((total) => total ?? "-").join(" ");

export class Tray {
  /** Totals by roll name. A null is left to the server. @type {Record<string, (number | null)[]>} */
  #rolls = {};
  #fresh = false;
  #lent = false;

  constructor() {
    on("opened", "#dice-form", (form) => {
      for (const slot of slots(form)) slot.value = written(this.#rolls[slot.name] ?? []);
      freshBox().checked = this.#fresh;
    });
    on("submit", "#dice-form", (form) => {
      const totals = slots(form).map(({ name, value }) => [name, (value.match(/\d+|-/g) ?? []).map((word) => (word === "-" ? null : Number(word)))]);
      this.#hold(Object.fromEntries(totals), freshBox().checked, "Your dice");
    });
    on("click", "#clear-dice", () => this.#hold({}, false, ""));
  }

  get loaded() {
    return this.#fresh || Object.keys(this.#rolls).length > 0;
  }

  /** The fields to add to an order. @param {Order} order */
  lend({ type }) {
    this.#lent = this.loaded && !REWINDS.includes(type);
    return this.#lent ? { rolls: this.#rolls, fresh_dice: this.#fresh } : {};
  }

  /** Take out the dice that an order has used. @param {{events: {rolls: Roll[]}[]}[]} entries its log */
  settle(entries) {
    if (!this.#lent) return;
    const made = entries.flatMap(({ events }) => events.flatMap(({ rolls }) => rolls));
    const left = Object.entries(this.#rolls).map(([name, totals]) => [name, totals.slice(made.filter((roll) => roll.name === name).length)]);
    this.#hold(Object.fromEntries(left), this.#fresh && made.every(({ supplied }) => supplied), "Not used yet, and kept");
  }

  /** @param {Record<string, (number | null)[]>} rolls @param {boolean} fresh @param {string} heading */
  #hold(rolls, fresh, heading) {
    const held = Object.entries(rolls).filter(([, totals]) => totals.some((total) => total !== null));
    [this.#rolls, this.#fresh, this.#lent] = [Object.fromEntries(held), fresh, false];
    const words = [...held.map(([name, totals]) => `${name.replaceAll("_", " ")} ${written(totals)}`), ...(fresh ? ["fresh dice"] : [])];
    byId("loaded").hidden = !this.loaded;
    byId("loaded-dice").textContent = this.loaded ? `${heading}: ${words.join(", ")}.` : "";
  }
}
