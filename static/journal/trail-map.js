/** One map of the journey, with marches drawn on it. */
import { Atlas } from "../maps/atlas/atlas.js";
import { Cells, served } from "../maps/atlas/cells.js";
import { Grid } from "../maps/atlas/grid.js";
import { InkPainter } from "../maps/atlas/ink/painter.js";
import { Marks } from "../maps/atlas/marks.js";
import { Names } from "../maps/atlas/names.js";
import { chartScene, worldScene } from "../maps/atlas/scenes.js";
import { prefersStillness } from "../maps/atlas/tiles.js";
import { whenReachable } from "../common/lazy.js";
import { boot, byId, complain, make } from "../play/page.js";

/** @typedef {{map: string, layout: string, labels: string, hexes: string[]}} March */

const ANY_MAP = "00000000-0000-0000-0000-000000000000";
const MARGIN_PX = 48;

export class TrailMap {
  element = make("div", "atlas");
  /** How many lines of each kind are drawn. @type {Record<string, number>} */
  #drawn = {};

  /** @param {March} march any on this map */
  constructor({ map, layout, labels, hexes }) {
    const grid = new Grid(layout, labels);
    /** @param {string} url @returns {Cells<any>} */
    const cellsFrom = (url) => new Cells(grid, served(url.replace(ANY_MAP, map)));
    this.chart = cellsFrom(boot.urls.chart);
    this.world = boot.urls.hexes ? cellsFrom(boot.urls.hexes) : null;
    const painter = new InkPainter(
      grid,
      this.world ? worldScene(boot.terrains, this.world, this.chart) : chartScene(boot.terrains, this.chart),
    );
    Object.assign(this.element, { role: "img", ariaLabel: "The trail on the map. Each day says where it went." });
    byId("maps").prepend(this.element);
    this.atlas = new Atlas(this.element, grid, painter, hexes[0]);
    this.marks = new Marks(this.atlas);
    const names = new Names(this.atlas, painter);
    this.atlas.readFrom(this.world ? [this.world, this.chart] : [this.chart], () => names.place());
    if (boot.picture && map === boot.party.map) this.#showPicture(painter).catch(complain);
  }

  /** @param {InkPainter} painter */
  async #showPicture(painter) {
    const { PictureLayer } = await whenReachable(() => import("../maps/pictures/layer.js"));
    this.picture = new PictureLayer(this.atlas, painter, byId("show-picture"), boot.urls);
    await this.picture.refresh();
  }

  /** @param {string} kind @param {March[]} marches */
  lines(kind, marches) {
    const count = Math.max(marches.length, this.#drawn[kind] ?? 0);
    for (let index = 0; index < count; index++) this.marks.line(`${kind} line-${index}`, marches[index]?.hexes ?? []);
    this.#drawn[kind] = marches.length;
  }

  /** @param {March[]} marches */
  frame(marches, animate = true) {
    const bounds = L.latLngBounds(marches.flatMap(({ hexes }) => hexes.map((label) => this.atlas.locate(label))));
    this.atlas.leaflet.invalidateSize();
    this.atlas.leaflet.fitBounds(bounds, { padding: [MARGIN_PX, MARGIN_PX], maxZoom: 0, animate: animate && !prefersStillness() });
  }
}
