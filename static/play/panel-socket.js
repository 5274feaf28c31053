/** Asks for panels over the feed's socket, several at once, and gets only the lines that have changed: see play/consumers.py. */
import { getFragment, withQuery } from "../common/requests.js";
import { boot } from "./page.js";

/** @typedef {{type: "panels", ask: number, changes: Record<string, (string | [number, number])[]>}} Answer */
/** @typedef {{name: string, query: Record<string, string>, take: (html?: string) => void}} Wish */

const PROMPT_MS = 250;
const PATIENCE_MS = 3000;

class PanelSocket {
  /** Whether it went. @type {(text: string) => boolean} */
  send = () => false;
  /** Whether an answer is due, and is not yet late. */
  isWaiting = false;
  /** @type {(waiting: boolean) => void} */
  onWaiting = () => {};
  /** Of each panel's last answer. @type {Record<string, string[]>} */
  #lines = {};
  /** @type {Wish[]} */
  #wanted = [];
  /** @type {Wish[]} */
  #asked = [];
  #ask = 0;
  #timer = 0;

  /** By HTTP, if the socket does not bring it. @param {string} name @param {Record<string, string>} query @returns {Promise<string>} */
  async get(name, query = {}) {
    const html = await new Promise((take) => {
      this.#wanted.push({ name, query, take });
      queueMicrotask(() => this.flush());
    });
    return html ?? getFragment(withQuery(`${boot.urls.panels}${name}/`, query));
  }

  /** Asks for all that is wanted, unless an answer is still to come. */
  flush() {
    if (this.#asked.length || !this.#wanted.length) return;
    this.#asked = this.#wanted.splice(0);
    const wanted = { ask: ++this.#ask, party: boot.party.id, panels: this.#asked.map(({ name }) => name) };
    const went = this.send(JSON.stringify(Object.assign(wanted, ...this.#asked.map(({ query }) => query))));
    if (!went) return this.settle();
    this.onWaiting(this.isWaiting = true);
    this.#timer = setTimeout(() => {
      this.onWaiting(this.isWaiting = false);
      this.#timer = setTimeout(() => this.settle(), PATIENCE_MS);
    }, PROMPT_MS);
  }

  /** One that comes too late is still what the next one differs from. @param {Answer} answer */
  hear({ ask, changes }) {
    for (const [name, parts] of Object.entries(changes)) {
      this.#lines[name] = parts.flatMap((part) => (typeof part === "string" ? part : this.#lines[name].slice(...part)));
    }
    if (ask === this.#ask) this.settle(Object.keys(changes));
  }

  /** Stops waiting. @param {string[]} answered */
  settle(answered = []) {
    clearTimeout(this.#timer);
    this.onWaiting(this.isWaiting = false);
    for (const { name, take } of this.#asked.splice(0)) take(answered.includes(name) ? this.#lines[name].join("\n") : undefined);
    this.flush();
  }
}

export const panelSocket = new PanelSocket();
