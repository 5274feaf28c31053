/** The map as referees see it: all of it, kept current as it is edited. */
import { getJson } from "../common/requests.js";
import { Cells, served } from "../maps/atlas/cells.js";
import { worldScene } from "../maps/atlas/scenes.js";
import { boot, complain } from "./page.js";
import { chart, grid, PartyMap } from "./party-map.js";
/** @import {Bounds} from "../maps/atlas/grid.js" */
/** @import {Ground} from "../maps/atlas/scenes.js" */
/** @import {EditMessage, Message} from "../common/api.js" */

/** @type {Cells<Ground>} */
export const world = new Cells(grid, served(boot.urls.hexes, `${boot.urls.map}overview/`));
// Expeditions has no party until the town is founded, and so no chart.
export const truth = worldScene(boot.terrains, world, boot.party.id ? chart : undefined);

/** @param {Message} message @returns {message is EditMessage} */
export const isEdit = (message) => (message.type === "hexes" || message.type === "map") && message.map === boot.party.map;

export class WorldMap extends PartyMap {
  /** @param {number} zoom */
  constructor(zoom) {
    super(truth, boot.party.id ? [world, chart] : [world], zoom);
    getJson(boot.urls.map).then(({ bounds }) => this.#setBounds(bounds), complain);
  }

  /** A small edit brings its hexes; after a large one they are fetched. @param {EditMessage} message */
  hearOfEdit(message) {
    if (message.type === "hexes") return world.update(message.hexes);
    this.#setBounds(message.bounds);
    world.reload(this.atlas.view());
  }

  /** @param {Bounds} bounds */
  #setBounds(bounds) {
    world.bounds = chart.bounds = bounds;
    this.atlas.allowWhole(bounds);
  }
}
