/**
 * A feed's numbered messages, each once and in order. The socket is only a hint: on a gap, a silence or waking up,
 * it is opened afresh, and the server replays whatever came after the last number seen.
 */
import { withQuery } from "./requests.js";

/** @typedef {{seq: number, type: string, panels?: string[]} & Record<string, any>} Message */

const ACCESS_GONE = 4403;
const SILENCE_MS = 45_000;
const GRACE_MS = 1500;
const LONGEST_WAIT_MS = 8000;

export class Feed {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #doubt = 0;
  #failures = 0;
  /** @type {boolean | null} */
  #online = null;

  /** @param {string} url @param {number} seq @param {(message: Message) => void} onMessage @param {(online: boolean) => void} onState */
  constructor(url, seq, onMessage, onState) {
    this.url = url;
    this.seq = seq;
    this.onMessage = onMessage;
    this.onState = onState;
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#retry());
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(withQuery(this.url, { after: this.seq }).replace(/^http/, "ws"));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => (event.code === ACCESS_GONE ? location.reload() : this.#retry());
    this.#socket = socket;
    this.#later(() => this.#retry(), LONGEST_WAIT_MS);
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #retry() {
    this.#hangUp();
    this.#report(false);
    // Jittered, so that a restarted server is not met by every phone at once.
    this.#later(() => this.#connect(), Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
  }

  /** @param {() => void} act @param {number} wait */
  #later(act, wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, wait);
  }

  /** @param {boolean} online */
  #report(online) {
    if (online !== this.#online) this.onState((this.#online = online));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#later(() => this.#retry(), SILENCE_MS);
    if (message.seq > this.seq + 1) return this.#retry();
    this.#failures = 0;
    if (message.type === "heartbeat") this.#expect(message.latest);
    else if (message.seq > this.seq) {
      this.seq = message.seq;
      this.onMessage(message);
    }
    this.#report(true);
  }

  /** A heartbeat can overtake the message that it counts, so give that a moment. @param {number} latest */
  #expect(latest) {
    if (latest <= this.seq || this.#doubt) return;
    this.#doubt = setTimeout(() => {
      this.#doubt = 0;
      if (latest > this.seq) this.#connect();
    }, GRACE_MS);
  }
}
