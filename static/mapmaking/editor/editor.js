/** The map editor. */
import "../../common/menus.js";
import { Atlas } from "../../maps/atlas/atlas.js";
import { Marks } from "../../maps/atlas/marks.js";
import { Names } from "../../maps/atlas/names.js";
import { replaceTerrains, worldScene } from "../../maps/atlas/scenes.js";
import { Feed } from "../../play/feed.js";
import { HexKey } from "../../play/hex-key.js";
import { describeHex } from "../../play/hex-text.js";
import { OtherParties } from "../../play/other-parties.js";
import { byId, complain, on, onHexLink, tell } from "../../play/page.js";
import { Panels } from "../../play/panels.js";
import { showPicture } from "../../play/picture.js";
import { watchSearch } from "../../search/referee.js";
import { Hand } from "./hand.js";
import { captions, OverlayPainter } from "./overlays.js";
import { refreshHistory } from "./edit-queue.js";
import { watchShortcuts } from "./shortcuts.js";
import { boot, charts, grid, sources, world } from "./state.js";
import { choose, settings, showRegions, showTerrains, watchToolbox } from "./toolbox.js";
/** @import {EditMessage, Message} from "../../common/api.js" */

const LABELS_MS = 200;

const start = boot.parties.find(({ map }) => map === boot.map)?.hex ?? grid.middle(boot.bounds);
const painter = new OverlayPainter(grid, worldScene(boot.terrains, world));
const atlas = new Atlas(byId("map"), grid, painter, start, -0.5);
const marks = new Marks(atlas);
const parties = new OtherParties(marks, boot.map);
const names = new Names(atlas, painter);
const hand = new Hand(atlas, marks);
const tellPicture = showPicture({ atlas, painter }, boot.map, {
  tracing: true,
  onRead: (aligned) => (byId("by-picture").hidden = !aligned),
});
const panels = new Panels();
const key = new HexKey();
/** The party whose chart is showing. */
let party = "";
let labelling = 0;

const load = () => [world, charts.get(party)].forEach((cells) => cells?.load(atlas.view()));

/** Not for every dab of a brush, since it looks at every hex in view. */
function placeLabelsSoon() {
  labelling ||= setTimeout(() => {
    labelling = 0;
    names.place();
    marks.captions("overlay-name", painter.overlay ? captions(painter.overlay, atlas.view()) : {});
  }, LABELS_MS);
}

/** @param {string} label */
function inspect(label) {
  const hex = grid.parse(label);
  atlas.cursor = label;
  marks.outline("selected", [label]);
  hand.hover(grid.centre(hex));
  byId("map-text").textContent = describeHex(label, painter.scene, grid, undefined);
  if (world.get(hex)) openKey(label);
}

/** @param {string} label */
function openKey(label) {
  panels.named.set("hex", key.panel);
  key.turnTo(label);
}

/** @param {string} label */
const tap = (label) => hand.draws || inspect(label);
/** @param {string} label */
const enter = (label) => (hand.draws ? hand.press(grid.parse(label)) : inspect(label));

function takeUpTool() {
  const chosen = settings();
  const overlay = chosen.tool === "zone" || chosen.tool === "region" ? chosen.tool : null;
  const charting = chosen.tool === "reveal" ? chosen.party : "";
  atlas.leaflet.dragging[hand.draws ? "disable" : "enable"]();
  hand.drop();
  hand.hover(hand.over && grid.centre(hand.over));
  if (overlay === painter.overlay && charting === party) return;
  [painter.overlay, party] = [overlay, charting];
  painter.scene = worldScene(boot.terrains, world, charts.get(party));
  if (overlay === "region") showRegions().catch(complain);
  atlas.repaint();
  load();
  placeLabelsSoon();
}

function showBounds() {
  const { first_column: left, last_column: right, first_row: top, last_row: bottom } = boot.bounds;
  byId("extent").textContent = `${right - left + 1} × ${bottom - top + 1}`;
  atlas.allowWhole(boot.bounds);
}

/** @param {EditMessage} message */
function receiveEdit(message) {
  if (message.type === "map") {
    Object.assign(boot.bounds, message.bounds);
    showBounds();
    world.reload(atlas.view());
  } else world.update(message.hexes);
  const stale = key.label && (message.type === "hexes" ? key.label in message.hexes : world.get(grid.parse(key.label)));
  if (stale) key.refresh();
  if (painter.overlay === "region") showRegions().catch(complain);
  refreshHistory();
}

/** @param {Message} message */
function receive(message) {
  tellPicture(message);
  if (message.type === "terrains") {
    replaceTerrains(boot.terrains, message.terrains);
    showTerrains();
    atlas.repaint();
    if (key.label) key.refresh();
  }
  if (message.type === "handout" && key.label) key.refresh();
  if ((message.type === "map" || message.type === "hexes") && message.map === boot.map) receiveEdit(message);
  parties.hear(message);
  if ("party" in message && message.party.map === boot.map) {
    const chart = charts.get(message.party.id);
    if (message.redraw) chart?.reload(atlas.view());
    else chart?.update(message.chart);
  }
  if ("seq" in message) sources.forEach((cells) => cells.dry(message.seq));
}

for (const cells of sources) {
  cells.dry(boot.seq);
  atlas.watch(cells, placeLabelsSoon, false);
}
atlas.cursor = start;
atlas.onTap = tap;
atlas.onEnter = enter;
atlas.onInspect = inspect;
atlas.leaflet.on("moveend", () => {
  load();
  placeLabelsSoon();
});
on("click", "#zoom-in", () => atlas.leaflet.zoomIn());
on("click", "#zoom-out", () => atlas.leaflet.zoomOut());
on("click", "#show-all", () => atlas.showWhole(boot.bounds));
on("click", ".roll-link[data-order]", () => tell("This rolls at the table, where there is a party's log to write in."));
onHexLink((hex) => {
  choose("tool", "select");
  atlas.centreOn(hex);
  inspect(hex);
  if (!world.get(grid.parse(hex))) openKey(hex);
});
showBounds();
watchToolbox(takeUpTool);
watchShortcuts(hand, () => atlas.showWhole(boot.bounds));
watchSearch(() => key.label && key.refresh());
load();
new Feed(boot.urls.socket, boot.seq, receive, (state) => {
  document.body.dataset.feed = state;
  for (const notice of ["offline", "shut-out"]) byId(notice).hidden = state !== notice;
  if (state !== "online") return;
  load();
  panels.catchUp();
});
