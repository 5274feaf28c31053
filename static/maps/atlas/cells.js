import { getJson } from "../../common/requests.js";
/** @import {Bounds, Box, Grid, Hex} from "./grid.js" */

/** @template Cell @typedef {(column: number, row: number) => Cell | undefined} Overview the bare ground of every hex */
/** @template Cell @typedef {{block(name: string): Promise<Record<string, Cell>>, overview?: () => Promise<Overview<Cell>>}} Source */

const BLOCK = 32;
const AT_ONCE = 4;
/** It waits its turn among the blocks' names. */
const OVERVIEW = "overview";

/** @param {string} url @returns {Promise<Overview<any>>} */
export async function getOverview(url) {
  /** @type {{grounds: object[], strips: {column: number, first_row: number, hexes: number[]}[]}} */
  const { grounds, strips } = await getJson(url);
  /** @type {Record<number, Record<number, object>>} */
  const columns = {};
  for (const { column, first_row: first, hexes } of strips) {
    const rows = (columns[column] ??= {});
    hexes.forEach((ground, index) => (rows[first + index] = grounds[ground]));
  }
  return (column, row) => columns[column]?.[row];
}

/** @param {string} blocks @param {string} [overview] their addresses @returns {Source<any>} */
export const served = (blocks, overview) => ({
  block: async (block) => (await getJson(blocks, { block })).hexes,
  overview: overview ? () => getOverview(overview) : undefined,
});

/** A number, since far-out tiles look up too many hexes to spell their labels. @param {Hex} hex */
export const keyOf = (hex) => hex.q * 2 ** 23 + hex.r;
/** @param {number} key @returns {Hex} */
const hexOf = (key) => ({ q: Math.round(key / 2 ** 23), r: key - Math.round(key / 2 ** 23) * 2 ** 23 });

/**
 * What is in each hex, kept current by a feed and filled in by blocks as they come into view. From afar, one overview
 * stands in for the blocks.
 * @template Cell
 */
export class Cells {
  /** Null for a hex that has gone, which the overview may still have. @type {Map<number, Cell | null>} */
  #cells = new Map();
  /** @type {Overview<Cell> | undefined} */
  #overview;
  /** Hexes that the feed has spoken of: a block that was on its way meanwhile is older. @type {Set<number>} */
  #fed = new Set();
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {string[]} */
  #wanted = [];
  #loading = 0;
  /** Counts reloads: a block asked for before the last one is out of date. */
  #edition = 0;
  /** @type {(hexes: Hex[], news: boolean) => void} */
  onChange = () => {};
  /** Any hex may have changed. */
  onOverview = () => {};
  /** The last block that was wanted has come. */
  onIdle = () => {};

  /**
   * @param {Grid} grid
   * @param {Source<Cell>} source
   * @param {Bounds} [bounds] outside which there is nothing to ask for
   */
  constructor(grid, source, bounds = undefined) {
    this.grid = grid;
    this.source = source;
    this.bounds = bounds;
  }

  get loading() {
    return this.#loading > 0;
  }

  /** @param {Hex} hex */
  get(hex) {
    return this.#fetched(hex);
  }

  /** @param {Hex} hex */
  #fetched(hex) {
    const cell = this.#cells.get(keyOf(hex));
    if (cell !== undefined || !this.#overview) return cell ?? undefined;
    const [column, row] = this.grid.offset(hex);
    return this.#overview(column, row);
  }

