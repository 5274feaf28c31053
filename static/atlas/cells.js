/** @import {Bounds, Box, Grid, Hex} from "./grid.js" */

const BLOCK = 32;
const AT_ONCE = 4;

/** A number, since far-out tiles look up too many hexes to spell their labels. @param {Hex} hex */
const keyOf = (hex) => hex.q * 2 ** 23 + hex.r;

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
  /** @type {(hexes: Hex[], news: boolean) => void} */
  onChange = () => {};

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

  /** @param {Hex} hex */
  get(hex) {
    return this.#cells.get(keyOf(hex));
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

  /** Fetch what is missing from a box, in place of whatever was waiting its turn. @param {Box} box */
  load(box) {
    const view = this.grid.bounds(box);
    const limit = this.bounds ?? view;
    /** @param {"column" | "row"} axis */
    const blocks = (axis) => {
      const first = Math.floor(Math.max(view[`first_${axis}`], limit[`first_${axis}`]) / BLOCK);
      const last = Math.floor(Math.min(view[`last_${axis}`], limit[`last_${axis}`]) / BLOCK);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    };
    const all = blocks("row").flatMap((y) => blocks("column").map((x) => `${x},${y}`));
    this.#wanted = all.filter((block) => !this.#asked.has(block));
    while (this.#loading < AT_ONCE && this.#wanted.length) this.#work();
  }

  async #work() {
    this.#loading++;
    for (let block; (block = this.#wanted.shift()); ) {
      this.#asked.add(block);
      try {
        this.#fill(await this.fetchBlock(block));
      } catch {
        // The next pan or reconnection asks again.
        this.#asked.delete(block);
      }
    }
    this.#loading--;
  }

  /** @param {Record<string, Cell>} block */
  #fill(block) {
    const hexes = Object.entries(block).map(([label, cell]) => {
      const hex = this.grid.parse(label);
      if (!this.#fed.has(keyOf(hex))) this.#cells.set(keyOf(hex), cell);
      return hex;
    });
    if (hexes.length) this.onChange(hexes, false);
  }
}
