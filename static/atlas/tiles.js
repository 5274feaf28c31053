/** @import {Box} from "./grid.js" */

/**
 * Fills a tile, opaquely. The context is already in map units; `scale` is CSS pixels to one of them.
 * `reach` is how far from a hex's centre a change to it can show.
 * @typedef {{reach: number, paint(context: CanvasRenderingContext2D, box: Box, scale: number): void}} Painter
 */

const SIZE = 256;
// Neighbours overlap by a pixel, or seams show at half zooms.
const DRAWN = SIZE + 1;
const FADE_MS = 700;
// Painting time in a frame.
const MOVING_MS = 6;
const STILL_MS = 40;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{box: Box, scale: number, ready?: () => void}} Place */

export class Tiles extends L.GridLayer {
  /** @type {Map<HTMLElement, Place>} */
  #shown = new Map();
  /** Tiles waiting for paint, a few to a frame so that panning stays smooth, and whether each fades in. @type {Map<HTMLElement, boolean>} */
  #due = new Map();
  #frame = 0;
  moving = false;

  /** @param {Painter} painter */
  constructor(painter) {
    super({ tileSize: SIZE, minZoom: -10, updateWhenZooming: false, updateWhenIdle: L.Browser.mobile });
    this.painter = painter;
    this.on("tileunload", (event) => this.#shown.delete(event.tile));
  }

  /** @param {L.Coords} coords @param {L.DoneCallback} done */
  createTile({ x, y, z }, done) {
    const scale = 2 ** z;
    const [left, top] = [(x * SIZE) / scale, (y * SIZE) / scale];
    const box = { left, top, right: left + DRAWN / scale, bottom: top + DRAWN / scale };
    const tile = document.createElement("div");
    this.#shown.set(tile, { box, scale, ready: () => done(undefined, tile) });
    this.#queue(tile, false);
    return tile;
  }

  /** @param {(box: Box) => boolean} touched @param {boolean} fade */
  repaint(touched, fade) {
    for (const [tile, { box }] of this.#shown) if (touched(box)) this.#queue(tile, fade && !prefersStillness());
  }

  /** @param {HTMLElement} tile @param {boolean} fade */
  #queue(tile, fade) {
    this.#due.set(tile, fade);
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#work());
    this.getContainer()?.setAttribute("aria-busy", "true");
  }

  #work() {
    const until = performance.now() + (this.moving ? MOVING_MS : STILL_MS);
    for (const [tile, fade] of this.#due) {
      this.#due.delete(tile);
      const place = this.#shown.get(tile);
      if (place) this.#replace(tile, place, fade);
      if (performance.now() > until) break;
    }
    this.#frame = this.#due.size && requestAnimationFrame(() => this.#work());
    this.getContainer()?.setAttribute("aria-busy", String(this.#due.size > 0));
  }

  /** @param {HTMLElement} tile @param {Place} place @param {boolean} fade */
  #replace(tile, place, fade) {
    const old = [...tile.children];
    const clear = () => old.forEach((canvas) => canvas.remove());
    const canvas = tile.appendChild(this.#paint(place));
    if (fade) canvas.animate({ opacity: [0, 1] }, FADE_MS).onfinish = clear;
    else clear();
    place.ready?.();
    delete place.ready;
  }

  /** @param {Place} place */
  #paint({ box, scale }) {
    const ratio = devicePixelRatio > 1 ? 2 : 1;
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = DRAWN * ratio;
    canvas.style.width = canvas.style.height = `${DRAWN}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(scale * ratio, scale * ratio);
    context.translate(-box.left, -box.top);
    this.painter.paint(context, box, scale);
    return canvas;
  }
}
