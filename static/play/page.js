/** What the server put in the page, and the page's own furniture. */
import { shown } from "../maps/atlas/labels.js";
/** @import {AsksMessage, Party} from "../common/api.js" */
/** @import {Terrains} from "../maps/atlas/scenes.js" */

/** @typedef {{type: string} & Record<string, unknown>} Order */

/** @typedef {Pick<Party, "id" | "name" | "kind" | "map" | "hex" | "date">} Whereabouts */

const NOTICE_MS = 8000;

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @type {{layout: string, labels: string, terrains: Terrains, party: Party, parties?: Whereabouts[], seq: number, chart?: Record<string, Record<string, any>>, seat?: string, asks?: AsksMessage, may_order: boolean, picture: boolean, urls: Record<string, string>}} */
export const boot = JSON.parse(byId("boot").textContent ?? "");

/** A hex as this page's map shows it. @param {string} label */
export const hexName = (label) => shown(label, boot.labels);

/** An element whose strings are text, never HTML. @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Listen for events in matching elements, those of panels yet to load included.
 * @param {string} type @param {string} selector @param {(element: HTMLElement, event: Event) => void} handle */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/** Follow the links that name a hex of this map, and the one that led here. @param {(label: string) => void} show */
export function onHexLink(show) {
  on("click", "a[data-hex]", ({ dataset }, event) => {
    if (dataset.map && !boot.urls.map.includes(dataset.map)) return;
    event.preventDefault();
    show(dataset.hex ?? "");
  });
  const [, label] = /^#hex=((?:-?\d\d){2}|-?\d+\.-?\d+)$/.exec(location.hash) ?? [];
  if (label) setTimeout(show, 0, label);
}

/** @param {HTMLElement} control @param {Promise<unknown>} work */
export function busy(control, work) {
  control.setAttribute("aria-busy", "true");
  work.finally(() => control.removeAttribute("aria-busy"));
}

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** "1 watch", "15 miles". @param {number} count @param {Party} party */
export const travel = (count, party) => counted(count, party.one_unit, party.unit);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A town goes nowhere, and nor does an expedition that has ended. @param {Party} party */
export const travels = ({ kind, state }) => kind !== "town" && state === "active";

/** The order that takes a step now. @param {Party} party */
export const stepOrder = ({ phase }) => (phase === "camp" ? "set_off" : "move");

/** The order that a button gives. @param {HTMLElement} button @returns {Order} */
export function orderOn(button) {
  const { name, value, dataset } = /** @type {HTMLButtonElement} */ (button);
  return { type: dataset.order, ...JSON.parse(dataset.with ?? "{}"), ...(name && { [name]: value }) };
}

/** Show a sentence over the map for a while; an empty one clears it. @param {string} sentence */
export function tell(sentence, tone = "error") {
  const notice = make("p", `notice ${tone}`, sentence);
  byId("notices").replaceChildren(...(sentence ? [notice] : []));
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** @param {unknown} error */
export const complain = (error) => tell(error instanceof Error ? error.message : String(error));
