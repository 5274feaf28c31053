/** The map of one party's journey, as both screens show it. */
import { Atlas } from "../maps/atlas/atlas.js";
import { Cells, served } from "../maps/atlas/cells.js";
import { Grid, step } from "../maps/atlas/grid.js";
import { InkPainter } from "../maps/atlas/ink/painter.js";
import { Marks } from "../maps/atlas/marks.js";
import { Names } from "../maps/atlas/names.js";
import { underlay } from "../maps/atlas/underlay.js";
import { chartScene } from "../maps/atlas/scenes.js";
import { describeHex } from "./hex-text.js";
import { boot, byId, make, on, travel } from "./page.js";
/** @import {Scene} from "../maps/atlas/ink/painter.js" */
/** @import {Charted} from "../maps/atlas/scenes.js" */
/** @import {Party, PartyMessage} from "../common/api.js" */

export const grid = new Grid(boot.layout, boot.labels);

/** @type {Cells<Charted>} */
export const chart = new Cells(grid, served(boot.urls.chart, boot.urls.overview));
export const charted = chartScene(boot.terrains, chart);
chart.begin(boot.chart ?? {});

/** How far along a step that is underway a token stands: just short of the edge, since the party has not left its hex. */
const PART_WAY = 0.4;

/** @param {string} label @param {string} direction */
const beside = (label, direction) => grid.label(step(grid.parse(label), grid.directions.indexOf(direction)));

export class PartyMap {
  party = boot.party;
  /** The hex that an unanswered order would take the party to. @type {string | null} */
  #stepping = null;

  /** @param {Scene} scene @param {Cells<any>[]} sources what the scene reads @param {number} zoom */
  constructor(scene, sources, zoom) {
    this.painter = new InkPainter(grid, scene);
    this.atlas = new Atlas(byId("map"), grid, this.painter, this.party.hex, zoom);
    this.marks = new Marks(this.atlas);
    this.names = new Names(this.atlas, this.painter);
    underlay(this.atlas, this.painter);
    this.atlas.readFrom(sources, (hexes, news) => {
      this.names.placeSoon();
      const { q, r } = grid.parse(this.party.hex);
      if (!news && hexes.some((hex) => Math.abs(hex.q - q) <= 1 && Math.abs(hex.r - r) <= 1)) this.#showCosts();
    });
    // Or each tile would be painted twice, first as fog.
    const waitForGround = () => this.atlas.tiles.hold("opening", sources.some(({ loading }) => loading));
    waitForGround();
    for (const cells of sources) cells.onIdle = () => sources.some(({ loading }) => loading) || waitForGround();
    this.names.placeSoon();
    on("click", "#zoom-in", () => this.atlas.leaflet.zoomIn());
    on("click", "#zoom-out", () => this.atlas.leaflet.zoomOut());
    on("click", "#find-party", () => this.atlas.centreOn(this.party.hex));
  }

  /** When two charts have been merged, the changes are too many to send. @param {PartyMessage} message */
  hearOfChart(message) {
    if (message.redraw) chart.reload(this.atlas.view());
    else chart.update(message.chart);
  }

  /** @param {Scene} scene */
  setScene(scene) {
    this.painter.scene = scene;
    this.atlas.repaint();
    this.names.place();
  }

  /** What each hex in reach costs, by its label on this map. @returns {Record<string, number | null>} */
  costs() {
    const { hex, steps, true_steps: trueSteps } = this.party;
    return Object.fromEntries(
      trueSteps
        ? Object.entries(trueSteps).map(([label, { cost }]) => [label, cost])
        : Object.entries(steps).map(([direction, cost]) => [beside(hex, direction), cost]),
    );
  }

  /** The hex that a step underway leads to. */
  ahead() {
    const { hex, underway } = this.party;
    return underway ? beside(hex, underway.direction) : null;
  }

  /** @param {Party} party */
  show(party) {
    const { marks } = this;
    const stepping = party.last_order === this.party.last_order ? this.#stepping : null;
    this.party = party;
    this.atlas.anchor = party.hex;
    marks.line("trail", party.trail);
    const astray = party.lost && !party.heading;
    const fled = party.encounter?.fled;
    marks.line("believed-trail", (astray && party.believed_trail) || []);
    marks.line("flight", fled ? party.trail.slice(-fled - 1) : []);
    marks.outline("reach", Object.keys(this.costs()));
    this.#showCosts();
    const [ahead, ghost] = [this.ahead(), (astray && party.believed_hex) || null];
    const ghostAhead = ghost && party.believed_underway ? beside(ghost, party.believed_underway.direction) : null;
    marks.line("underway", ahead ? [party.hex, ahead] : []);
    marks.outline("ahead", ahead ? [ahead] : []);
    marks.line("believed-underway", ghost && ghostAhead && ghostAhead !== ahead ? [ghost, ghostAhead] : []);
    marks.token("ghost", ghost, ghostAhead, PART_WAY);
    this.stepTowards(stepping);
  }

  /** Start the token towards a hex, until an order's outcome is shown; or bring it back. @param {string | null} label */
  stepTowards(label) {
    this.#stepping = label;
    this.marks.outline("stepping", label ? [label] : []);
    this.marks.token("party", this.party.hex, label ?? this.ahead(), label ? 0.5 : PART_WAY);
  }

  /** A cost stands aside for a feature's glyph. */
  #showCosts() {
    /** @type {Record<string, Record<string, Node>>} */
    const captions = { cost: {}, "cost aside": {} };
    for (const [label, cost] of Object.entries(this.costs())) {
      const unit = cost === null ? [] : [make("small", "", cost === 1 ? this.party.one_unit : this.party.unit)];
      const kind = this.painter.scene.features(grid.parse(label)).length ? "cost aside" : "cost";
      captions[kind][label] = make("b", "", String(cost ?? "?"), ...unit);
    }
    for (const [kind, texts] of Object.entries(captions)) this.marks.captions(kind, texts);
  }

  /** Ring a hex, and say what is in it for those who cannot see the map. @param {string | null} label */
  select(label) {
    this.atlas.cursor = label ?? this.party.hex;
    this.marks.outline("selected", label ? [label] : []);
    byId("map-text").textContent = label ? this.#describe(label) : "";
  }

  /** @param {string} label */
  #describe(label) {
    const cost = this.costs()[label];
    const price = cost === undefined ? undefined : cost === null ? "an unknown cost" : travel(cost, this.party);
    return describeHex(label, this.painter.scene, grid, price) + (label === this.ahead() ? " The party is part of the way there." : "");
  }
}
