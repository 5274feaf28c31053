/** @import {Box} from "./grid.js" */

/**
 * Fills a tile, opaquely. The context is already in map units; `scale` is CSS pixels to one of them, at the nearest whole zoom.
 * `reach` is how far from a hex's centre a change to it can show.
 * @typedef {{reach: number, paint(context: CanvasRenderingContext2D, box: Box, scale: number): void}} Painter
 */

const SIZE = 256;
// Neighbours overlap by a pixel, or seams show while they are stretched.
const DRAWN = SIZE + 1;
const FADE_MS = 700;
// Painting time in a frame.
const MOVING_MS = 6;
const STILL_MS = 24;
// Nobody pans a map that they have yet to see, and each frame in between has its own cost.
const OPENING_MS = 400;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{box: Box, scale: number, ready?: () => void}} Place */
/** @typedef {{part: Box, fade: boolean}} Job */

/** @param {Box} one @param {Box} other @returns {Box} */
export const union = (one, other) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/** Out of the page. Painters need not know that. @param {number} size @returns {any} */
const easel = (size) => new OffscreenCanvas(size, size).getContext("2d", { alpha: false });

/**
 * Show a painting as a finished bitmap. Without a GPU, Chromium copies a canvas that can still be drawn on in every frame.
 * @param {OffscreenCanvas} painting @param {HTMLCanvasElement} canvas
 */
function hang(painting, canvas) {
  canvas.width = canvas.height = painting.width;
  canvas.getContext("bitmaprenderer", { alpha: false })?.transferFromImageBitmap(painting.transferToImageBitmap());
}

/** Leaflet's own methods, which its types leave out. @type {any} */
const leaflets = L.GridLayer.prototype;

export class Tiles extends L.GridLayer {
  /** @type {Map<HTMLElement, Place>} */
  #shown = new Map();
  /** Tiles waiting for paint, a few to a frame so that panning stays smooth. @type {Map<HTMLElement, Job>} */
  #due = new Map();
  #frame = 0;
  /** Reasons not to paint just now. @type {Set<string>} */
  #holds = new Set();
  #zoom = 0;
  #opened = false;
  /** Where tile 0, 0 begins, in pixels at any zoom. */
  #origin = L.point(0, 0);
  moving = false;

  /** @param {Painter} painter */
  constructor(painter) {
    super({ tileSize: SIZE, minZoom: -10, updateWhenZooming: false, updateWhenIdle: L.Browser.mobile });
    this.painter = painter;
    this.on("tileunload", ({ tile }) => {
      this.#shown.delete(tile);
      this.#due.delete(tile);
    });
  }

  /** This and the next two lay the tiles so that the fewest cover the first view: on a phone six, and not up to twelve. @param {L.Map} map */
  onAdd(map) {
    const covered = map.getSize().divideBy(SIZE).ceil().multiplyBy(SIZE);
    this.#origin = map.project(map.getCenter()).subtract(covered.divideBy(2)).floor();
    return super.onAdd(map);
  }

  /** @param {{min: L.Point, max: L.Point}} pixels */
  _pxBoundsToTileRange({ min, max }) {
    return leaflets._pxBoundsToTileRange.call(this, L.bounds(min.subtract(this.#origin), max.subtract(this.#origin)));
  }

  /** @param {L.Coords} coords */
  _getTilePos(coords) {
    return leaflets._getTilePos.call(this, coords).add(this.#origin);
  }

  /**
   * This and the next two give half zooms tiles of their own. Leaflet would shrink the next zoom's, which are twice the pixels
   * to paint and slow to move. @param {L.LatLng} centre @param {number} zoom @param {boolean[]} flags
   */
  _setView(centre, zoom, ...flags) {
    this.#zoom = Math.round(zoom * 2) / 2;
    leaflets._setView.call(this, centre, zoom, ...flags);
  }

  _clampZoom() {
    return this.#zoom;
  }

  /** While a tile waits for paint, those of other zooms stay. */
  _retainParent() {
    for (const tile of Object.values(this._tiles)) tile.retain ||= tile.active && tile.coords.z !== this._tileZoom;
    return true;
  }

  /** @param {L.Coords} coords @param {L.DoneCallback} done */
  createTile({ x, y, z }, done) {
    const scale = 2 ** z;
    const [left, top] = [(this.#origin.x + x * SIZE) / scale, (this.#origin.y + y * SIZE) / scale];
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

  /** Put off painting, or go on with it. @param {string} reason @param {boolean} held */
  hold(reason, held) {
    this.#holds[held ? "add" : "delete"](reason);
    this.#wake();
  }

  #wake() {
    if (!this.#frame && this.#due.size && !this.#holds.size) this.#frame = requestAnimationFrame(() => this.#work());
  }

  /** @param {HTMLElement} tile @param {Box} part @param {boolean} fade */
  #queue(tile, part, fade) {
    this.#due.set(tile, { part: union(part, this.#due.get(tile)?.part ?? part), fade });
    this.#wake();
    this.getContainer()?.setAttribute("aria-busy", "true");
  }

  #work() {
    this.#frame = 0;
    if (this.#holds.size) return;
    const until = performance.now() + (this.moving ? MOVING_MS : this.#opened ? STILL_MS : OPENING_MS);
    this.#opened = true;
    // Tiles of other zooms come last, and by then most have gone.
    const isLeftOver = (/** @type {HTMLElement} */ tile) => Number(this.#shown.get(tile)?.scale !== 2 ** this.#zoom);
    for (const [tile, { part, fade }] of [...this.#due].sort(([one], [other]) => isLeftOver(one) - isLeftOver(other))) {
      this.#due.delete(tile);
      const place = this.#shown.get(tile);
      if (place && (fade || !this.#retouch(tile, place, part))) this.#replace(tile, place, fade);
      if (performance.now() > until) break;
    }
    this.#wake();
    if (!this.#due.size) this.fire("painted");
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
    const context = easel(canvas.width);
    context.drawImage(canvas, 0, 0);
    context.drawImage(square, x * ratio, y * ratio, size * ratio, size * ratio);
    hang(context.canvas, canvas);
    return true;
  }

  /** @param {HTMLElement} tile @param {Place} place @param {boolean} fade */
  #replace(tile, place, fade) {
    const old = [...tile.children];
    const clear = () => old.forEach((canvas) => canvas.remove());
    const canvas = tile.appendChild(document.createElement("canvas"));
    canvas.style.width = canvas.style.height = `${DRAWN}px`;
    hang(this.#paint(place), canvas);
    if (fade) canvas.animate({ opacity: [0, 1] }, FADE_MS).onfinish = clear;
    else clear();
    place.ready?.();
    delete place.ready;
  }

  /** @param {Place} place */
  #paint({ box, scale }, size = DRAWN) {
    const ratio = devicePixelRatio > 1 ? 2 : 1;
    const context = easel(size * ratio);
    context.scale(scale * ratio, scale * ratio);
    context.translate(-box.left, -box.top);
    this.painter.paint(context, box, 2 ** Math.ceil(Math.log2(scale) - 0.25));
    return context.canvas;
  }
}
