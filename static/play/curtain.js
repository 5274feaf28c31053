/** The chart as far as the curtain has let the players see it, for when the table is turned to them. */
import { Cells, served } from "../maps/atlas/cells.js";
import { chartScene } from "../maps/atlas/scenes.js";
import { boot } from "./page.js";
import { grid } from "./party-map.js";
/** @import {Charted} from "../maps/atlas/scenes.js" */
/** @import {PartyMap} from "./party-map.js" */

export class ReleasedChart {
  /** @type {Cells<Charted>} */
  #cells = new Cells(grid, served(`${boot.urls.chart}?as=player`, `${boot.urls.overview}?as=player`));
  #scene = chartScene(boot.terrains, this.#cells);

  /** @param {PartyMap} map */
  constructor(map) {
    this.map = map;
    map.atlas.watch(this.#cells, () => map.names.placeSoon());
    map.atlas.leaflet.on("moveend", () => map.painter.scene === this.#scene && this.#cells.load(map.atlas.view()));
  }

  /** The referees' feed does not tell of this chart, so it is fetched again each time. */
  scene() {
    this.#cells.reload(this.map.atlas.view());
    return this.#scene;
  }
}
