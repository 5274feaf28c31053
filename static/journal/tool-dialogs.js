/** What the journal's buttons open on the table and the phone: a note, a sheet's notes, and recaps. */
import { Draft } from "../common/drafts/draft.js";
import { loadHtmx } from "../common/htmx.js";
import { getFragment, getJson, postJson, Refused } from "../common/requests.js";
import { valuesIn } from "../play/fields.js";
import { postOrder } from "../play/orders.js";
import { byId, make, tell } from "../play/page.js";
import { attempt, write } from "./dialog.js";

const { api, version } = byId("journal-tools").dataset;

/** @param {DOMStringMap} button its data @param {number} day */
export async function open({ journal, member = "", url = "" }, day) {
  if (journal === "note") writeNote(day);
  else if (journal === "sheet") await writeOnSheet(member);
  else await endSession(url);
}

/** Its draft is the one that the journal's page has for that day. @param {number} day */
function writeNote(day) {
  const [url, title] = [`${api}journal/notes/`, day ? `Note on day ${day}` : "Note on setting out"];
  write(url, `tools:${url}`, { template: "writing-note", name: `note:${url}:${version}:${day}`, title, old: {}, place: { day } });
}

/** @param {string} member */
async function writeOnSheet(member) {
  const url = `${api}sheet-notes/`;
  const [old] = (await getJson(url, { member })).results;
  if (!old) throw new Error(`${member} has just been renamed, removed or given to another player.`);
  write(url, `tools:${url}`, { template: "writing-sheet", name: `sheet:${old.id}`, title: `Notes on ${member}`, old, place: {} });
}

/** Shut, with its styles loaded. It takes the place of any earlier one. @param {string} url */
async function dialogFrom(url) {
  const dialog = /** @type {HTMLDialogElement} */ (make("dialog", "recap"));
  dialog.setAttribute("aria-labelledby", "recap-title");
  [dialog.innerHTML] = await Promise.all([getFragment(url), loadHtmx()]);
  const styles = /** @type {HTMLLinkElement} */ (dialog.querySelector("link"));
  document.body.append(dialog);
  await new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  for (const other of document.querySelectorAll("dialog.recap")) if (other !== dialog) other.remove();
  dialog.addEventListener("close", () => dialog.remove());
  htmx.process(dialog);
  return dialog;
}

/** Whether it was shown. It does not break in on someone who is writing. @param {string} url */
export async function showRecap(url) {
  if (document.querySelector("dialog[open]:not(.recap), dialog[open] textarea")) return false;
  (await dialogFrom(url)).showModal();
  return true;
}

/** @param {string} url */
async function endSession(url) {
  const dialog = await dialogFrom(url);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const draft = new Draft(form, url);
  const finish = () => {
    draft.discard();
    dialog.close();
  };
  form.querySelector("[name=cancel]")?.addEventListener("click", finish);
  form.querySelector("[name=release]")?.addEventListener("click", () => attempt(dialog, () => release().then(() => endSession(url))));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(dialog, () => post(form, draft).then(finish).then(() => tell("The recap is posted, and in the journal.", "success")));
  });
  dialog.showModal();
}

async function release() {
  const { status, detail } = await postOrder({ type: "release" }, true);
  if (status !== "done") throw new Error(detail ?? "The lines will be released as soon as the server gets to it. Try again in a moment.");
}

/** @param {HTMLFormElement} form @param {Draft} draft */
async function post(form, draft) {
  const { title, text, xp = 0, covers, "members[]": members } = Object.fromEntries(valuesIn(form));
  try {
    await postJson(`${api}recaps/`, { title, text: text ?? "", xp, covers, members }, { "Idempotency-Key": draft.key });
  } catch (error) {
    // The draft's `covers` is what stops a second recap, so a new key is safe.
    if (error instanceof Refused) draft.renewKey();
    throw error;
  }
}
