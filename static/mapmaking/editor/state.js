/** What the server put in the page, and the map and charts as the editor holds them. */
import { served } from "../../maps/atlas/cells.js";
import { Grid } from "../../maps/atlas/grid.js";
import { boot as anyBoot } from "../../play/page.js";
import { WetCells } from "./wet-cells.js";
/** @import {Bounds} from "../../maps/atlas/grid.js" */
/** @import {Charted, Ground, Terrains} from "../../maps/atlas/scenes.js" */

/** @typedef {Ground & {zone?: string, region?: string | null}} Land */
/** @typedef {{undo: string | null, redo: string | null}} History */
/** @typedef {{type: string} & Record<string, unknown>} Edit */
/**
 * @typedef {object} Boot
 * @property {string} map
 * @property {string} layout
 * @property {string} labels
 * @property {Bounds} bounds
 * @property {Terrains} terrains
 * @property {Record<string, string>} charts the address of each, by party
 * @property {import("../../play/page.js").Whereabouts[]} parties
 * @property {History} history
 * @property {number} seq
 * @property {Record<string, string>} urls
 */

export const boot = /** @type {Boot} */ (/** @type {unknown} */ (anyBoot));
export const grid = new Grid(boot.layout, boot.labels);

/** @type {WetCells<Land>} */
export const world = new WetCells(grid, served(boot.urls.hexes, `${boot.urls.map}overview/`), boot.bounds);
/** By party. @type {Map<string, WetCells<Charted>>} */
export const charts = new Map(
  Object.entries(boot.charts).map(([id, url]) => [id, new WetCells(grid, served(url, `${url}overview/`), boot.bounds)]),
);
/** @type {WetCells<any>[]} */
export const sources = [world, ...charts.values()];
