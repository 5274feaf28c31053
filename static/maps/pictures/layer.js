/** A map's picture, over the drawn terrain and under the marks: whole for referees, and in pieces on a chart. */
import { getJson } from "../../common/requests.js";
import { RADIUS, widen } from "../atlas/grid.js";
import { stroke, trace } from "../atlas/ink/curves.js";
import { moved, overlap, scaleOf, toPixels, toUnits } from "./alignment.js";
import { Pieces } from "./pieces.js";
import { WholePicture } from "./whole-picture.js";
/** @import {Atlas} from "../atlas/atlas.js" */
/** @import {Box} from "../atlas/grid.js" */
/** @import {InkPainter} from "../atlas/ink/painter.js" */
/** @import {Alignment, PictureState} from "./alignment.js" */

// The least scales at which hexes are told apart, and outlined.
const HEXES = 0.125;
const OUTLINES = 0.5;
const OVER_TERRAIN = 0.3;

export class PictureLayer {
  /** @type {Alignment | null} */
  alignment = null;
  /** @type {WholePicture | null} */
  #whole = null;
  #shown = true;

  /**
   * @param {Atlas} atlas
   * @param {InkPainter} painter
   * @param {HTMLElement} toggle the switch between picture and drawn terrain
   * @param {{picture?: string, pieces?: string, tracing?: boolean}} options two addresses, and whether terrain shows through
   */
  constructor(atlas, painter, toggle, options) {
    this.atlas = atlas;
    this.painter = painter;
    this.toggle = toggle;
    this.options = options;
    this.pieces = options.pieces ? new Pieces(atlas, options.pieces, () => this.#showToggle()) : null;
    painter.cover = (context, box, scale) => {
      if (this.#shown) this.#draw(context, box, scale);
      // A referee's picture usually has its own numbers, just where ours would go.
      return this.#shown && Boolean(this.alignment) && painter.scene.unknown !== "fog";
    };
    atlas.leaflet.on("moveend", () => this.#loadPieces());
    toggle.addEventListener("click", () => {
      this.#shown = !this.#shown;
      this.#showToggle();
      atlas.repaint();
    });
  }

  /** Read the picture anew. */
  async refresh() {
    if (this.options.picture) {
      /** @type {PictureState} */
      const { picture, tiles } = await getJson(this.options.picture);
      this.alignment = picture?.alignment ?? null;
      if (picture?.id !== this.#whole?.id) this.#whole = picture && new WholePicture(picture, tiles, (box) => this.#arrived(box));
    }
    this.checkPieces();
    this.#showToggle();
    this.atlas.repaint();
  }

  checkPieces() {
    this.pieces?.doubt();
    this.#loadPieces();
  }

  #loadPieces() {
    if (this.painter.scene.unknown === "fog") this.pieces?.load(this.painter.scene);
  }

  #showToggle() {
    this.toggle.hidden = !this.alignment && !this.pieces?.held.size;
    this.toggle.setAttribute("aria-pressed", String(this.#shown));
  }

  /** @param {Box} pixels */
  #arrived(pixels) {
    const { alignment } = this;
    const box = alignment && moved(pixels, (pixel) => toUnits(alignment, pixel));
    if (box) this.atlas.tiles.repaint((tile) => overlap(tile, box), false);
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box @param {number} scale */
  #draw(context, box, scale) {
    const { scene } = this.painter;
    if (scene.unknown === "fog") this.pieces?.draw(context, box, scale, scene);
    else if (this.options.tracing) this.#drawForTracing(context, box, scale);
    else this.#drawWhole(context, box);
    if (scale >= OUTLINES && (this.alignment || this.pieces?.held.size)) {
      stroke(context, this.#outlines(box, (hex) => Boolean(scene.look(hex))), "#3a2d2033", 0.75 / Math.sqrt(scale));
    }
  }

  /** The picture fades where terrain has been painted. @param {CanvasRenderingContext2D} context @param {Box} box @param {number} scale */
  #drawForTracing(context, box, scale) {
    context.save();
    context.globalAlpha = scale < HEXES ? 1 - OVER_TERRAIN : OVER_TERRAIN;
    this.#drawWhole(context, box);
    if (scale >= HEXES) {
      context.globalAlpha = 1;
      context.clip(this.#outlines(box, (hex) => !this.painter.scene.ground(hex)?.terrain));
      this.#drawWhole(context, box);
    }
    context.restore();
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box */
  #drawWhole(context, box) {
    const { alignment } = this;
    if (!alignment) return;
    const [across, down] = scaleOf(alignment);
    context.save();
    context.scale(1 / across, 1 / down);
    context.translate(-alignment.x, -alignment.y);
    this.#whole?.draw(context, moved(box, (point) => toPixels(alignment, point)));
    context.restore();
  }

  /** @param {Box} box @param {(hex: import("../atlas/grid.js").Hex) => boolean} chosen */
  #outlines(box, chosen) {
    const [{ grid }, path] = [this.atlas, new Path2D()];
    for (const hex of grid.within(widen(box, RADIUS))) if (chosen(hex)) trace(grid.corners(hex), path, true);
    return path;
  }
}
