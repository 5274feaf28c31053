/** The dialog in which a note or a pin is written. It lies outside what the feed redraws, so typing is never lost. */
import { busy, byId } from "../play/page.js";
import { getFragment, sendJson } from "../play/requests.js";

/**
 * @param {string} title
 * @param {string} url of the collection
 * @param {{id?: string, text?: string, kind?: string, secret?: boolean, truth?: string}} old what there is to change; nothing, for a new one
 * @param {object} place where a new one goes
 */
export function write(title, url, old, place = {}) {
  const template = /** @type {HTMLTemplateElement} */ (byId("writing"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.firstElementChild?.cloneNode(true));
  document.body.append(dialog);
  byId("writing-title").textContent = title;
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const { text, kind, secret, truth, cancel, delete: remove } = /** @type {any} */ (form.elements);
  text.value = old.text ?? "";
  if (old.kind) kind.value = old.kind;
  if (old.truth) truth.value = old.truth;
  if (old.secret) secret.checked = true;
  remove.hidden = !old.id;

  const own = `${url}${old.id}/`;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = { text: text.value, kind: kind?.value, secret: secret?.checked, truth: truth?.value };
    attempt(dialog, () => (old.id ? sendJson("PATCH", own, fields) : sendJson("POST", url, { ...place, ...fields })));
  });
  remove.addEventListener("click", () => attempt(dialog, () => getFragment(own, "DELETE")));
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

/** A refusal leaves the words where they are. @param {HTMLDialogElement} dialog @param {() => Promise<unknown>} send */
function attempt(dialog, send) {
  const save = /** @type {HTMLElement} */ (dialog.querySelector(".primary"));
  const refusal = /** @type {HTMLElement} */ (dialog.querySelector("[role=alert]"));
  if (save.hasAttribute("aria-busy")) return;
  busy(save, send().then(() => dialog.close(), ({ message, cause }) => {
    refusal.textContent = cause?.text?.[0].replace("String", "It") ?? message;
    refusal.hidden = false;
  }));
}
