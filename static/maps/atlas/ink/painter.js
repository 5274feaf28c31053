/** Paints wilderness as a hand-drawn atlas: washes of colour, then ink. */
import { RADIUS, SIDES, step, widen } from "../grid.js";
import { layBricks } from "./bricks.js";
import { drawCoast, isLand, isWater } from "./coast.js";
import { fill, stroke, trace } from "./curves.js";
import { drawFeatures } from "./features.js";
import { blankCanvas, currentPalette, mix, thin } from "./palette.js";
import { BLEED, Sheet } from "./sheet.js";
import { drawTerrain } from "./terrain.js";
import { drawCrossings, drawWays, waysIn } from "./ways.js";
/** @import {Box, Grid, Hex} from "../grid.js" */
/** @import {Feature, Ground, Known} from "../scenes.js" */

/**
 * @typedef {object} Scene
 * @property {"fog" | "shade" | "plain"} unknown how to show what the party has not charted
 * @property {(hex: Hex) => string | undefined} look nothing where there is no ground to draw
 * @property {(hex: Hex) => Ground | undefined} ground
 * @property {(hex: Hex) => Known | undefined} known
 * @property {(hex: Hex) => Feature[]} features
 * @property {(sheet: Sheet) => void} [annotate] draws a page's own marks over the features
 */

// The least scales at which each is worth drawing.
const WAYS = 0.25;
const GLYPHS = 0.5;
const NUMBERS = 1;
const SHADE = 0.11;
const HATCH = 7;

export class InkPainter {
  // A hex changes how its neighbours bleed.
  reach = BLEED + RADIUS * 2;
  /**
   * Draws over the terrain and under the marks, and says whether to leave out the hex numbers.
   * @type {(context: CanvasRenderingContext2D, box: Box, scale: number) => boolean}
   */
  cover = () => false;