  /** @param {Hex} hex */
  #blockOf(hex) {
    return String(this.grid.offset(hex).map((number) => Math.floor(number / BLOCK)));
  }

  /** Fetch the rest of a hex that only the overview has told of. @param {Hex} hex */
  detail(hex) {
    return this.#fetched(hex) && !this.#cells.has(keyOf(hex)) ? this.#fetch(this.#blockOf(hex)) : null;
  }

  /** Take blocks that came with the page. @param {Record<string, Record<string, Cell>>} blocks by name */
  begin(blocks) {
    for (const [block, cells] of Object.entries(blocks)) {
      this.#asked.add(block);
      this.#fill(block, cells);
    }
  }

  /** @param {Record<string, Cell | null>} changes by label; null removes */
  update(changes) {
    const hexes = Object.entries(changes).map(([label, cell]) => {
      const hex = this.grid.parse(label);
      this.#fed.add(keyOf(hex));
      this.#cells.set(keyOf(hex), cell);
      return hex;
    });
    if (hexes.length) this.onChange(hexes, true);
  }

  /** Fetch what is missing from a box, its middle first, in place of whatever was waiting its turn. @param {Box & {far?: boolean}} box */
  load(box) {
    const view = this.grid.bounds(box);
    const limit = this.bounds ?? view;
    /** @param {"column" | "row"} axis */
    const blocks = (axis) => {
      const first = Math.floor(Math.max(view[`first_${axis}`], limit[`first_${axis}`]) / BLOCK);
      const last = Math.floor(Math.min(view[`last_${axis}`], limit[`last_${axis}`]) / BLOCK);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    };
    /** @param {number[]} block */
    const fromMiddle = ([x, y]) =>
      Math.hypot((2 * x + 1) * BLOCK - view.first_column - view.last_column, (2 * y + 1) * BLOCK - view.first_row - view.last_row);
    const all = blocks("row").flatMap((y) => blocks("column").map((x) => [x, y])).sort((a, b) => fromMiddle(a) - fromMiddle(b));
    const missing = all.map(String).filter((block) => !this.#asked.has(block));
    const distant = box.far && this.source.overview;
    this.#wanted = distant && this.#asked.has(OVERVIEW) ? [] : distant && missing.length > AT_ONCE ? [OVERVIEW] : missing;
    while (this.#loading < AT_ONCE && this.#wanted.length) this.#work();
  }

  /** Fetch everything again as it comes into view. What is here shows meanwhile. @param {Box & {far?: boolean}} box */
  reload(box) {
    this.#edition++;
    this.#asked.clear();
    this.#fed.clear();
    const { bounds } = this;
    const gone = !bounds ? [] : [...this.#cells.keys()].map(hexOf).filter((hex) => {
      const [column, row] = this.grid.offset(hex);
      return column < bounds.first_column || column > bounds.last_column || row < bounds.first_row || row > bounds.last_row;
    });
    gone.forEach((hex) => this.#cells.set(keyOf(hex), null));
    if (gone.length) this.onChange(gone, false);
    this.load(box);
  }

  async #work() {
    this.#loading++;
    for (let block; (block = this.#wanted.shift());) await this.#fetch(block);
    if (!--this.#loading) this.onIdle();
  }

  /** @param {string} block */
  async #fetch(block) {
    this.#asked.add(block);
    const edition = this.#edition;
    try {
      const found = await (block === OVERVIEW ? this.source.overview?.() : this.source.block(block));
      if (!found || edition !== this.#edition) return;
      if (typeof found === "function") this.#takeOverview(found);
      else this.#fill(block, found);
    } catch {
      // The next pan or reconnection asks again.
      this.#asked.delete(block);
    }
  }

  /** It is newer than any cell from before the last reload. @param {Overview<Cell>} overview */
  #takeOverview(overview) {
    this.#overview = overview;
    for (const key of this.#edition ? this.#cells.keys() : []) {
      if (!this.#fed.has(key) && !this.#asked.has(this.#blockOf(hexOf(key)))) this.#cells.delete(key);
    }
    this.onOverview();
  }

  /** @param {string} block @param {Record<string, Cell>} cells all that it holds */
  #fill(block, cells) {
    const [left, top] = block.split(",").map((half) => Number(half) * BLOCK);
    // Only after a reload can a hex that it leaves out have gone, and most of a chart's block is empty.
    const hexes = this.#edition
      ? Array.from({ length: BLOCK * BLOCK }, (_, index) => this.grid.hexAt(left + (index % BLOCK), top + Math.floor(index / BLOCK)))
      : Object.keys(cells).map((label) => this.grid.parse(label));
    const changed = [];
    for (const hex of hexes) {
      const [old, cell] = [this.#fetched(hex), cells[this.grid.label(hex)]];
      if (this.#fed.has(keyOf(hex)) || old === cell) continue;
      this.#cells.set(keyOf(hex), cell ?? null);
      if (!old || JSON.stringify(old) !== JSON.stringify(cell)) changed.push(hex);
    }
    if (changed.length) this.onChange(changed, false);
  }
}
