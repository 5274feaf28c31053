/** The dialog in which a note, a pin or a recap is written. It lies outside what the feed redraws, so typing is never lost. */
import { Draft } from "../common/drafts/draft.js";
import { markOpen } from "../common/drafts/store.js";
import { getFragment } from "../common/requests.js";
import { busy, byId } from "../play/page.js";
import { change, create } from "./api.js";

/**
 * @typedef {object} Subject
 * @property {string} name of its draft
 * @property {string} title
 * @property {string} [template] its id, where a page has several
 * @property {{id?: string, hex?: string, title?: string, text?: string, kind?: string, secret?: boolean, truth?: string}} old what there is to change; no id, for a new one
 * @property {{hex?: string, day?: number}} place where a new one goes
 */

/**
 * @param {string} url of the collection
 * @param {string} tab under which this tab remembers that the dialog is open, in case the page is reloaded
 * @param {Subject} subject
 * @param {() => Promise<string | null>} [pickHex] asks where a pin should move to
 */
export function write(url, tab, subject, pickHex) {
  if (document.querySelector("dialog.writing")) return;
  const { name, title, old, place } = subject;
  const template = /** @type {HTMLTemplateElement} */ (byId(subject.template ?? "writing"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.firstElementChild?.cloneNode(true));
  document.body.append(dialog);
  byId("writing-title").textContent = title;
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const { title: heading, text, kind, secret, truth, cancel, move, delete: remove } = /** @type {any} */ (form.elements);
  text.value = old.text ?? "";
  if (heading) heading.value = old.title;
  if (old.kind) kind.value = old.kind;
  if (old.truth && truth) truth.value = old.truth;
  if (old.secret) secret.checked = true;
  if (remove) remove.hidden = !old.id;
  if (move) move.hidden = !old.id;

  const fields = () => ({ title: heading?.value, text: text.value, kind: kind?.value, secret: secret?.checked, truth: truth?.value });
  const [own, seen] = [`${url}${old.id}/`, fields()];
  const draft = new Draft(form, name, { about: subject });
  const leave = () => {
    markOpen(tab);
    dialog.remove();
  };
  const finish = () => {
    draft.discard();
    dialog.close();
    leave();
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(dialog, () => (old.id ? change(own, seen, fields()) : create(url, place, fields(), draft)).then(finish));
  });
  remove?.addEventListener("click", () => {
    if (heading && !confirm("Delete this recap and its picture? Its XP stays on the sheets.")) return;
    attempt(dialog, () => getFragment(own, "DELETE").then(finish));
  });
  move?.addEventListener("click", async () => {
    dialog.close("moving");
    const hex = await pickHex?.();
    if (hex) attempt(dialog, () => change(own, seen, { ...fields(), hex }).then(finish));
    else dialog.showModal();
  });
  cancel.addEventListener("click", finish);
  // Escape, or a phone's back gesture, is easily a slip, so it keeps the draft.
  dialog.addEventListener("close", () => {
    if (dialog.returnValue !== "moving" && dialog.isConnected) leave();
    dialog.returnValue = "";
  });
  markOpen(tab, name);
  dialog.showModal();
  text.focus();
}

/** A refusal leaves the words where they are. @param {HTMLDialogElement} dialog @param {() => Promise<unknown>} send */
export function attempt(dialog, send) {
  const save = /** @type {HTMLElement} */ (dialog.querySelector(".primary"));
  const refusal = /** @type {HTMLElement} */ (dialog.querySelector("[role=alert]"));
  if (save.hasAttribute("aria-busy")) return;
  busy(
    save,
    send().catch(({ message, cause }) => {
      refusal.textContent = cause?.text?.[0].replace("String", "It") ?? message;
      refusal.hidden = false;
      if (dialog.isConnected && !dialog.open) dialog.showModal();
    }),
  );
}
