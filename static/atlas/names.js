/** The names of places, as page text so that they stay sharp and one size. Where two collide the greater place wins. */
import { RADIUS } from "./grid.js";
import { chiefOf, rankOf } from "./ink/features.js";
import { INERT, textIcon } from "./marks.js";
/** @import {Atlas} from "./atlas.js" */
/** @import {Scene} from "./ink/painter.js" */

const LONGEST = 28;
const LINE_PX = 16;

/** The least rank that is named at a zoom. @param {number} zoom */
const leastRank = (zoom) => (zoom >= -1 ? 0 : zoom >= -1.5 ? 2 : zoom >= -2.5 ? 3 : Infinity);

export class Names {
  /** @type {Map<string, L.Marker>} */
  #markers = new Map();

  /** @param {Atlas} atlas @param {{scene: Scene}} painter */
  constructor(atlas, painter) {
    this.atlas = atlas;
    this.painter = painter;
    atlas.leaflet.on("moveend", () => this.place());
  }

  #candidates() {
    const { grid, leaflet } = this.atlas;
    const least = leastRank(leaflet.getZoom());
    if (least === Infinity) return [];
    return grid.within(this.atlas.view()).flatMap((hex) => {
      const feature = chiefOf(this.painter.scene.features(hex));
      if (!feature || rankOf(feature) < least) return [];
      const text = feature.name.length > LONGEST ? `${feature.name.slice(0, LONGEST - 1)}…` : feature.name;
      return [{ hex, text, rank: rankOf(feature), hidden: feature.hidden }];
    }).sort((a, b) => b.rank - a.rank);
  }

  place() {
    const { grid, leaflet } = this.atlas;
    const scale = 2 ** leaflet.getZoom();
    const stale = new Map(this.#markers);
    /** @type {{x: number, y: number, half: number}[]} */
    const taken = [];
    for (const { hex, text, rank, hidden } of this.#candidates()) {
      const [x, y] = grid.centre(hex);
      const spot = { x: x * scale, y: y * scale, half: text.length * (rank > 2 ? 5.4 : 3.3) + 3 };
      if (taken.some((other) => Math.abs(other.y - spot.y) < LINE_PX && Math.abs(other.x - spot.x) < other.half + spot.half)) continue;
      taken.push(spot);
      const className = `name rank-${rank}${hidden ? " secret" : ""}`;
      const key = [hex.q, hex.r, className, text].join();
      if (stale.delete(key)) continue;
      const marker = L.marker([-y - RADIUS * 0.42, x], { ...INERT, icon: textIcon(className, text) });
      this.#markers.set(key, marker.addTo(leaflet));
    }
    for (const [key, marker] of stale) {
      marker.remove();
      this.#markers.delete(key);
    }
  }
}
