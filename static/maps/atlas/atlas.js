/** A pannable hex map. It knows nothing of what is in the hexes: a painter draws them, and marks go on top. */
import { RADIUS, widen } from "./grid.js";
import { watchTaps } from "./taps.js";
import { prefersStillness, Tiles, union } from "./tiles.js";
/** @import {Cells} from "./cells.js" */
/** @import {Bounds, Box, Grid, Hex, Point} from "./grid.js" */
/** @import {Painter} from "./tiles.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 0.5, "=": 0.5, "-": -0.5 };
/** Room for a token and its hex. */
const MARGIN_PX = 70;
/** From this zoom outwards, a hex is drawn as no more than its colour. */
const FAR = -3;

/** @param {Point} point */
export const toLatLng = ([x, y]) => L.latLng(-y, x);

export class Atlas {
  /** A hex was tapped. @type {(label: string) => void} */
  onTap = () => {};
  /** Enter was pressed on it. @type {(label: string) => void} */
  onEnter = (label) => this.onTap(label);
  /** A hex was pointed out without acting on it: by arrow keys, a long press or a right click. @type {(label: string) => void} */
  onInspect = () => {};
  /** Where the arrow keys start from. @type {string | null} */
  cursor = null;
  /** A hex that stays in view when the map's size changes, if it was in view. @type {string | null} */
  anchor = null;
  /** @type {Cells<any>[]} */
  #sources = [];
  /** @type {Cells<any>[]} */
  #watched = [];
  #pointings = 0;

