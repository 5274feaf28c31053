/** The map of a preview: the file's hexes, over those of any map that it is to be merged on to. */
import { getJson } from "../../common/requests.js";
import { Atlas } from "../../maps/atlas/atlas.js";
import { Cells, getOverview } from "../../maps/atlas/cells.js";
import { InkPainter } from "../../maps/atlas/ink/painter.js";
import { Marks } from "../../maps/atlas/marks.js";
import { Names } from "../../maps/atlas/names.js";
import { worldScene } from "../../maps/atlas/scenes.js";
/** @import {Overview} from "../../maps/atlas/cells.js" */
/** @import {Bounds, Grid} from "../../maps/atlas/grid.js" */
/** @import {Ground, Terrains} from "../../maps/atlas/scenes.js" */

/** @typedef {{url: string, bounds: Bounds}} Layer the address is a map's or an import's */

/** Where both have one, the file's stands: the server gives it as the merge will leave it. @template {object} Item @param {Item[] | undefined} old @param {Item[] | undefined} added @param {(item: Item) => string} keyOf */
function together(old = [], added = [], keyOf) {
  const replaced = new Set(added.map(keyOf));
  return [...old.filter((item) => !replaced.has(keyOf(item))), ...added];
}

/** @param {Ground} old @param {Ground} added @param {boolean} repaint @returns {Ground} */
const merged = (old, added, repaint) => ({
  terrain: repaint ? (added.terrain ?? old.terrain) : (old.terrain ?? added.terrain),
  features: together(old.features, added.features, ({ name }) => name.toLowerCase()),
  paths: together(old.paths, added.paths, ({ kind, direction }) => kind + direction),
  barriers: together(old.barriers, added.barriers, ({ direction }) => direction),
});

/** @param {Layer[]} layers the lowest first @param {boolean} repaint @param {string} block */
async function fetchBlock(layers, repaint, block) {
  /** @type {Record<string, Ground>} */
  const hexes = {};
  for (const answer of await Promise.all(layers.map(({ url }) => getJson(`${url}hexes/`, { block })))) {
    for (const [label, hex] of Object.entries(answer.hexes)) hexes[label] = hexes[label] ? merged(hexes[label], hex, repaint) : hex;
  }
  return hexes;
}

/** @param {Layer[]} layers the lowest first @param {boolean} repaint @returns {Promise<Overview<Ground>>} */
async function fetchOverview(layers, repaint) {
  const overviews = await Promise.all(layers.map(({ url }) => getOverview(`${url}overview/`)));
  const [first, second] = repaint ? overviews.reverse() : overviews;
  return (column, row) => {
    const ground = first(column, row);
    return ground?.terrain ? ground : (second?.(column, row) ?? ground);
  };
}

/** @param {Bounds[]} all @returns {Bounds} */
const around = (all) => ({
  first_column: Math.min(...all.map((bounds) => bounds.first_column)),
  last_column: Math.max(...all.map((bounds) => bounds.last_column)),
  first_row: Math.min(...all.map((bounds) => bounds.first_row)),
  last_row: Math.max(...all.map((bounds) => bounds.last_row)),
});

export class PreviewMap {
  /** @type {Atlas | null} */
  #atlas = null;
  #extent = "";

  /** @param {HTMLElement} frame @param {HTMLElement} caption @param {Terrains} terrains */
  constructor(frame, caption, terrains) {
    this.frame = frame;
    this.caption = caption;
    this.terrains = terrains;
  }

  /** Draws afresh, since the layout may have changed. @param {Grid} grid @param {Layer[]} layers @param {boolean} repaint */
  show(grid, layers, repaint) {
    const bounds = around(layers.map((layer) => layer.bounds));
    /** @type {Cells<Ground>} */
    const cells = new Cells(
      grid,
      { block: (block) => fetchBlock(layers, repaint, block), overview: () => fetchOverview(layers, repaint) },
      bounds,
    );
    const painter = new InkPainter(grid, worldScene(this.terrains, cells));
    const atlas = this.#replaceAtlas(grid, painter, bounds);
    const [marks, names] = [new Marks(atlas), new Names(atlas, painter)];
    atlas.onTap = atlas.onInspect = (label) => {
      atlas.cursor = label;
      marks.outline("selected", [label]);
      this.#describe(grid.shown(label), cells.get(grid.parse(label)));
    };
    atlas.readFrom([cells], () => names.place());
  }

  /** Keeps the view, unless the map has another shape. @param {Grid} grid @param {InkPainter} painter @param {Bounds} bounds */
  #replaceAtlas(grid, painter, bounds) {
    const extent = JSON.stringify([grid.flat, bounds]);
    const old = this.#atlas?.leaflet;
    const view = old && extent === this.#extent ? { centre: old.getCenter(), zoom: old.getZoom() } : null;
    old?.remove();
    const element = Object.assign(document.createElement("div"), { className: "atlas", tabIndex: 0, role: "application" });
    element.ariaLabel = "Map. Arrow keys go from hex to hex, plus and minus zoom.";
    this.frame.replaceChildren(element);
    this.caption.textContent = "";

    const middle = grid.middle(bounds);
    const atlas = new Atlas(element, grid, painter, middle);
    atlas.cursor = middle;
    atlas.allowWhole(bounds);
    if (view) atlas.leaflet.setView(view.centre, view.zoom, { animate: false });
    else atlas.showWhole(bounds, 0);
    this.#extent = extent;
    return (this.#atlas = atlas);
  }

  /** @param {string} label @param {Ground | undefined} hex */
  #describe(label, hex) {
    const terrain = hex ? (this.terrains[hex.terrain ?? ""]?.name ?? "no terrain") : "not on the map";
    this.caption.textContent = [label, terrain, ...(hex?.features ?? []).map(({ name }) => name)].join(" · ");
  }
}
