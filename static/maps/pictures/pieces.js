/** The pieces of a picture that are on a party's chart, fetched many to a request. */
import { getJson } from "../../common/requests.js";
import { RADIUS, widen } from "../atlas/grid.js";
import { fill, trace } from "../atlas/ink/curves.js";
import { currentPalette, thin } from "../atlas/ink/palette.js";
/** @import {Atlas} from "../atlas/atlas.js" */
/** @import {Box, Hex} from "../atlas/grid.js" */
/** @import {Scene} from "../atlas/ink/painter.js" */

const IN_A_REQUEST = 64;
// Before each request, which keeps a page far below the API's rate limit.
const PAUSE_MS = 200;
const LEAST_SCALE = 0.125;
const SEEN_FROM_AFAR = 0.25;

export class Pieces {
  /** @type {Map<string, {digest: string, image: HTMLImageElement}>} */
  held = new Map();
  /** Labels asked for since the chart last changed. @type {Set<string>} */
  #asked = new Set();
  /** @type {Set<string>} */
  #wanted = new Set();
  #working = false;

  /** @param {Atlas} atlas @param {string} url @param {() => void} onChange */
  constructor(atlas, url, onChange) {
    this.atlas = atlas;
    this.url = url;
    this.onChange = onChange;
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box @param {number} scale @param {Scene} scene */
  draw(context, box, scale, scene) {
    if (scale < LEAST_SCALE) return;
    const { grid } = this.atlas;
    for (const hex of this.#seenIn(widen(box, RADIUS), scene)) {
      this.#want(hex);
      const [piece, [x, y]] = [this.held.get(grid.label(hex)), grid.centre(hex)];
      if (!piece) continue;
      context.drawImage(piece.image, x - RADIUS, y - RADIUS, RADIUS * 2, RADIUS * 2);
      if (scene.known(hex) === "seen") fill(context, trace(grid.corners(hex)), thin(currentPalette().paper, SEEN_FROM_AFAR));
    }
  }

  /** Any order may change a piece and leave the chart as it was, so each is asked for again when it is next in view. */
  doubt() {
    this.#asked.clear();
  }

  /** @param {Scene} scene */
  load(scene) {
    if (2 ** this.atlas.leaflet.getZoom() >= LEAST_SCALE) this.#seenIn(this.atlas.view(), scene).forEach((hex) => this.#want(hex));
  }

  /** @param {Box} box @param {Scene} scene */
  #seenIn(box, scene) {
    return this.atlas.grid.within(box).filter((hex) => (scene.known(hex) ?? "marked") !== "marked");
  }

  /** @param {Hex} hex */
  #want(hex) {
    const label = this.atlas.grid.label(hex);
    if (this.#asked.has(label)) return;
    this.#asked.add(label);
    this.#wanted.add(label);
    if (!this.#working) this.#work();
  }

  async #work() {
    this.#working = true;
    while (this.#wanted.size) {
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      const labels = [...this.#wanted].slice(0, IN_A_REQUEST);
      labels.forEach((label) => this.#wanted.delete(label));
      // After a failure the next pan or order asks again.
      await this.#fetch(labels).catch(() => labels.forEach((label) => this.#asked.delete(label)));
    }
    this.#working = false;
  }

  /** @param {string[]} labels */
  async #fetch(labels) {
    const have = new Map(labels.flatMap((label) => this.held.get(label) ?? []).map(({ digest, image }) => [digest, image]));
    const { pieces } = await getJson(this.url, { hexes: labels.join(), have: [...have.keys()].join() });
    const changed = labels.filter((label) => pieces[label]?.digest !== this.held.get(label)?.digest);
    await Promise.all(changed.map(async (label) => {
      if (!pieces[label]) return void this.held.delete(label);
      const { digest, webp } = pieces[label];
      const image = have.get(digest) ?? Object.assign(new Image(), { src: `data:image/webp;base64,${webp}` });
      await image.decode();
      this.held.set(label, { digest, image });
    }));
    this.atlas.touch(changed.map((label) => this.atlas.grid.parse(label)), true);
    this.onChange();
  }
}