  /** @param {Grid} grid @param {Scene} scene */
  constructor(grid, scene) {
    this.grid = grid;
    this.scene = scene;
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box @param {number} scale */
  paint(context, box, scale) {
    context.fillStyle = currentPalette().fog;
    context.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    context.lineCap = context.lineJoin = "round";
    const sheet = scale < WAYS ? null : new Sheet(context, box, scale, this.grid, this.scene);
    if (sheet) drawGround(sheet);
    else drawFarOut(context, box, this.grid, this.scene);
    const numbered = !this.cover(context, box, scale);
    if (sheet) drawMarks(sheet, numbered);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Box} wanted @param {Grid} grid @param {Scene} scene */
function drawFarOut(context, wanted, grid, scene) {
  const { canvas, box } = layBricks(grid, scene, widen(wanted, RADIUS));
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top);
  context.imageSmoothingEnabled = true;
}

/** @param {Sheet} sheet */
function drawGround(sheet) {
  const ways = new Map(sheet.drawn.map((hex) => [hex, waysIn(sheet, hex)]));
  drawWashes(sheet);
  drawCoast(sheet);
  if (sheet.scale >= GLYPHS) drawGrid(sheet);
  drawWays(sheet, [...ways.values()].flat());
  if (sheet.scale >= GLYPHS) {
    drawTerrain(sheet, (hex) => [
      ...(ways.get(hex) ?? []).flatMap((way) => way.points.map((at) => ({ at, room: 3 }))),
      ...(sheet.scene.features(hex).length ? [{ at: sheet.grid.centre(hex), room: 20 }] : []),
    ]);
    drawCrossings(sheet);
  }
}

/** @param {Sheet} sheet @param {boolean} numbered */
function drawMarks(sheet, numbered) {
  if (sheet.scene.unknown === "shade") drawShade(sheet);
  drawHaze(sheet);
  drawKnowledge(sheet);
  drawFeatures(sheet);
  sheet.scene.annotate?.(sheet);
  if (numbered && sheet.scale >= NUMBERS) drawNumbers(sheet);
  drawGrain(sheet);
}

/** The fog thins to bare paper, and on that the colours run into each other. @param {Sheet} sheet */
function drawWashes(sheet) {
  const { context, grid, scene } = sheet;
  for (const hex of sheet.drawn) {
    if (SIDES.some((side) => !scene.look(step(hex, side)))) sheet.blot(hex, sheet.palette.paper, RADIUS, BLEED);
  }
  for (const hex of sheet.drawn) {
    const inland = SIDES.every((side) => scene.look(step(hex, side)));
    fill(context, trace(grid.corners(hex, inland ? 1.04 : 0.9)), sheet.wash(hex));
  }
  // Land goes last, to lie under the corners that the shore cuts off the water.
  for (const kind of [isWater, isLand]) {
    for (const hex of sheet.drawn) {
      if (kind(scene.look(hex))) sheet.blot(hex, sheet.wash(hex), RADIUS * 0.72, RADIUS * 1.4);
    }
  }
}

/** @param {Sheet} sheet */
function drawGrid({ context, grid, hexes, palette, scale, scene }) {
  const [ground, fog] = [new Path2D(), new Path2D()];
  for (const hex of hexes) {
    const corners = grid.corners(hex);
    for (const side of [0, 1, 2]) {
      trace([corners[side], corners[side + 1]], scene.look(hex) || scene.look(step(hex, side)) ? ground : fog);
    }
  }
  // Round ends are slow to fill, and too small to see.
  context.lineCap = "butt";
  stroke(context, ground, thin(palette.ink, 0.17), 0.75 / Math.sqrt(scale));
  if (scene.unknown === "fog") stroke(context, fog, thin(palette.ink, 0.06), 0.75 / Math.sqrt(scale));
  context.lineCap = "round";
}

/** For referees: a veil over the map, with a soft hole for what the party knows. @param {Sheet} sheet */
function drawShade(sheet) {
  const { context, palette, scene } = sheet;
  const known = sheet.hexes.filter((hex) => scene.known(hex) && scene.known(hex) !== "marked");
  const size = context.canvas.width;
  const veil = known.length ? blankCanvas(size) : context;
  veil.save();
  veil.resetTransform();
  veil.fillStyle = thin(palette.shade, SHADE);
  veil.fillRect(0, 0, size, size);
  veil.restore();
  if (veil === context) return;
  veil.setTransform(context.getTransform());
  veil.globalCompositeOperation = "destination-out";
  for (const hex of known) sheet.blot(hex, palette.light, RADIUS * 0.85, RADIUS * 1.3, veil);
  context.save();
  context.globalCompositeOperation = "soft-light";
  context.globalAlpha = 0.4;
  for (const hex of known) sheet.blot(hex, "#ffffff", RADIUS * 0.6, RADIUS * 1.2);
  context.restore();
  context.save();
  context.resetTransform();
  context.drawImage(veil.canvas, 0, 0);
  context.restore();
}

/** Ground seen only from afar is hatched as well as pale, which tells on bare plains and without colour. @param {Sheet} sheet */
function drawHaze(sheet) {
  const { context, box, grid, palette, scale } = sheet;
  const faint = sheet.drawn.filter((hex) => sheet.faint(hex));
  if (!faint.length) return;
  const [seen, hatching, gap] = [new Path2D(), new Path2D(), HATCH / Math.sqrt(scale)];
  for (const hex of faint) trace(grid.corners(hex), seen, true);
  // Each line is x + y = sum, so that they meet from tile to tile.
  for (let sum = Math.floor((box.left + box.top) / gap) * gap; sum < box.right + box.bottom + gap; sum += gap) {
    trace([[sum - box.top + gap, box.top - gap], [sum - box.bottom - gap, box.bottom + gap]], hatching);
  }
  context.save();
  context.clip(seen);
  stroke(context, hatching, thin(palette.ink, 0.13), 0.7 / scale);
  context.restore();
}

/** A scouted hex has a ruled border, a marked one a broken one, and referees see where the chart ends. @param {Sheet} sheet */
function drawKnowledge({ context, grid, hexes, palette, scene }) {
  const [scouted, marked, frontier] = [new Path2D(), new Path2D(), new Path2D()];
  /** @param {Hex} hex */
  const charted = (hex) => (scene.known(hex) ?? "marked") !== "marked";
  for (const hex of hexes) {
    const known = scene.known(hex);
    if (known === "scouted") trace(grid.corners(hex, 0.88), scouted, true);
    if (known === "marked") trace(grid.corners(hex, 0.88), marked, true);
    if (scene.unknown !== "shade" || !charted(hex)) continue;
    const corners = grid.corners(hex);
    for (const side of SIDES) if (!charted(step(hex, side))) trace([corners[side], corners[(side + 1) % 6]], frontier);
  }
  stroke(context, scouted, thin(palette.light, 0.7), 4);
  stroke(context, scouted, thin(palette.ink, 0.75), 1.4);
  stroke(context, marked, thin(palette.ink, 0.4), 1, [3, 5]);
  stroke(context, frontier, thin(palette.ink, 0.6), 1.6, [0.1, 4.9]);
}

/** Each is on a slip of paler ground, since a halo alone is lost among trees and peaks. @param {Sheet} sheet */
function drawNumbers(sheet) {
  const { context, grid, palette } = sheet;
  const size = sheet.scale > 1 ? 7 : 9;
  context.font = `${size}px ${palette.serif}`;
  context.textAlign = "center";
  for (const hex of sheet.drawn) {
    const [x, y] = grid.centre(hex);
    const label = grid.shown(grid.label(hex));
    const width = context.measureText(label).width + size * 0.7;
    context.fillStyle = mix(sheet.wash(hex), palette.paper, 0.3);
    context.beginPath();
    context.roundRect(x - width / 2, y - 26 - size * 0.95, width, size * 1.2, size * 0.45);
    context.fill();
    context.fillStyle = thin(palette.ink, 0.9);
    context.fillText(label, x, y - 26);
  }
}

/** It is fixed to the map, wherever the tiles' edges fall. @param {Sheet} sheet */
function drawGrain({ context, box, palette, pixels }) {
  const [x, y] = [box.left, box.top].map((units) => Math.round(units * pixels) % palette.grain.width);
  context.setTransform(1, 0, 0, 1, -x, -y);
  context.fillStyle = /** @type {CanvasPattern} */ (context.createPattern(palette.grain, "repeat"));
  context.fillRect(x, y, context.canvas.width, context.canvas.height);
}