  /** @param {HTMLElement} element @param {Grid} grid @param {Painter} painter @param {string} centre */
  constructor(element, grid, painter, centre, zoom = 0) {
    this.grid = grid;
    this.leaflet = L.map(element, {
      crs: L.CRS.Simple,
      center: this.locate(centre),
      zoom,
      minZoom: -3,
      maxZoom: 1,
      zoomSnap: 0.5,
      zoomDelta: 0.5,
      wheelPxPerZoomLevel: 160,
      zoomAnimation: !prefersStillness(),
      inertia: !prefersStillness(),
      fadeAnimation: false,
      bounceAtZoomLimits: false,
      attributionControl: false,
      zoomControl: false,
      doubleClickZoom: false,
      boxZoom: false,
      keyboard: false,
      trackResize: false,
    });
    this.tiles = new Tiles(painter).addTo(this.leaflet);
    this.leaflet.on("movestart moveend", ({ type }) => {
      this.tiles.moving = type === "movestart";
      // One tile takes a phone several frames.
      this.tiles.hold("moving", this.tiles.moving && L.Browser.mobile);
    });
    watchTaps(element, (event, held) => this.#point(held ? "onInspect" : "onTap", this.labelUnder(event)));
    element.addEventListener("keydown", (event) => this.#press(event));
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(element);
    this.leaflet.on("unload", () => resizing.disconnect());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
  }

  /** @param {string} label */
  locate(label) {
    return toLatLng(this.grid.centre(this.grid.parse(label)));
  }

  /** @param {MouseEvent} event */
  labelUnder(event) {
    const { lat, lng } = this.leaflet.mouseEventToLatLng(event);
    return this.grid.label(this.grid.under([lng, -lat]));
  }

  /** What is on screen and a little more. @returns {Box & {far: boolean}} */
  view() {
    const edges = this.leaflet.getBounds();
    const box = { left: edges.getWest(), top: -edges.getNorth(), right: edges.getEast(), bottom: -edges.getSouth() };
    return { ...widen(box, RADIUS * 3), far: this.leaflet.getZoom() <= FAR };
  }

  /**
   * Fetch what the painter reads as it comes into view, and repaint as it changes.
   * @param {Cells<any>[]} sources @param {(hexes: Hex[], news: boolean) => void} onChange
   */
  readFrom(sources, onChange) {
    this.#sources = sources;
    for (const cells of sources) this.watch(cells, onChange);
    this.leaflet.on("moveend", () => this.load());
    this.load();
  }

  /** Repaint as cells change, but leave their loading to the caller. @param {Cells<any>} cells @param {(hexes: Hex[], news: boolean) => void} onChange */
  watch(cells, onChange, fade = true) {
    this.#watched.push(cells);
    cells.onChange = (hexes, news) => {
      this.touch(hexes, news && fade);
      onChange(hexes, news);
    };
    cells.onOverview = () => {
      this.repaint();
      onChange([], false);
    };
    this.leaflet.on("unload", () => (cells.onChange = cells.onOverview = () => {}));
  }

  load() {
    this.#sources.forEach((cells) => cells.load(this.view()));
  }

  /** Allow zooming out until all of a map shows. @param {Bounds} bounds */
  allowWhole(bounds) {
    const box = this.grid.box(bounds);
    const size = this.leaflet.getSize();
    const fit = Math.log2(Math.min(size.x / (box.right - box.left), size.y / (box.bottom - box.top)));
    this.leaflet.setMinZoom(Math.max(-7, Math.min(-2, Math.floor(fit))));
  }

  /** @param {Bounds} bounds */
  showWhole(bounds, maxZoom = Infinity) {
    const { left, top, right, bottom } = this.grid.box(bounds);
    this.leaflet.fitBounds(L.latLngBounds(toLatLng([left, top]), toLatLng([right, bottom])), { animate: false, maxZoom });
  }

  /** @param {string} label */
  centreOn(label, animate = !prefersStillness()) {
    this.leaflet.panTo(this.locate(label), { animate, duration: 0.5 });
  }

  /** Pan only if a hex is near the edge, so that the map stays still under a run of clicks. @param {string} label */
  keepInView(label) {
    if (!this.leaflet.getBounds().pad(-0.18).contains(this.locate(label))) this.centreOn(label);
  }

  repaint() {
    this.tiles.repaint(() => true, false);
  }

  /** Repaint the parts of tiles that some hexes touch. @param {Hex[]} hexes */
  touch(hexes, fade = false) {
    const centres = hexes.map((hex) => this.grid.centre(hex));
    this.tiles.repaint((tile) => {
      const { reach } = this.tiles.painter;
      const box = widen(tile, reach);
      const near = centres.filter(([x, y]) => x > box.left && x < box.right && y > box.top && y < box.bottom);
      return near.length > 0 && widen(near.map(([x, y]) => ({ left: x, top: y, right: x, bottom: y })).reduce(union), reach);
    }, fade);
  }

  /** Whoever hears of a hex may describe it, so all of it comes first. @param {"onTap" | "onEnter" | "onInspect"} tell @param {string} label */
  async #point(tell, label) {
    const pointing = ++this.#pointings;
    const details = this.#watched.flatMap((cells) => cells.detail(this.grid.parse(label)) ?? []);
    if (details.length) await Promise.all(details);
    if (pointing === this.#pointings) this[tell](label);
  }

  #resize() {
    const { leaflet } = this;
    const [anchor, before] = [this.anchor && this.locate(this.anchor), leaflet.getSize()];
    const seen = anchor && leaflet.getBounds().contains(anchor);
    leaflet.invalidateSize();
    const size = leaflet.getSize();
    const margin = Math.min(MARGIN_PX, size.x / 2, size.y / 2);
    if (seen && !size.equals(before)) leaflet.panInside(anchor, { padding: [margin, margin], animate: false });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) this.leaflet.setZoom(this.leaflet.getZoom() + ZOOM_KEYS[event.key]);
    else if (this.cursor && event.key === "Enter") this.#point("onEnter", this.cursor);
    else if (this.cursor && event.key in ARROWS) {
      const [column, row] = this.grid.offset(this.grid.parse(this.cursor));
      const [across, down] = ARROWS[event.key];
      this.cursor = this.grid.label(this.grid.hexAt(column + across, row + down));
      this.keepInView(this.cursor);
      this.#point("onInspect", this.cursor);
    } else return;
    event.preventDefault();
  }
}
