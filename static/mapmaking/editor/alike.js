/** Painting every hex that looks like one on the map's picture. */
import { getJson } from "../../common/requests.js";
import { complain, counted, tell } from "../../play/page.js";
import { commit } from "./edit-queue.js";
import { boot, grid, world } from "./state.js";
import { colourOf, MOST } from "./strokes.js";
import { control } from "./toolbox.js";
/** @import {Hex} from "../../maps/atlas/grid.js" */
/** @import {Stroke} from "./strokes.js" */
/** @import {Settings} from "./toolbox.js" */

/** @param {Hex} hex @param {Settings} chosen */
async function paintAlike(hex, chosen) {
  const unpainted = String(control("unpainted").checked && !chosen.erase);
  const { hexes } = await getJson(boot.urls.alike, { hex: grid.label(hex), tolerance: control("tolerance").value, unpainted });
  for (let start = 0; start < hexes.length; start += MOST.painted) {
    await commit({ type: "paint", hexes: hexes.slice(start, start + MOST.painted), ...colourOf(chosen) });
  }
  tell(`${chosen.erase ? "Erased" : "Painted"} ${counted(hexes.length, "hex", "hexes")} like ${grid.shown(grid.label(hex))}.`, "success");
}

/** @param {Settings} chosen @returns {Stroke} */
export function alike(chosen) {
  /** @type {Hex} */
  let hex;
  return {
    reach: (point) => (hex = grid.under(point)),
    finish: () => world.get(hex) && paintAlike(hex, chosen).catch(complain),
    cancel() {},
  };
}
