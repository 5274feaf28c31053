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
const STILL_MS = 24;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{box: Box, scale: number, ready?: () => void}} Place */
/** @typedef {{part: Box, fade: boolean}} Job */

/** @param {Box} one @param {Box} other @returns {Box} */
export const union = (one, other) => ({
  left: Math.min(one.left, other.left), top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right), bottom: Math.max(one.bottom, other.bottom),
});

export class Tiles extends L.GridLayer {
  /** @type {Map<HTMLElement, Place>} */
  #shown = new Map();
  /** Tiles waiting for paint, a few to a frame so that panning stays smooth. @type {Map<HTMLElement, Job>} */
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
    this.#queue(tile, box, false);
    return tile;
  }

  /** @param {(box: Box) => Box | boolean} touched whether a tile is out of date, or the part that is @param {boolean} fade */
  repaint(touched, fade) {
    for (const [tile, { box }] of this.#shown) {
      const part = touched(box);
      if (part) this.#queue(tile, part === true ? box : part, fade && !prefersStillness());
    }
  }

  /** @param {HTMLElement} tile @param {Box} part @param {boolean} fade */
  #queue(tile, part, fade) {
    this.#due.set(tile, { part: union(part, this.#due.get(tile)?.part ?? part), fade });
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#work());
    this.getContainer()?.setAttribute("aria-busy", "true");
  }

  #work() {
    const until = performance.now() + (this.moving ? MOVING_MS : STILL_MS);
    for (const [tile, { part, fade }] of this.#due) {
      this.#due.delete(tile);
      const place = this.#shown.get(tile);
      if (place && (fade || !this.#retouch(tile, place, part))) this.#replace(tile, place, fade);
      if (performance.now() > until) break;
    }
    this.#frame = this.#due.size && requestAnimationFrame(() => this.#work());
    this.getContainer()?.setAttribute("aria-busy", String(this.#due.size > 0));
  }

  /**
   * Paint only a square of a tile, if that is much less than all of it: far out, a brush touches few of its hexes.
   * @param {HTMLElement} tile @param {Place} place @param {Box} part
   */
  #retouch(tile, { box, scale }, part) {
    const canvas = tile.lastElementChild;
    const [x, y] = [part.left - box.left, part.top - box.top].map((units) => Math.max(0, Math.floor(units * scale)));
    const [right, bottom] = [part.right - box.left, part.bottom - box.top].map((units) => Math.min(DRAWN, Math.ceil(units * scale)));
    const size = Math.max(right - x, bottom - y, 1);
    if (!(canvas instanceof HTMLCanvasElement) || size > SIZE * 0.8) return false;
    const [left, top, ratio] = [box.left + x / scale, box.top + y / scale, canvas.width / DRAWN];
    const square = this.#paint({ box: { left, top, right: left + size / scale, bottom: top + size / scale }, scale }, size);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.drawImage(square, x * ratio, y * ratio, size * ratio, size * ratio);
    return true;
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
  #paint({ box, scale }, size = DRAWN) {
    const ratio = devicePixelRatio > 1 ? 2 : 1;
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = size * ratio;
    canvas.style.width = canvas.style.height = `${size}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(scale * ratio, scale * ratio);
    context.translate(-box.left, -box.top);
    this.painter.paint(context, box, scale);
    return canvas;
  }
}
