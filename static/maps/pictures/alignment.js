/** Where a map's hexes lie on its picture. It mirrors campaigns/maps/alignment.py. */
import { Grid, RADIUS } from "../atlas/grid.js";
/** @import {Box, Point} from "../atlas/grid.js" */

/** @typedef {{layout: string, x: number, y: number, across: number, down: number}} Alignment */
/** @typedef {{id: string, width: number, height: number, alignment: Alignment | null, safe: boolean, printed_numbers: string}} Picture */
/** @typedef {{picture: Picture | null, tiles: string, upload: {status: string, progress: number, detail: string} | null}} PictureState */
/** A hex's number, and its centre on the picture. @typedef {{label: string, at: Point}} Pin */

// Between pins closer than this along an axis, a slip of the mouse would stretch the whole grid.
const TRUSTED_SPAN = RADIUS * 6;
const [NARROWEST, WIDEST, MOST_STRETCH] = [8, 1000, 2];

/** Map units from one column, and one row, to the next. @param {string} layout */
const pitch = (layout) => (layout.endsWith("q") ? [1.5, Math.sqrt(3)] : [Math.sqrt(3), 1.5]).map((size) => size * RADIUS);

/** Pixels to a map unit, across and down. @param {Alignment} alignment */
export function scaleOf({ layout, across, down }) {
  const [columns, rows] = pitch(layout);
  return [across / columns, down / rows];
}

/** @param {Alignment} alignment @param {Point} point @returns {Point} */
export function toPixels(alignment, [x, y]) {
  const [across, down] = scaleOf(alignment);
  return [alignment.x + x * across, alignment.y + y * down];
}

/** @param {Alignment} alignment @param {Point} pixel @returns {Point} */
export function toUnits(alignment, [x, y]) {
  const [across, down] = scaleOf(alignment);
  return [(x - alignment.x) / across, (y - alignment.y) / down];
}

/** @param {Box} box @param {(point: Point) => Point} move @returns {Box} */
export function moved(box, move) {
  const [[left, top], [right, bottom]] = [move([box.left, box.top]), move([box.right, box.bottom])];
  return { left, top, right, bottom };
}

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The grid through two pins. Throws a sentence if there is none. @param {string} layout @param {Pin[]} pins @returns {Alignment} */
export function throughPins(layout, pins) {
  const grid = new Grid(layout);
  const [from, to] = pins.map(({ label }) => grid.centre(grid.parse(label)));
  const spans = [0, 1].map((axis) => to[axis] - from[axis]);
  const pixels = [0, 1].map((axis) => pins[1].at[axis] - pins[0].at[axis]);
  if (!Math.hypot(...spans)) throw new Error("Give the two pins different numbers.");
  const even = (spans[0] * pixels[0] + spans[1] * pixels[1]) / Math.hypot(...spans) ** 2;
  const scales = spans.map((span, axis) => (spans.every((each) => Math.abs(each) >= TRUSTED_SPAN) ? pixels[axis] / span : even));
  const [across, down] = pitch(layout).map((units, axis) => units * scales[axis]);
  if (Math.min(across, down) <= 0) {
    throw new Error("Columns count to the right and rows downwards. Check the two numbers: the column comes first.");
  }
  if (Math.max(across / down, down / across) > MOST_STRETCH) throw new Error("These hexes are far from regular. Check the two numbers.");
  if (Math.min(across, down) < NARROWEST || Math.max(across, down) > WIDEST) {
    throw new Error(
      `A hex must be ${NARROWEST} to ${WIDEST} pixels wide, and these would be ${Math.round(across)}. Check the two numbers.`,
    );
  }
  return { layout, x: pins[0].at[0] - from[0] * scales[0], y: pins[0].at[1] - from[1] * scales[1], across, down };
}
