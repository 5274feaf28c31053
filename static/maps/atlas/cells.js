/** @import {Bounds, Box, Grid, Hex} from "./grid.js" */

const BLOCK = 32;
const AT_ONCE = 4;

/** A number, since far-out tiles look up too many hexes to spell their labels. @param {Hex} hex */
export const keyOf = (hex) => hex.q * 2 ** 23 + hex.r;
/** @param {number} key @returns {Hex} */
const hexOf = (key) => ({ q: Math.round(key / 2 ** 23), r: key - Math.round(key / 2 ** 23) * 2 ** 23 });

/**
 * What is in each hex, kept current by a feed and filled in by blocks as they come into view.
 * @template Cell
 */
export class Cells {
  /** @type {Map<number, Cell>} */
  #cells = new Map();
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
  /** The last block that was wanted has come. */
  onIdle = () => {};

  /**
   * @param {Grid} grid
   * @param {(block: string) => Promise<Record<string, Cell>>} [fetchBlock]
   * @param {Bounds} [bounds] outside which there is nothing to ask for
   */
  constructor(grid, fetchBlock = async () => ({}), bounds = undefined) {
    this.grid = grid;
    this.fetchBlock = fetchBlock;
    this.bounds = bounds;
  }

  get loading() {
    return this.#loading > 0;
  }

  /** @param {Hex} hex */
  get(hex) {
    return this.#cells.get(keyOf(hex));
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
      if (cell) this.#cells.set(keyOf(hex), cell);
      else this.#cells.delete(keyOf(hex));
      return hex;
    });
    if (hexes.length) this.onChange(hexes, true);
  }

  /** Fetch what is missing from a box, its middle first, in place of whatever was waiting its turn. @param {Box} box */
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
    this.#wanted = all.map(String).filter((block) => !this.#asked.has(block));
    while (this.#loading < AT_ONCE && this.#wanted.length) this.#work();
  }

  /** Fetch everything again as it comes into view. What is here shows meanwhile. @param {Box} box */
  reload(box) {
    this.#edition++;
    this.#asked.clear();
    this.#fed.clear();
    const { bounds } = this;
    const gone = !bounds ? [] : [...this.#cells.keys()].map(hexOf).filter((hex) => {
      const [column, row] = this.grid.offset(hex);
      return column < bounds.first_column || column > bounds.last_column || row < bounds.first_row || row > bounds.last_row;
    });
    gone.forEach((hex) => this.#cells.delete(keyOf(hex)));
    if (gone.length) this.onChange(gone, false);
    this.load(box);
  }

  async #work() {
    this.#loading++;
    for (let block; (block = this.#wanted.shift());) {
      this.#asked.add(block);
      const edition = this.#edition;
      try {
        const cells = await this.fetchBlock(block);
        if (edition === this.#edition) this.#fill(block, cells);
      } catch {
        // The next pan or reconnection asks again.
        this.#asked.delete(block);
      }
    }
    if (!--this.#loading) this.onIdle();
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
      const [old, cell] = [this.#cells.get(keyOf(hex)), cells[this.grid.label(hex)]];
      if (this.#fed.has(keyOf(hex)) || old === cell || (old && JSON.stringify(old) === JSON.stringify(cell))) continue;
      if (cell) this.#cells.set(keyOf(hex), cell);
      else this.#cells.delete(keyOf(hex));
      changed.push(hex);
    }
    if (changed.length) this.onChange(changed, false);
  }
}
