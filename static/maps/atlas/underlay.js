/** A blur of the land around the view. It lies under the tiles, and shows where a drag or a pinch has outrun them. */
import { toLatLng } from "./atlas.js";
import { RADIUS, widen } from "./grid.js";
import { layBricks } from "./ink/bricks.js";
/** @import {Atlas} from "./atlas.js" */
/** @import {InkPainter} from "./ink/painter.js" */

const MARGIN = RADIUS * 80;
// From farther than this a tile holds much of the map, and costs no more than the blur would.
const LEAST_ZOOM = -3;
// Nobody sees it until the next drag, so it must not hold up the frame that shows the tiles.
const AFTER_TILES_MS = 200;

/** @param {Atlas} atlas @param {InkPainter} painter */
export function underlay(atlas, painter) {
  const { leaflet, grid, tiles } = atlas;
  /** @type {L.Layer | undefined} */
  let layer;
  let timer = 0;
  const lay = () => {
    layer?.remove();
    if (leaflet.getZoom() < LEAST_ZOOM) return;
    const { canvas, box } = layBricks(grid, painter.scene, widen(atlas.view(), MARGIN));
    const corners = L.latLngBounds(toLatLng([box.left, box.top]), toLatLng([box.right, box.bottom]));
    // This overlay takes any element.
    layer = L.svgOverlay(/** @type {any} */ (canvas), corners, { pane: "tilePane", className: "underlay" }).addTo(leaflet);
  };
  tiles.on("painted", () => {
    clearTimeout(timer);
    timer = setTimeout(lay, AFTER_TILES_MS);
  });
}
