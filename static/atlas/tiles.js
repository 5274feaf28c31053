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

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Tiles extends L.GridLayer {
  /** @type {Map<HTMLElement, {box: Box, scale: number}>} */
  #shown = new Map();

  /** @param {Painter} painter */
  constructor(painter) {
    super({ tileSize: SIZE, minZoom: -10, updateWhenZooming: false, updateWhenIdle: L.Browser.mobile });
    this.painter = painter;
    this.on("tileunload", (event) => this.#shown.delete(event.tile));
  }

  /** @param {L.Coords} coords */
  createTile({ x, y, z }) {
    const scale = 2 ** z;
    const [left, top] = [(x * SIZE) / scale, (y * SIZE) / scale];
    const place = { box: { left, top, right: left + DRAWN / scale, bottom: top + DRAWN / scale }, scale };
    const tile = document.createElement("div");
    tile.append(this.#paint(place));
    this.#shown.set(tile, place);
    return tile;
  }

  /** @param {{box: Box, scale: number}} place */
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

  /** @param {(box: Box) => boolean} touched @param {boolean} fade */
  repaint(touched, fade) {
    for (const [tile, place] of this.#shown) {
      if (!touched(place.box)) continue;
      const old = [...tile.children];
      const clear = () => old.forEach((canvas) => canvas.remove());
      const canvas = tile.appendChild(this.#paint(place));
      if (fade && !prefersStillness()) canvas.animate({ opacity: [0, 1] }, FADE_MS).onfinish = clear;
      else clear();
    }
  }
}
