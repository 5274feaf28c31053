/** The tools and their settings. The form holds them; `settings()` reads it. */
import { getAll } from "../../common/requests.js";
import { InkPainter } from "../../maps/atlas/ink/painter.js";
import { blankCanvas } from "../../maps/atlas/ink/palette.js";
import { byId, make } from "../../play/page.js";
import { tint } from "./overlays.js";
import { boot, grid } from "./state.js";

/**
 * @typedef {object} Settings
 * @property {string} tool
 * @property {string} kind what the tool lays down: a terrain, a region's name, a kind of path
 * @property {number} size the hexes from a brush's centre to its rim, both counted
 * @property {boolean} fill
 * @property {boolean} alike fill by the colours of the map's picture
 * @property {boolean} erase
 * @property {boolean} sameTerrain
 * @property {string} party
 */

const SWATCH = { pixels: 112, box: { left: -34, top: -34, right: 34, bottom: 34 } };

export const form = /** @type {HTMLFormElement} */ (byId("toolbox"));

/** @param {string} name */
export const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** Whether a control belongs to the tool in hand. @param {string} name */
export const offered = (name) => !control(name).closest("[data-tools][hidden]");
/** @param {string} name */
const ticked = (name) => offered(name) && control(name).checked;

/** @returns {Settings} */
export function settings() {
  const tool = control("tool").value;
  const alike = ticked("alike") && !byId("by-picture").hidden;
  return {
    tool,
    kind: control(tool)?.value.trim() ?? "",
    size: Number(control("size").value),
    fill: ticked("fill") || alike,
    alike,
    erase: ticked("erase"),
    sameTerrain: ticked("same_terrain"),
    party: control("party")?.value ?? "",
  };
}

/** Set a control as a person would. @param {string} name @param {string | boolean} value */
export function choose(name, value) {
  if (typeof value === "boolean") control(name).checked = value;
  else control(name).value = value;
  const input = form.querySelector(`[name="${name}"]:checked`) ?? document.querySelector(`[name="${name}"]`);
  input?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The palette's choices for the tool in hand, in order. */
export const choices = () =>
  /** @type {HTMLElement[]} */ ([...form.querySelectorAll(".choices > *")])
    .filter((choice) => !choice.closest("[hidden]"));

/** @param {string} look */
function swatch(look) {
  const { pixels, box } = SWATCH;
  const context = blankCanvas(pixels);
  const scale = pixels / (box.right - box.left);
  context.setTransform(scale, 0, 0, scale, pixels / 2, pixels / 2);
  const nothing = () => undefined;
  new InkPainter(grid, { unknown: "plain", look: () => look, ground: nothing, known: nothing, features: () => [] }).paint(
    context,
    box,
    0.9,
  );
  return context.canvas;
}

export function showTerrains() {
  const held = control("terrain")?.value;
  const chosen = Object.hasOwn(boot.terrains, held) ? held : "forest";
  byId("terrains").replaceChildren(
    ...Object.entries(boot.terrains).map(([id, { name, look }]) => {
      const radio = Object.assign(document.createElement("input"), { type: "radio", name: "terrain", value: id, checked: id === chosen });
      return Object.assign(make("label", "", radio, swatch(look), make("span", "", name)), { title: name });
    }),
  );
}

/** @param {"zone" | "region"} overlay @param {string} name */
function chip(overlay, name) {
  const element = make("i", "chip");
  element.style.background = tint(overlay, name, 0.6);
  return element;
}

export async function showRegions() {
  /** @type {{name: string}[]} */
  const regions = await getAll(boot.urls.regions);
  byId("regions").replaceChildren(...regions.map(({ name }) => Object.assign(make("button", "small", chip("region", name), name), {
    type: "button",
    onclick: () => choose("region", name),
  })));
}

function showTool() {
  const { tool } = settings();
  document.body.dataset.tool = tool;
  for (const part of form.querySelectorAll("[data-tools]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-tools")?.split(" ").includes(tool));
  }
  const { fill, size } = settings();
  control("size").disabled = fill;
  control("same_terrain").disabled = !fill;
  byId("size-hexes").textContent = fill ? "" : String(3 * size * (size - 1) + 1);
}

/** @param {() => void} onChange */
export function watchToolbox(onChange) {
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof Element && form.contains(target))) return;
    const name = target.getAttribute("name");
    // Picking something up puts the eraser down.
    if (name === "tool" || name === settings().tool) control("erase").checked = false;
    showTool();
    onChange();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    byId("map").focus();
  });
  for (const radio of form.querySelectorAll("[name=zone]")) radio.after(chip("zone", radio.getAttribute("value") ?? ""));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTerrains);
  showTerrains();
  showTool();
  onChange();
}
