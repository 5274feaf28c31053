/**
 * A feed's numbered messages, each once and in order. The socket is only a hint: on a gap, a silence or waking up,
 * it is opened afresh, and the server replays whatever came after the last number seen.
 */
import { withQuery } from "../common/requests.js";
import { leaveIfShutOut } from "../access/seat.js";
/** @import {Frame, Message} from "../common/api.js" */

/** @typedef {"online" | "offline" | "shut-out"} State */

const ACCESS_GONE = 4403;
const SILENCE_MS = 45_000;
const GRACE_MS = 1500;
const LONGEST_WAIT_MS = 8000;

/** May change `value`. campaigns/common/patches.py makes the patches. @param {any} value @param {any} patch @returns {any} */
function patched(value, patch) {
  if (Array.isArray(patch)) {
    if (patch.length === 1) return patch[0];
    const [start, count, items, ...more] = patch, spliced = value.slice(0, start).concat(items, value.slice(start + count));
    return more.length ? patched(spliced, more) : spliced;
  }
  if (patch === null || typeof patch !== "object") return patch;
  for (const [key, each] of Object.entries(patch)) {
    if (Array.isArray(each) && !each.length) delete value[key];
    else value[key] = patched(value[key], each);
  }
  return value;
}

export class Feed {
  /** Each party as its last message left it. @type {Map<string, unknown>} */
  #parties = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #doubt = 0;
  #failures = 0;
  /** @type {State | null} */
  #state = null;
  /** The server has closed the socket, and its person still has a seat: it may have moved. */
  onAccessGone = () => location.reload();

  /** @param {string} url @param {number} seq @param {(message: Message) => void} onMessage @param {(state: State) => void} onState */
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
    const socket = new WebSocket(withQuery(this.url, { compact: 1, after: this.seq }).replace(/^http/, "ws"));
    socket.onmessage = (event) => this.#receive(this.#whole(JSON.parse(event.data)));
    socket.onclose = (event) => (event.code === ACCESS_GONE ? this.#turnedAway() : this.#dropped());
    this.#socket = socket;
    this.#later(() => this.#retry(), LONGEST_WAIT_MS);
  }

  /** Whether it went. @param {string} text */
  send(text) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(text);
    return isOpen;
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** A socket that is turned away looks like one that cannot get through, so the same feed is asked over HTTP. */
  async #dropped() {
    this.#retry();
    if (this.#failures < 2 || !navigator.onLine) return;
    const answer = await fetch(withQuery(this.url.replace("/ws/", "/api/"), { after: this.seq, limit: 1 })).catch(() => null);
    if ([401, 403, 404].includes(answer?.status ?? 0)) this.#turnedAway();
  }

  async #turnedAway() {
    this.#hangUp();
    clearTimeout(this.#timer);
    if (!(await leaveIfShutOut())) this.onAccessGone();
  }

  shutOut() {
    this.#hangUp();
    clearTimeout(this.#timer);
    this.#report("shut-out");
  }

  #retry() {
    this.#hangUp();
    if (this.#state !== "shut-out") this.#report("offline");
    // Jittered, so that a restarted server is not met by every phone at once.
    this.#later(() => this.#connect(), Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
  }

  /** @param {() => void} act @param {number} wait */
  #later(act, wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, wait);
  }

  /** @param {State} state */
  #report(state) {
    if (state !== this.#state) this.onState(this.#state = state);
  }

  /** A page gets its own copy of the party, which it may change. @param {any} frame @returns {Frame} */
  #whole({ patch, ...message }) {
    const party = patch ? patched(this.#parties.get(message.party_id), patch) : message.party;
    if (!party || !message.party_id) return message;
    this.#parties.set(message.party_id, party);
    return { ...message, party: structuredClone(party) };
  }

  /** @param {Frame} message */
  #receive(message) {
    this.#later(() => this.#retry(), SILENCE_MS);
    if ("seq" in message && message.seq > this.seq + 1) return this.#retry();
    // The server has gone back to a backup, or the campaign plays another game, so nothing on the page can be trusted.
    if (message.type === "restored" || message.type === "ruleset" || (message.type === "heartbeat" && message.latest < this.seq)) {
      this.#hangUp();
      return location.reload();
    }
    this.#failures = 0;
    if (message.type === "heartbeat") {
      this.#expect(message.latest);
      // The table lists this page for as long as it answers.
      this.#socket?.send("here");
    } else if (!("seq" in message)) this.onMessage(message);
    else if (message.seq > this.seq) {
      this.seq = message.seq;
      this.onMessage(message);
    }
    this.#report("online");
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
