/** A stroke of each tool: it shows as it is drawn, and becomes one edit. */
import { complain } from "../../play/page.js";
import { commit } from "./edit-queue.js";
import { charts, grid, world } from "./state.js";
import { alongEdges, disc, nearestEdge, sideTowards, throughCentres } from "./pointer-geometry.js";
/** @import {Hex, Point} from "../../maps/atlas/grid.js" */
/** @import {Edit, Land} from "./state.js" */
/** @import {Settings} from "./toolbox.js" */
/** @import {Edge} from "./pointer-geometry.js" */
/** @import {Coat} from "./wet-cells.js" */

/** @typedef {{reach(point: Point, last: boolean): void, finish(): void, cancel(): void}} Stroke */

// What the server takes in one edit. A stroke runs dry there.
export const MOST = { painted: 50_000, charted: 3000, edges: 2000 };

/** @param {Coat<any>} coat @param {Edit | false} edit */
function send(coat, edit) {
  if (!edit) return coat.dryAt(0);
  commit(edit).then(({ seq }) => coat.dryAt(seq), (error) => {
    coat.dryAt(0);
    complain(error);
  });
}

/** What the terrain, zone and region brushes leave in a hex. @param {Settings} settings */
export const colourOf = ({ tool, kind, erase }) => ({ [tool]: erase ? (tool === "zone" ? "wilderness" : null) : kind });

/** @param {Settings} settings @returns {Stroke} */
export function brush(settings) {
  const { tool, size, erase, party, kind } = settings;
  const chart = tool === "reveal" ? charts.get(party) : undefined;
  /** @type {Coat<any>} */
  const coat = (chart ?? world).coat();
  const colour = colourOf(settings);
  /** @type {Set<string>} */
  const labels = new Set();
  /** @param {Hex} hex */
  const takes = (hex) => (chart ? (erase ? chart.get(hex) : world.get(hex)?.terrain) : world.get(hex));
  /** @param {Hex} hex */
  const painted = (hex) => (chart ? (erase ? undefined : { ...chart.get(hex), known: kind }) : { ...world.get(hex), ...colour });
  let centre = "";
  return {
    reach(point) {
      const under = grid.under(point);
      if (centre === grid.label(under)) return;
      centre = grid.label(under);
      const room = (chart ? MOST.charted : MOST.painted) - labels.size;
      const fresh = disc(under, size - 1).filter((hex) => takes(hex) && !labels.has(grid.label(hex))).slice(0, room);
      for (const hex of fresh) {
        labels.add(grid.label(hex));
        coat.set(hex, painted(hex));
      }
      if (fresh.length) world.onChange(fresh, false);
    },
    finish() {
      const what = chart ? { type: erase ? "conceal" : "reveal", party, known: kind } : { type: "paint", ...colour };
      send(coat, labels.size > 0 && { ...what, hexes: [...labels] });
    },
    cancel: () => coat.dryAt(0),
  };
}

/** A hex with one side drawn on. @param {Settings} settings @param {Land} land @param {string} direction @returns {Land} */
function drawnOn({ tool, kind, erase }, land, direction) {
  const { paths = [], barriers = [] } = land;
  if (tool === "path") {
    const others = paths.filter((path) => path.direction !== direction || path.kind !== kind);
    return { ...land, paths: erase ? others : [...others, { kind, direction }] };
  }
  const old = barriers.find((barrier) => barrier.direction === direction);
  const others = barriers.filter((barrier) => barrier !== old);
  if (tool === "crossing") return old ? { ...land, barriers: [...others, { ...old, crossing: erase ? null : kind }] } : land;
  return { ...land, barriers: erase ? others : [...others, { kind, direction, crossing: old?.crossing ?? null }] };
}

/** @param {Settings} settings @param {Point} start @returns {Stroke & {add(edges: Edge[]): void, drawn(): boolean}} */
export function line(settings, start) {
  const { tool, kind, erase } = settings;
  const coat = world.coat();
  const follow = tool === "barrier" ? alongEdges(grid, start) : throughCentres(grid, start);
  /** @type {string[][]} */
  const pairs = [];
  /** @param {Edge[]} edges */
  function add(edges) {
    for (const edge of edges) {
      if (pairs.length >= MOST.edges || !edge.every((hex) => world.get(hex))) continue;
      pairs.push(edge.map((hex) => grid.label(hex)));
      for (const [hex, other] of [edge, [edge[1], edge[0]]]) {
        coat.set(hex, drawnOn(settings, /** @type {Land} */ (world.get(hex)), grid.directions[sideTowards(hex, other)]));
      }
      world.onChange(edge, false);
    }
  }
  return {
    add,
    drawn: () => pairs.length > 0,
    reach(point, last) {
      // A tap, or a drag too short to have followed anything, means the edge that it ends by.
      add(last && tool !== "path" && !pairs.length ? [nearestEdge(grid, point)] : follow(point, last));
    },
    finish() {
      const what = tool === "path" ? { kind, erase } : { kind: erase ? null : kind };
      send(coat, pairs.length > 0 && { type: tool, ...what, edges: pairs });
    },
    cancel: () => coat.dryAt(0),
  };
}
