/** The preview page. It follows an import through the API, and the server draws the panel of choices. */
import { getFragment, getJson, postJson, Unreachable } from "../../common/requests.js";
import { Grid } from "../../maps/atlas/grid.js";
import { boot, byId } from "../../play/page.js";
import { PreviewMap } from "./preview-map.js";
/** @import {Bounds} from "../../maps/atlas/grid.js" */

/**
 * @typedef {object} Import
 * @property {"reading" | "ready" | "storing" | "done" | "failed"} status
 * @property {number} progress
 * @property {string} detail
 * @property {{onto: string | null, repaint: boolean, generate: object | null}} choices
 * @property {{layout: string, labels: string, bounds: Bounds, merge: {changes: string[]} | null} | null} preview
 */

const LOOK_EVERY_MS = 300;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));

const { terrains, urls } = boot;
const form = /** @type {HTMLFormElement} */ (byId("choices"));
const confirmButton = /** @type {HTMLButtonElement} */ (byId("confirm"));
const drawing = new PreviewMap(byId("map"), byId("map-text"), terrains);

/** Counts what the referee has asked for, so that only the answer to the latest is shown. */
let turn = 0;
/** Requests go one at a time, in the order made. @type {Promise<unknown>} */
let sending = Promise.resolve();

/** @param {string} sentence */
function showFault(sentence) {
  Object.assign(byId("fault"), { textContent: sentence, hidden: !sentence });
}

/** @param {Import} job */
function showProgress(job) {
  const doing = job.status === "storing" ? "Storing the map…" : job.choices.generate ? "Making the region…" : "Reading the file…";
  byId("working").hidden = false;
  byId("unreadable").hidden = true;
  /** @type {HTMLElement} */ (byId("working").firstElementChild).textContent = doing;
  byId("progress").setAttribute("value", String(job.progress));
  form.inert = job.status === "storing";
}

/** Keeps the referee's place in the panel, and the name that they have typed. @param {string} html */
function showPanel(html) {
  const [focused, name] = [document.activeElement?.id, input("name")?.value];
  const folds = [...form.querySelectorAll("details")].map(({ id, open }) => ({ id, open }));
  form.innerHTML = html;
  form.inert = false;
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  if (name) input("name")?.setAttribute("value", name);
  if (focused) input(focused)?.focus({ preventScroll: true });
}

/** @param {Import} job @param {number} asked */
async function showOutcome({ status, detail, choices, preview }, asked) {
  const onto = status === "ready" && choices.onto && `${urls.maps}${choices.onto}/`;
  const [panel, map] = await Promise.all([getFragment(urls.panel), onto && getJson(onto)]);
  if (asked !== turn) return;
  showPanel(panel);
  showFault("");
  byId("unreadable").hidden = status !== "failed";
  /** @type {HTMLElement} */ (byId("unreadable").lastElementChild).textContent = detail;
  byId("working").hidden = true;
  confirmButton.textContent = choices.onto ? "Merge" : "Keep this map";
  confirmButton.disabled = status !== "ready" || preview?.merge?.changes.length === 0;
  if (status !== "ready" || !preview) return;
  const beneath = onto ? [{ url: onto, bounds: map.bounds }] : [];
  const grid = new Grid(preview.layout, (map || preview).labels);
  drawing.show(grid, [...beneath, { url: urls.state, bounds: preview.bounds }], choices.repaint);
}

/** Until the work is over, or the referee asks for something else. @param {number} asked */
async function follow(asked) {
  while (asked === turn) {
    try {
      /** @type {Import} */
      const job = await getJson(urls.state);
      if (job.status === "done") return location.reload();
      if (job.status === "ready" || job.status === "failed") return await showOutcome(job, asked);
      showProgress(job);
    } catch (error) {
      showFault(/** @type {Error} */ (error).message);
      if (!(error instanceof Unreachable)) return;
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}

/** @param {"choices" | "confirm"} route @param {object} body */
async function send(route, body) {
  const asked = ++turn;
  confirmButton.disabled = true;
  showFault("");
  const refusal = await (sending = sending.then(() => postJson(`${urls.state}${route}/`, body)).then(() => "", (error) => error.message));
  await follow(asked);
  if (refusal) showFault(refusal);
}

function chooseRegion() {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-region]")]);
  if (fields.every((field) => field.reportValidity())) {
    send("choices", { generate: Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
  }
}

form.addEventListener("change", ({ target }) => {
  const { name, type, checked, value, dataset } = /** @type {HTMLInputElement} */ (target);
  const chosen = type === "checkbox" ? checked : value || null;
  if ("region" in dataset) chooseRegion();
  else if (name !== "name") send("choices", { [name]: dataset.key ? { [dataset.key]: chosen } : chosen });
});

form.addEventListener("click", ({ target }) => {
  const seed = /** @type {Element} */ (target).closest("#another") && input("seed");
  if (!seed) return;
  seed.value = String(Math.floor(Math.random() * 1e6));
  chooseRegion();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!confirmButton.disabled) send("confirm", { name: input("name")?.value });
});

follow(turn);
