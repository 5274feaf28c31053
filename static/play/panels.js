/** Server fragments in `[data-panel]` elements, brought up to date when a message names them, and the tabs that hold them. */
import { onFailure } from "../common/failures.js";
import { loadHtmx } from "../common/htmx.js";
import { openMenuIn, setMenu } from "../common/menus.js";
import { Unreachable } from "../common/requests.js";
import { byId, complain, on, tell } from "./page.js";
import { panelSocket } from "./panel-socket.js";
/** @import {Message} from "../common/api.js" */

export class Panel {
  #stale;
  #loading = false;
  /** The last answer, until something else changes what the panel holds. @type {string | null} */
  #shown = null;
  /** Whether to drop an answer that comes now. */
  inUse = () => false;
  /** Whether it has taken all that it needs from a message that names it. @type {(message: Message) => boolean} */
  absorb = () => false;
  /** Loads any script that it needs in order to be shown. @type {() => Promise<unknown>} */
  prepare = () => Promise.resolve();

  /** One is `fresh` if it came with the page. @param {HTMLElement} element @param {() => Promise<string>} fetchHtml */
  constructor(element, fetchHtml, { fresh = false } = {}) {
    this.element = element;
    this.fetchHtml = fetchHtml;
    this.#stale = !fresh;
    element.addEventListener("htmx:afterSwap", () => (this.#shown = null));
  }

  refresh() {
    this.#stale = true;
    this.catchUp();
  }

  /** @param {Message} message */
  hear(message) {
    if (this.#stale || this.#loading || !this.absorb(message)) this.refresh();
    else this.#shown = null;
  }

  /** A panel out of sight waits until it is shown, and a burst of messages costs two requests at most. */
  async catchUp() {
    if (this.#loading || !this.#stale || this.element.closest("[hidden], dialog:not([open])")) return;
    this.#loading = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const [html] = await Promise.all([this.fetchHtml(), this.prepare(), loadHtmx()]);
        if (html !== this.#shown && !this.inUse()) this.#show(html);
      }
    } catch (error) {
      this.#stale = true;
      if (!(error instanceof Unreachable)) complain(error);
    }
    this.#loading = false;
  }

  /** Opened `details` and menus, and the focus, survive, by their ids. @param {string} html */
  #show(html) {
    const { element } = this;
    const opened = [...element.querySelectorAll("details[open][id]")].map(({ id }) => id);
    const menu = openMenuIn(element)?.id;
    const focused = element.contains(document.activeElement) ? document.activeElement?.id : undefined;
    // Or htmx sends two events from each element that it takes out, which is a third of the swap's time.
    if (!element.querySelector("[hx-preserve]")) element.replaceChildren();
    htmx.swap(element, html, { swapStyle: "innerHTML" });
    this.#shown = html;
    opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
    if (menu) setMenu(document.getElementById(menu), true);
    if (focused !== undefined) (document.getElementById(focused) ?? element).focus({ preventScroll: true });
  }
}

export class Panels {
  /** @type {Map<string, Panel>} */
  named = new Map();

  constructor() {
    for (const element of document.querySelectorAll("[data-panel]")) {
      const name = element.getAttribute("data-panel") ?? "";
      this.named.set(name, new Panel(/** @type {HTMLElement} */ (element), () => panelSocket.get(name)));
    }
    onFailure((sentence, sender) => sender.closest(".panel") && tell(sentence));
    on("click", "[role=tab]", (tab) => this.open(tab.id));
    on("keydown", "[role=tab]", (tab, event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      const next = key === "ArrowRight" ? tab.nextElementSibling : key === "ArrowLeft" ? tab.previousElementSibling : null;
      if (!(next instanceof HTMLElement)) return;
      this.open(next.id);
      next.focus();
    });
    this.catchUp();
  }

  /** @param {string[]} names */
  refresh(names) {
    names.forEach((name) => this.named.get(name)?.refresh());
  }

  /** @param {Message} message */
  hear(message) {
    for (const name of "panels" in message ? message.panels : []) this.named.get(name)?.hear(message);
  }

  catchUp() {
    this.named.forEach((panel) => panel.catchUp());
  }

  /** Show one tab's panel, or none. @param {string} id */
  open(id) {
    for (const tab of document.querySelectorAll("[role=tab]")) {
      tab.setAttribute("aria-selected", String(tab.id === id));
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab.id !== id;
    }
    this.catchUp();
  }
}
