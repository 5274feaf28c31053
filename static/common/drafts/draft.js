/** Stores what is typed in a form as it is typed, and puts it back when the form is next opened. */
import { freshKey } from "../requests.js";
import { readDraft, storeDraft } from "./store.js";

/** @typedef {string | boolean} Value */
/** @typedef {Record<string, {was: Value, now: Value}>} Changes by field */

const SHOWN_MS = 100;
const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file], [autocomplete=one-time-code])";

/** @param {HTMLInputElement} field */
const isTick = ({ type }) => type === "checkbox" || type === "radio";

/** @param {HTMLInputElement} field */
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

/** @param {HTMLInputElement} field */
const nameOf = (field) => (field.name || field.closest("[id]")?.id) + (isTick(field) ? `=${field.value}` : "");

export class Draft {
  /** What each field held before anybody typed. @type {Record<string, Value>} */
  #saved;
  /** Changes that are not in the form, because what they changed has been saved differently since. @type {Changes} */
  #withheld = {};
  #notice = Object.assign(document.createElement("div"), { className: "notice draft", role: "status" });
  #closed = false;

  /**
   * @param {HTMLFormElement} form filled in with what is saved, unless it is `refused`
   * @param {string} name the same whenever this form is opened for the same thing
   * @param {{untouched?: HTMLFormElement, refused?: boolean, about?: object}} options `untouched` is a copy of the form,
   *   if this one may have been typed in already. `refused`: the server has sent the form back as it was typed.
   *   `about` is stored with the draft, for opening its form again.
   */
  constructor(form, name, { untouched = form, refused = false, about } = {}) {
    const stored = readDraft(name);
    this.form = form;
    this.name = name;
    this.about = about;
    /** The Idempotency-Key with which to save it. @type {string} */
    this.key = stored?.key ?? freshKey();
    /** What has been sent with that key, and never answered. @type {any[]} */
    this.unanswered = stored?.unanswered ?? [];
    this.#saved = this.#values(untouched);
    /** @type {Changes} */
    const changes = stored?.changes ?? {};
    if (refused) {
      for (const [field, { was }] of Object.entries(changes)) this.#saved[field] = was;
    } else if (stored) this.#offer(changes);
    else this.store();
    for (const type of ["input", "change"]) form.addEventListener(type, () => this.store());
    // A button's own script may fill fields in.
    form.addEventListener("click", () => setTimeout(() => form.isConnected && this.store()));
    form.addEventListener("input", () => (this.#closed = false), true);
  }

  store() {
    if (this.#closed) return;
    const changes = { ...this.#withheld };
    for (const field of this.#fields()) {
      const [was, now] = [this.#saved[nameOf(field)], valueOf(field)];
      if (was !== undefined && was !== now) changes[nameOf(field)] = { was, now };
    }
    const { key, unanswered, about } = this;
    storeDraft(this.name, Object.keys(changes).length ? { changes, key, unanswered, about } : undefined);
  }

  /** For when the key is spent, but the writing is not saved. */
  renewKey() {
    this.key = freshKey();
    this.unanswered = [];
    this.store();
  }

  /** It has been saved or cancelled. */
  discard() {
    this.#closed = true;
    this.#withheld = {};
    this.#notice.remove();
    this.renewKey();
    storeDraft(this.name);
  }

  /** For a form that stays on the page: what it holds now is what is saved. */
  restart() {
    this.discard();
    this.#saved = this.#values();
    this.#closed = false;
  }

  #values(form = this.form) {
    return Object.fromEntries(this.#fields(form).map((field) => [nameOf(field), valueOf(field)]));
  }

  #fields(form = this.form) {
    return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(FIELDS)]);
  }

  /** @param {Changes} changes */
  #offer(changes) {
    const unsaved = Object.entries(changes).filter(([field, { now }]) => field in this.#saved && this.#saved[field] !== now);
    const stale = unsaved.filter(([field, { was }]) => this.#saved[field] !== was);
    if (!unsaved.length) return this.renewKey();
    const restore = () => {
      this.#withheld = {};
      this.#fill(Object.fromEntries(unsaved.map(([field, { now }]) => [field, now])));
      this.#say(["Your unsaved draft is back."]);
    };
    if (!stale.length) return restore();
    this.#withheld = Object.fromEntries(unsaved);
    const words = Object.assign(document.createElement("blockquote"), { textContent: stale.map(([, { now }]) => now).join("\n") });
    this.#say([
      "This has been changed since you left a draft. The form shows what is saved. You had written:",
      words,
      button("Use my draft", restore),
    ]);
  }

  /** @param {(Node | string)[]} parts */
  #say(parts) {
    this.#notice.replaceChildren(
      ...parts,
      button("Discard the draft", () => {
        this.#fill(this.#saved);
        this.discard();
        this.#closed = false;
      }),
    );
    const above = this.form.querySelector(":scope > :is(h1, h2), [data-above-draft]");
    if (above) above.after(this.#notice);
    else this.form.prepend(this.#notice);
    // Once the form has been shown, and has scrolled to its first field.
    setTimeout(() => this.#notice.scrollIntoView({ block: "nearest" }), SHOWN_MS);
  }

  /** The page's own scripts hear of each field, as if it had been typed. @param {Record<string, Value>} values */
  #fill(values) {
    for (const field of this.#fields()) {
      const value = values[nameOf(field)];
      if (value === undefined || value === valueOf(field)) continue;
      if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) continue;
      Object.assign(field, isTick(field) ? { checked: value } : { value });
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}

/** @param {string} textContent @param {() => void} onclick */
const button = (textContent, onclick) =>
  Object.assign(document.createElement("button"), { type: "button", className: "small", textContent, onclick });
