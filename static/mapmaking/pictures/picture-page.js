/** The page on which a referee uploads a map's picture, aligns it and shares it. */
import { Draft } from "../../common/drafts/draft.js";
import { readDraft, storeDraft } from "../../common/drafts/store.js";
import { getJson, postJson, request, sendJson } from "../../common/requests.js";
import { boot, byId, complain, counted, on, tell } from "../../play/page.js";
import { AlignmentForm } from "./alignment-form.js";
import { Easel } from "./easel.js";
/** @import {Picture, PictureState} from "../../maps/pictures/alignment.js" */

const MEGABYTES = 50;
const POLL_MS = 1000;

const [file, fit, safe] = ["file", "fit", "safe"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const numbers = /** @type {HTMLSelectElement} */ (byId("printed-numbers"));
const easel = new Easel(byId("easel"));
const alignmentForm = new AlignmentForm(easel);
/** @type {Picture | null} */
let picture = null;
let poll = 0;
/** Of the grid. @type {Draft | undefined} */
let draft;

const unsaved = () =>
  Boolean(picture && alignmentForm.alignment) && JSON.stringify(alignmentForm.alignment) !== JSON.stringify(picture?.alignment);

/** @param {string} doing nothing, when it is over @param {number} [percent] */
function showProgress(doing, percent) {
  byId("progress").hidden = !doing;
  byId("doing").textContent = doing;
  if (percent) byId("bar").setAttribute("value", String(percent));
  else byId("bar").removeAttribute("value");
}

/** @param {string} sentence */
function showFault(sentence) {
  Object.assign(byId("fault"), { textContent: sentence, hidden: !sentence });
}

/** @param {PictureState} state */
function show(state) {
  const isNew = state.picture?.id !== picture?.id;
  const cutting = state.upload?.status === "cutting";
  picture = state.picture;
  byId("workbench").classList.toggle("bare", !picture);
  byId("size").textContent = picture ? `${picture.width.toLocaleString()} × ${picture.height.toLocaleString()} pixels` : "";
  byId("after-aligning").toggleAttribute("disabled", !picture?.alignment);
  safe.checked = Boolean(picture?.safe);
  numbers.value = picture?.printed_numbers ?? "";
  showFault(state.upload?.detail ?? "");
  showProgress(cutting ? "Preparing the picture…" : "", state.upload?.progress);
  clearTimeout(poll);
  if (cutting) poll = setTimeout(refresh, POLL_MS);
  if (picture && isNew) easel.showPicture(picture, state.tiles);
  if (picture && isNew) openGrid(picture);
  if (!picture) draft?.discard();
  showSaving();
}

/** Show the grid that is saved, and on a new page any draft of it. @param {Picture} saved */
function openGrid(saved) {
  alignmentForm.open(saved);
  const name = boot.urls.picture;
  // Pins on one picture mean nothing on another.
  if (readDraft(name)?.about.id !== saved.id) storeDraft(name);
  if (draft) draft.restart();
  else draft = new Draft(/** @type {HTMLFormElement} */ (byId("aligning")), name, { about: { id: saved.id } });
  draft.about = { id: saved.id };
}

function showSaving() {
  byId("save").toggleAttribute("disabled", !alignmentForm.alignment);
  byId("unsaved").hidden = !unsaved();
}

const refresh = () => getJson(boot.urls.picture).then(show, (error) => showFault(error.message));

/** @param {object} fields */
async function change(fields) {
  try {
    show(await sendJson("PATCH", boot.urls.picture, { id: picture?.id, ...fields }));
  } catch (error) {
    safe.checked = Boolean(picture?.safe); // the refresh may fail too
    await refresh();
    throw error;
  }
}

async function upload() {
  const [chosen, body] = [file.files?.[0], new FormData()];
  if (!chosen) return;
  body.append("file", chosen);
  file.value = "";
  if (chosen.size > MEGABYTES * 2 ** 20) {
    return showFault(`A picture may be ${MEGABYTES} MB at most. Save it as a JPEG or WebP, or scale it down.`);
  }
  showFault("");
  showProgress("Uploading…");
  try {
    show(await (await request(boot.urls.file, { method: "POST", body })).json());
  } catch (error) {
    showProgress("");
    showFault(/** @type {Error} */ (error).message);
  }
}

async function save() {
  const { alignment } = alignmentForm;
  await change({ alignment });
  // Unless it has been moved again meanwhile.
  if (picture && alignmentForm.alignment === alignment) openGrid(picture);
  if (!fit.checked) return tell("The grid is saved.", "success");
  tell("Fitting the map’s hexes…", "");
  const { added, removed } = await postJson(boot.urls.fit);
  tell(`The grid is saved: ${counted(added, "hex", "hexes")} added, ${removed} removed.`, "success");
}

async function share() {
  if (safe.checked && !numbers.reportValidity()) return void (safe.checked = false);
  await change({ safe: safe.checked, printed_numbers: numbers.value });
  tell(safe.checked ? "Players now see the pieces that they have charted." : "Players now see drawn terrain.", "success");
}

async function remove() {
  if (!confirm("Remove the picture? The map’s hexes and terrain stay.")) return;
  await request(boot.urls.picture, { method: "DELETE" });
  await refresh();
}

// Drags and arrow keys fill the fields in without any event.
alignmentForm.onChange = () => {
  showSaving();
  draft?.store();
};
on("change", "#file", upload);
on("change", "#printed-numbers", () => change({ printed_numbers: numbers.value }).catch(complain));
on("change", "#safe", () => share().catch(complain));
on("click", "#remove", () => remove().catch(complain));
on("click", "#zoom-in", () => easel.leaflet.zoomIn());
on("click", "#zoom-out", () => easel.leaflet.zoomOut());
on("submit", "#aligning", (_, event) => {
  event.preventDefault();
  save().catch(complain);
});
refresh();
