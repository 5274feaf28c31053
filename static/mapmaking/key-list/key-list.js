/** The key as a list: each text is saved when it is left, and is kept as a draft until then. */
import { Draft } from "../../common/drafts/draft.js";
import { getFragment } from "../../common/requests.js";
import "../../maps/note-dice.js";
import "../../play/handouts/adding.js";
import { byId } from "../../play/page.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("whole-key"));
const headers = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
/** Saves go one at a time, so that each knows what the last one stored. */
let saving = Promise.resolve();

class Row {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.texts = [...form.querySelectorAll("textarea")];
    /** What the server had when this page last heard. */
    this.stored = Object.fromEntries(this.texts.map((text) => [text.name, text.defaultValue]));
    const untouched = /** @type {HTMLFormElement} */ (form.cloneNode(true));
    untouched.reset();
    this.draft = new Draft(form, new URL(form.action).pathname, { untouched });
    form.addEventListener("input", () => {
      form.classList.remove("saved");
      fit(this.texts);
    });
    // A text that was refused is sent again only by its button.
    form.addEventListener("focusout", () => form.querySelector(".state.error") || this.save());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.save();
    });
    form.querySelector("[data-panel]")?.addEventListener("click", () => this.#openPanel());
    if (this.#unsaved().length) this.#say("", "Save");
  }

  save() {
    return (saving = saving.then(() => this.#send()));
  }

  #unsaved() {
    return this.texts.filter((text) => text.value !== this.stored[text.name]);
  }

  async #send() {
    const sent = Object.fromEntries(this.#unsaved().map((text) => [text.name, text.value]));
    if (!Object.keys(sent).length) return this.#say("");
    const body = new FormData(this.form);
    for (const [name, value] of Object.entries(this.stored)) body.set(`initial-${name}`, value);
    const answer = await fetch(this.form.action, { method: "POST", headers, body }).then((it) => it.json()).catch(() => null);
    if (!answer?.errors) return this.#say("The server did not take that. It is kept here as a draft.", "Try again");
    const refused = Object.keys(answer.errors);
    for (const name of refused) this.stored[name] = answer.stored[name];
    if (refused.length) return this.#say(Object.values(answer.errors).join(" "), "Save again");
    Object.assign(this.stored, sent);
    this.#say("");
    if (answer.undo) Object.assign(byId("undo"), { disabled: false, title: `Undo: ${answer.undo}` });
    if (this.#unsaved().length) return;
    this.draft.restart();
    this.form.classList.add("saved");
  }

  /** @param {string} error @param {string} [action] */
  #say(error, action) {
    const state = /** @type {HTMLElement} */ (this.form.querySelector(".state"));
    state.className = error ? "state notice error" : "state";
    const button = Object.assign(document.createElement("button"), { className: "small", textContent: action });
    state.replaceChildren(...(action ? [error, button] : []));
  }

  async #openPanel() {
    await saving;
    panelUrl = /** @type {HTMLElement} */ (this.form.querySelector("[data-panel]")).dataset.panel ?? "";
    await showPanel();
    dialog.showModal();
    dialog.addEventListener("close", () => this.#reload(), { once: true });
  }

  async #reload() {
    const html = await getFragment(this.form.action).catch(() => "");
    const form = new DOMParser().parseFromString(html, "text/html").querySelector("form.key-row");
    if (!(form instanceof HTMLFormElement)) return;
    const focused = this.form.contains(document.activeElement);
    this.form.replaceWith(form);
    fit(new Row(form).texts);
    if (focused) form.querySelector("button")?.focus();
  }
}

let panelUrl = "";
const showPanel = () => htmx.ajax("GET", panelUrl, { target: "#hex-key" });
// Not over a form that is being typed in.
document.addEventListener("pictures-changed", () => byId("hex-key").querySelector("form") || showPanel());

/** Each is as tall as its text. All are measured before any is set, so the page is laid out twice. @param {HTMLTextAreaElement[]} texts */
function fit(texts) {
  const { scrollY } = window;
  for (const text of texts) text.style.height = "";
  const heights = texts.map((text) => text.scrollHeight + 2);
  for (const [index, text] of texts.entries()) text.style.height = `${heights[index]}px`;
  scrollTo({ top: scrollY });
}

const rows = [...document.querySelectorAll("form.key-row")].map((form) => new Row(/** @type {HTMLFormElement} */ (form)));
fit(rows.flatMap((row) => row.texts));

/** Leaves the page once what was typed has been sent. @param {() => void} leave */
async function afterSaving(leave) {
  if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
  await saving;
  leave();
}

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey, shiftKey } = event;
  if (key !== "Enter" || !(ctrlKey || metaKey) || !(target instanceof HTMLTextAreaElement) || !target.closest("#rows")) return;
  event.preventDefault();
  const column = [...byId("rows").querySelectorAll("textarea")].filter((text) => text.name === target.name);
  const next = column[column.indexOf(target) + (shiftKey ? -1 : 1)];
  const page = document.querySelector(shiftKey ? "[rel=prev]" : "[rel=next]");
  if (next) next.focus();
  else afterSaving(() => page instanceof HTMLAnchorElement && location.assign(`${page.href}#${target.name}`));
});
// Arriving by the keyboard, in the same column.
rows[0]?.texts.find((text) => location.hash === `#${text.name}`)?.focus();

// Undo and Stock must come after the text that was being typed.
for (const form of document.querySelectorAll("form[method=post]:not(.key-row)")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A form cannot be sent again while this event is under way.
    setTimeout(afterSaving, 0, () => /** @type {HTMLFormElement} */ (form).requestSubmit(/** @type {SubmitEvent} */ (event).submitter));
  }, { once: true });
}

byId("filters").addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && target.form?.requestSubmit());

dialog.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("[data-hex]");
  if (!(link instanceof HTMLElement) || !location.pathname.includes(link.dataset.map ?? "")) return;
  event.preventDefault();
  afterSaving(() => location.assign(`?start=${link.dataset.hex}`));
});
