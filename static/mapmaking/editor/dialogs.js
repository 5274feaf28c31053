/** Growing the map, and adding a terrain. */
import { Draft } from "../../common/drafts/draft.js";
import { freshKey, getJson, sendJson } from "../../common/requests.js";
import { byId, on, tell } from "../../play/page.js";
import { commit } from "./edit-queue.js";
import { boot } from "./state.js";
import { choose, showTerrains } from "./toolbox.js";

const LONGEST_ID = 36;
/** Lasts while a dialog is open, so that pressing Grow again after a lost answer adds nothing more. */
let key = "";
const terrainForm = /** @type {HTMLFormElement} */ (byId("new-terrain").querySelector("form"));
/** Escape keeps it. @type {Draft | undefined} */
let terrainDraft;

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  for (const select of dialog.querySelectorAll("select")) {
    const chosen = select.value || "plains";
    select.replaceChildren(
      ...Object.entries(boot.terrains).map(([value, { name }]) => new Option(name, value, value === "plains", value === chosen)),
    );
  }
  dialog.querySelector("[role=alert]")?.replaceChildren();
  key = freshKey();
  if (dialog.contains(terrainForm)) terrainDraft ??= new Draft(terrainForm, `new-terrain:${boot.urls.house_rules}`);
  dialog.showModal();
}

function clearTerrainForm() {
  terrainForm.reset();
  terrainDraft?.restart();
}

/** A refusal shows in the dialog, which stays open. @param {string} id @param {(fields: Record<string, string>) => Promise<void>} act */
function onSubmit(id, act) {
  on("submit", `#${id} form`, async (form, event) => {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (form.querySelector(".primary"));
    button.disabled = true;
    button.setAttribute("aria-busy", "true");
    try {
      await act(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form)))));
      form.closest("dialog")?.close();
    } catch (error) {
      form.querySelector("[role=alert]")?.replaceChildren(error instanceof Error ? error.message : String(error));
    }
    button.disabled = false;
    button.removeAttribute("aria-busy");
  });
}

/** @param {string} name @param {Record<string, unknown>} taken */
function freeId(name, taken) {
  const words = name.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z][a-z0-9]*/g) ?? ["terrain"];
  const stem = words.join("_").slice(0, LONGEST_ID);
  let id = stem;
  for (let count = 2; Object.hasOwn(taken, id); count++) id = `${stem}_${count}`;
  return id;
}

onSubmit("grow", async ({ side, count, terrain }) => {
  const headers = { "Idempotency-Key": encodeURI([key, side, count, terrain].join()) };
  const { undo } = await commit({ type: "grow", side, count: Number(count), terrain }, headers);
  tell(`Done: ${undo}.`, "success");
});

onSubmit("new-terrain", async (fields) => {
  const name = fields.name.trim();
  /** @type {Record<string, {name: string, like: string}>} */
  const known = (await getJson(boot.urls.house_rules)).rules.terrain;
  if (Object.values(known).some((terrain) => terrain.name.toLowerCase() === name.toLowerCase())) {
    throw new Error(`This campaign has a terrain called ${name} already.`);
  }
  const id = freeId(name, known);
  await sendJson("PATCH", boot.urls.house_rules, { house_rules: { terrain: { [id]: { ...known[fields.like], name } } } });
  boot.terrains[id] = { name, look: known[fields.like].like };
  clearTerrainForm();
  showTerrains();
  choose("terrain", id);
});

on("click", "[data-dialog]", ({ dataset: { dialog = "" } }) => openDialog(dialog));
on("click", "#new-terrain [data-close]", clearTerrainForm);
on("click", "dialog [data-close]", (button) => button.closest("dialog")?.close());
