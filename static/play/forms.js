/** The dialog of templates/play/forms. It lies outside the panels, so that their refreshing never disturbs typing. */
import { Draft } from "../common/drafts/draft.js";
import { getFragment, postJson } from "../common/requests.js";
import { typed } from "../maps/atlas/labels.js";
import { explain } from "./field-errors.js";
import { fieldsIn, orderIn, touched, valuesIn } from "./fields.js";
import { boot, busy, byId, on, orderOn } from "./page.js";
import "./set-out-form.js";
import "./previews.js";
import "./shop.js";
/** @import {Values} from "./fields.js" */
/** @import {Order} from "./page.js" */

/** @typedef {(order: Order, draft: Draft) => Promise<boolean>} Send */

const dialog = /** @type {HTMLDialogElement} */ (byId("form"));
/** What the dialog's form held when it opened. @type {Values} */
let opened = new Map();
/** Of the dialog's form. Escape keeps it. @type {Draft} */
let draft;

/** A form may have a button for each of several orders. @param {HTMLElement | null} button */
const pressed = (button) => (button instanceof HTMLButtonElement && button.name ? { [button.name]: button.value } : {});

/** @param {string} path @param {Send} send */
export async function openForm(path, send) {
  dialog.innerHTML = await getFragment(boot.urls.panels + path);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  opened = valuesIn(form);
  form.dispatchEvent(new Event("opened", { bubbles: true }));
  form.addEventListener("input", () => requireNames(form));
  draft = new Draft(form, boot.urls.panels + path);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { post } = form.dataset;
    if (post) busy(event.submitter ?? form, submit(form, () => postJson(post, Object.fromEntries(new FormData(form)))));
    else if (!form.dataset.order || ("changes" in form.dataset && !touched(form, opened).length)) finish();
    else busy(event.submitter ?? form, give(form, { ...orderIn(form, opened), ...pressed(event.submitter) }, send));
  });
  for (const button of form.querySelectorAll("button")) {
    if (button.dataset.order) button.addEventListener("click", () => busy(button, give(form, orderOn(button), send)));
  }
  dialog.showModal();
}

function finish() {
  draft.discard();
  dialog.close();
}

/** @param {HTMLFormElement} form @param {Order} order @param {Send} send */
const give = (form, order, send) => submit(form, () => send({ ...order, ...hexesIn(form) }, draft));

/** A hex is typed as its map shows it. That is the field's own, or the one chosen in the form. @param {HTMLFormElement} form */
function hexesIn(form) {
  const chosen = form.querySelector("option:checked[data-labels]")?.getAttribute("data-labels") ?? "digits";
  const fields = [...form.querySelectorAll("input")].filter(({ dataset }) => "labels" in dataset);
  return Object.fromEntries(fields.map(({ name, value, dataset }) => [name, typed(value.trim(), dataset.labels || chosen)]));
}

/** Closes the dialog if it went, and otherwise says why not. @param {HTMLFormElement} form @param {() => Promise<unknown>} send */
async function submit(form, send) {
  const refusal = /** @type {HTMLElement} */ (form.querySelector(".refusal"));
  refusal.hidden = true;
  fieldsIn(form).forEach((field) => field.removeAttribute("aria-invalid"));
  // Another form may have taken the dialog by the time that the answer comes.
  const sent = draft;
  try {
    if (!(await send())) return;
    sent.discard();
    if (form.isConnected) dialog.close();
  } catch (error) {
    refusal.textContent = blame(form, /** @type {Error} */ (error));
    refusal.hidden = false;
  }
}

/** Marks the fields at fault, and calls them what the form does. @param {HTMLFormElement} form @param {Error} error */
function blame(form, { message, cause }) {
  if (!cause) return message;
  const { fields, text } = explain(form, opened, /** @type {Record<string, string[]>} */ (cause));
  fields.forEach((field) => field.setAttribute("aria-invalid", "true"));
  fields[0]?.focus();
  return text;
}

/** A row that has been written in must be finished, and not dropped. @param {HTMLFormElement} form */
function requireNames(form) {
  for (const row of form.querySelectorAll("[data-row]")) {
    row.querySelector("[data-needed]")?.toggleAttribute("required", touched(row, opened).length > 0);
  }
}

on("click", "[data-close]", finish);
on("change", "[data-either]", (ticked) => {
  for (const box of fieldsIn(ticked.closest("tr") ?? ticked)) if (box !== ticked && "either" in box.dataset) box.checked = false;
});
