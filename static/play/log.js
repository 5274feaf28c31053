/** The lines of the log. The server gives the days, each with its entries as data, and a message adds to the last of them. */
import { capital, counted, make } from "./page.js";
/** @import {PartyMessage, Schemas} from "../common/api.js" */
/** @import {Panel} from "./panels.js" */

/** @typedef {Schemas["RollView"] & Partial<Schemas["RefereeRollView"]>} Roll */
/**
 * `held` is its number among the lines that the curtain holds. Only the server can make `html`, which takes the line's
 * place, and `picture`, which follows it.
 * @typedef {Omit<Schemas["RefereeEventView"], "rolls" | "secret"> & {rolls: Roll[], secret?: boolean, held?: number, html?: string, picture?: string}} Line
 */
/** @typedef {{id: string, events: Line[]}} Entry */

const GATHERING = ["forage", "hunt", "graze"];
/** As in presenters/log.py. */
const RICH = ["keyed", "page_given"];
const FACES_SHOWN = 20;

export class Log {
  /** @param {Panel} panel */
  constructor(panel) {
    this.element = panel.element;
    panel.absorb = (message) => "party" in message && this.#add(message);
    this.element.addEventListener("htmx:afterSwap", () => this.#fill());
  }

  /** That of the latest week, which says how to draw. */
  get #log() {
    return /** @type {HTMLElement} */ (this.element.firstElementChild);
  }

  #fill() {
    /** @type {NodeListOf<HTMLElement>} */
    const lists = this.element.querySelectorAll("[data-entries]");
    for (const list of lists) {
      this.#extend(list, JSON.parse(list.dataset.entries ?? ""));
      delete list.dataset.entries;
    }
  }

  /** Whether the message only adds lines to the day that is showing. After anything else the week is fetched. @param {PartyMessage} message */
  #add({ party, entries, retracted, panels = [] }) {
    /** @type {HTMLElement | undefined} */
    const list = [.../** @type {NodeListOf<HTMLElement>} */ (this.#log?.querySelectorAll("ol[data-day]") ?? [])].at(-1);
    const holds = "held" in party && Boolean(party.held && party.curtain);
    if (!list || list.closest("details") || !entries.length || retracted.length || party.state !== "active") return false;
    if (panels.includes("curtain") && !holds) return false;
    const isPlain = (/** @type {Line} */ { type, about }) => !about && !RICH.includes(type);
    const adds = entries.every(({ id, day, events }) =>
      String(day) === list.dataset.day && !document.getElementById(`entry-${id}`) && events.every(isPlain)
    );
    if (adds) this.#extend(list, holds ? entries.map(asHeld) : entries);
    return adds;
  }

  /** @param {HTMLElement} list of a day @param {Entry[]} entries */
  #extend(list, entries) {
    const weights = JSON.parse(this.#log.dataset.weights ?? "");
    list.append(...entries.map(({ id, events }) => {
      const lines = events.flatMap((event, index) => this.#line(id, index + 1, event, weightOf(event, weights)));
      return Object.assign(make("li", "", ...lines), { id: `entry-${id}` });
    }));
    fold(list, [...this.#log.querySelectorAll("ol[data-day]")].at(-1) === list);
  }

  /** @param {string} entry @param {number} number @param {Line} event @param {string} weight @returns {Node[]} */
  #line(entry, number, event, weight) {
    const classes = ["event", weight, event.secret && "secret"].filter(Boolean).join(" ");
    const words = [...(event.secret ? [make("span", "visually-hidden", "Secret:")] : []), event.text];
    const rolled = () => {
      const rolls = make("ul", "plain rolls", ...event.rolls.map((roll) => rollItem(entry, roll, "changes" in this.#log.dataset)));
      const summary = make("summary", "", ...words, this.#copy("dice"));
      return Object.assign(make("details", classes, summary, rolls), { id: `event-${entry}-${number}` });
    };
    const line = event.html ? fromServer(event.html) : event.rolls.length ? rolled() : make("p", classes, ...words);
    const nodes = event.picture ? [line, fromServer(event.picture)] : [line];
    return event.held ? [this.#behindTheCurtain(nodes, entry, event.held)] : nodes;
  }

  /** @param {Node[]} nodes @param {string} entry @param {number} line */
  #behindTheCurtain(nodes, entry, line) {
    const held = this.#copy("held");
    const [reword, release] = held.querySelectorAll("button");
    reword.dataset.form = `reword/?entry=${entry}&line=${line}`;
    release.dataset.with = JSON.stringify({ through: entry, line });
    held.lastElementChild?.before(...nodes);
    return held;
  }

  /** @param {string} part one of the templates in panels/log.html */
  #copy(part) {
    const { content } = /** @type {HTMLTemplateElement} */ (this.#log.querySelector(`:scope > template.${part}-part`));
    return /** @type {Element} */ (content.children[0].cloneNode(true));
  }
}

/** A throw to gather food folds away with what it brings in. @param {Line} event @param {Record<string, string>} weights */
const weightOf = ({ type, rolls }, weights) =>
  type === "check" && rolls.some(({ name }) => GATHERING.includes(name)) ? "bookkeeping" : weights[type] ?? "";

/** @param {string} html */
const fromServer = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/** @param {Entry} entry @returns {Entry} */
function asHeld({ id, events }) {
  let lines = 0;
  return { id, events: events.map((event) => (event.secret ? event : { ...event, held: ++lines })) };
}

/** @param {string} entry @param {Roll} roll @param {boolean} mayChange */
function rollItem(entry, { name, index, dice, text, supplied, faces = [] }, mayChange) {
  const showing = `(showing ${faces.slice(0, FACES_SHOWN).join(", ")}${faces.length > FACES_SHOWN ? "…" : ""})`;
  const remark = supplied || faces.length > 1 ? [" ", make("span", "muted", supplied ? "(real dice)" : showing)] : [];
  const item = make("li", "", make("span", "", make("span", "badge", dice), ` ${capital(text)}`, ...remark));
  if (mayChange) {
    const change = make("button", "quiet small", "Change");
    change.dataset.form = `change-roll/?entry=${entry}&roll=${encodeURIComponent(name)}&index=${index}`;
    item.append(change);
  }
  return item;
}

/** Bookkeeping folds away, unless the curtain holds it or it is all that the latest order did. @param {Element} list @param {boolean} isToday */
function fold(list, isToday) {
  let count = 0;
  for (const entry of list.children) {
    const books = entry.querySelectorAll(":scope > .bookkeeping");
    const isAll = books.length === entry.querySelectorAll(".event").length;
    const folds = !(isAll && isToday && !entry.nextElementSibling);
    books.forEach((line) => line.classList.toggle("folded", folds));
    entry.classList.toggle("folded", isAll && folds);
    if (folds) count += books.length;
  }
  const details = /** @type {HTMLElement} */ (list.nextElementSibling);
  details.hidden = !count;
  details.children[0].textContent = `${counted(count, "line")} of bookkeeping`;
}
