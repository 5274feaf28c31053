/** Marks each keyed hex on the referee's map: a full diamond until a party has entered it, and then a tick. */
import { getAll } from "../common/requests.js";
import { fill, stroke, trace } from "../maps/atlas/ink/curves.js";
import { boot, complain } from "./page.js";
import { grid } from "./party-map.js";
import { truth, world } from "./world-map.js";
/** @import {Message} from "../common/api.js" */
/** @import {Atlas} from "../maps/atlas/atlas.js" */
/** @import {Sheet} from "../maps/atlas/ink/sheet.js" */
/** @import {Point} from "../maps/atlas/grid.js" */

/** From the hex's centre: well inside it, and clear of its number, its feature and its name. */
const [ACROSS, DOWN] = [-22, 10];
/** @type {Point[]} */
const DIAMOND = [[0, -6], [4.5, 0], [0, 6], [-4.5, 0]];
/** @type {Point[]} */
const TICK = [[-4.5, 0], [-1.5, 4], [5, -5]];

export class KeyMarks {
  /** @type {Set<string>} */
  #used = new Set();
  #asked = 0;

  /** @param {Atlas} atlas */
  constructor(atlas) {
    this.atlas = atlas;
    truth.annotate = (sheet) => this.#draw(sheet);
    this.#load().catch(complain);
  }

  /** Any party's order may use a hex, or take that back. @param {Message} message */
  hear(message) {
    if (!("entries" in message)) return;
    // Of a hex whose block has not been fetched, nothing says that it has no key.
    const unused = (/** @type {string | null | undefined} */ label) =>
      label && !this.#used.has(label) && world.get(grid.parse(label))?.keyed !== false;
    const entered = [message.party.hex, ...message.entries.flatMap(({ events }) => events.map(({ hex }) => hex))];
    const undone = message.retracted.length > 0 && this.#used.size > 0;
    if (undone || message.entries.length > 1 || entered.some(unused)) this.#load().catch(complain);
  }

  async #load() {
    const asked = ++this.#asked;
    const used = new Set((await getAll(boot.urls.used)).map(({ hex }) => hex));
    if (asked !== this.#asked) return;
    const changed = [...used, ...this.#used].filter((label) => used.has(label) !== this.#used.has(label));
    this.#used = used;
    if (changed.length) this.atlas.touch(changed.map((label) => grid.parse(label)));
  }

  /** @param {Sheet} sheet */
  #draw({ context, drawn, palette }) {
    for (const hex of drawn.filter((each) => world.get(each)?.keyed)) {
      const [x, y] = grid.centre(hex);
      const used = this.#used.has(grid.label(hex));
      const path = trace((used ? TICK : DIAMOND).map(([dx, dy]) => [x + ACROSS + dx, y + DOWN + dy]), undefined, !used);
      stroke(context, path, palette.paper, used ? 4.5 : 2.5);
      if (used) stroke(context, path, palette.ink, 2);
      else fill(context, path, palette.secret);
    }
  }
}
