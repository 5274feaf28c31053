/** Hex geometry in map units, which are CSS pixels at zoom 0. It mirrors rules/core/hexes.py. */
import { formatLabel, parseLabel, shown } from "./labels.js";

/** @typedef {{q: number, r: number}} Hex */
/** @typedef {[number, number]} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{first_column: number, last_column: number, first_row: number, last_row: number}} Bounds */

/** From a hex's centre to a corner. */
export const RADIUS = 40;
export const SIDES = [0, 1, 2, 3, 4, 5];

const LONG = RADIUS * Math.sqrt(3);
const SHORT = RADIUS * 1.5;
const STEPS = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]];

/** The neighbour across a side; sides count clockwise. @param {Hex} hex @param {number} side @returns {Hex} */
export function step(hex, side) {
  const [q, r] = STEPS[(side + 6) % 6];
  return { q: hex.q + q, r: hex.r + r };
}

/** @param {Box} box @param {number} margin @returns {Box} */
export function widen(box, margin) {
  return { left: box.left - margin, top: box.top - margin, right: box.right + margin, bottom: box.bottom + margin };
}

/** @param {Point} from @param {Point} to @returns {Point} */
export function between(from, to, share = 0.5) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export class Grid {
  /** @param {string} layout even-q, odd-q, even-r or odd-r */
  constructor(layout, labels = "digits") {
    this.labels = labels;
    this.flat = layout.endsWith("q");
    this.even = layout.startsWith("even");
    /** Names by side. */
    this.directions = this.flat ? ["n", "ne", "se", "s", "sw", "nw"] : ["nw", "ne", "e", "se", "sw", "w"];
    this.spokes = SIDES.map((side) => {
      const angle = ((side * 60 - (this.flat ? 120 : 150)) * Math.PI) / 180;
      return [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)];
    });
  }

  /** @param {number} line */
  #slant(line) {
    return Math.floor((line + (this.even ? 1 : 0)) / 2);
  }

  /** @param {number} column @param {number} row @returns {Hex} */
  hexAt(column, row) {
    return this.flat ? { q: column, r: row - this.#slant(column) } : { q: column - this.#slant(row), r: row };
  }

  /** The printed column and row. @param {Hex} hex @returns {[number, number]} */
  offset({ q, r }) {
    return this.flat ? [q, r + this.#slant(q)] : [q + this.#slant(r), r];
  }

  /** @param {Hex} hex */
  label(hex) {
    const [column, row] = this.offset(hex);
    return formatLabel(column, row);
  }

  /** A label as people read it on this map. @param {string} label */
  shown(label) {
    return shown(label, this.labels);
  }

  /** @param {string} label */
  parse(label) {
    return this.hexAt(...parseLabel(label));
  }

  /** @param {Hex} hex @returns {Point} */
  centre({ q, r }) {
    return this.flat ? [q * SHORT, (r + q / 2) * LONG] : [(q + r / 2) * LONG, r * SHORT];
  }

  /** Side `n` runs from corner `n` to corner `n + 1`. @param {Hex} hex @returns {Point[]} */
  corners(hex, size = 1) {
    const [x, y] = this.centre(hex);
    return this.spokes.map(([dx, dy]) => [x + dx * size, y + dy * size]);
  }

  /** The hex that holds a point. @param {Point} point @returns {Hex} */
  under([x, y]) {
    const q = this.flat ? x / SHORT : x / LONG - y / SHORT / 2;
    const r = this.flat ? y / LONG - x / SHORT / 2 : y / SHORT;
    const near = { q: Math.round(q), r: Math.round(r) };
    const [dq, dr] = [q - near.q, r - near.r];
    if (Math.abs(dq) >= Math.abs(dr)) near.q += Math.round(dq + dr / 2);
    else near.r += Math.round(dr + dq / 2);
    return near;
  }

  /** Printed numbers that take in every hex whose centre is in a box. @param {Box} box @returns {Bounds} */
  bounds(box) {
    const [across, down] = this.flat ? [SHORT, LONG] : [LONG, SHORT];
    return {
      first_column: Math.floor(box.left / across),
      last_column: Math.ceil(box.right / across),
      first_row: Math.floor(box.top / down),
      last_row: Math.ceil(box.bottom / down),
    };
  }

  /** @param {Bounds} bounds @returns {Box} */
  box(bounds) {
    const [left, top] = this.centre(this.hexAt(bounds.first_column, bounds.first_row));
    const [right, bottom] = this.centre(this.hexAt(bounds.last_column, bounds.last_row));
    return widen({ left, top, right, bottom }, LONG);
  }

  /** Row by row, so that neighbouring tiles paint what they share in the same order. @param {Box} box */
  within(box) {
    const bounds = this.bounds(box);
    const hexes = [];
    for (let row = bounds.first_row; row <= bounds.last_row; row++) {
      for (let column = bounds.first_column; column <= bounds.last_column; column++) hexes.push(this.hexAt(column, row));
    }
    return hexes;
  }

  /** The label of a hex in the middle. @param {Bounds} bounds */
  middle(bounds) {
    const { left, top, right, bottom } = this.box(bounds);
    return this.label(this.under([(left + right) / 2, (top + bottom) / 2]));
  }
}
