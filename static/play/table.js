/** The referee's table. */
import { worldScene } from "../atlas/scenes.js";
import { follow } from "./following.js";
import { Orders } from "./orders.js";
import { OtherParties } from "./other-parties.js";
import { boot, byId, complain, on, stepOrder, tell, travels } from "./page.js";
import { Panel, Panels } from "./panels.js";
import { cellsFrom, chart, charted, grid, PartyMap } from "./party-map.js";
import { Pins } from "./pins.js";
import { showPresence } from "./presence.js";
import { getFragment, getJson, withQuery } from "./requests.js";
import { RoutePreview } from "./route.js";
import { watchSearch } from "./search.js";
import { watchShortcuts } from "./shortcuts.js";
import { showSkirmish } from "./skirmishing.js";
import { showStatus } from "./status.js";
import { Tray } from "./tray.js";
/** @import {Cells} from "../atlas/cells.js" */
/** @import {Bounds} from "../atlas/grid.js" */
/** @import {Ground} from "../atlas/scenes.js" */
/** @import {Message} from "./feed.js" */

let party = boot.party;
let selected = party.hex;
let asPlayers = false;
/** A hex that the map lacks has no key, but can hold pins. */
let offMap = "";

/** @type {Cells<Ground>} */
const world = cellsFrom(boot.urls.hexes);
const truth = worldScene(boot.terrains, world, chart);
const map = new PartyMap(truth, [world, chart], 0);
const route = new RoutePreview(map);
const tray = new Tray();
const orders = new Orders(() => party, () => true, tray);
const panels = new Panels();
const others = new OtherParties(map.marks, party.id);
const pins = new Pins(map.marks);
const key = new Panel(byId("hex-key"), async () => selected === offMap
  ? `<p class="empty">The map has no hex ${selected}.</p>`
  : getFragment(boot.urls.hex_panel.replace(/[^/]+\/$/, `${selected}/`)));
const onChart = new Panel(byId("hex-chart"), () => getFragment(withQuery(`${boot.urls.panels}chart/`, { hex: selected })));
const joinDialog = /** @type {HTMLDialogElement} */ (byId("join"));
const joinScreen = new Panel(byId("join-screen"), () => getFragment(boot.urls.join, "POST"));
panels.named.set("hex", key).set("chart", onChart);

const editingKey = () => Boolean(key.element.querySelector("form"));

/** @param {string} label */
function turnKeyTo(label) {
  selected = label;
  pins.show(label);
  key.refresh();
  onChart.refresh();
}

/** Point at a hex and open its key. @param {string} label */
function inspect(label) {
  route.clear();
  map.select(label);
  if (asPlayers) return;
  offMap = world.get(grid.parse(label)) ? "" : label;
  openKey(label);
}

/** @param {string} label */
function openKey(label) {
  if (!editingKey()) turnKeyTo(label);
  else if (label !== selected) tell(`Save or cancel the edit to ${selected} first.`, "warning");
  panels.open("tab-hex");
}

/** @param {string} label */
function tap(label) {
  const step = asPlayers ? undefined : party.true_steps?.[label];
  if (!step) {
    inspect(label);
    if (label !== map.party.hex && !asPlayers && travels(party) && world.get(grid.parse(label))) route.show(label);
    return;
  }
  const order = { type: stepOrder(party), direction: step.direction };
  orders.send(order, (waiting) => map.headFor(waiting ? label : null)).catch(complain);
}

async function showParty() {
  const [wanted, current] = [asPlayers, party];
  const shown = wanted ? await getJson(boot.urls.party, { as: "player" }) : party;
  if (wanted !== asPlayers || current !== party) return;
  const moved = shown.hex !== map.party.hex;
  const scene = asPlayers ? charted : truth;
  if (map.painter.scene !== scene) map.setScene(scene);
  map.show(shown);
  showStatus(shown);
  showSkirmish(shown, orders);
  if (moved) map.atlas.keepInView(shown.hex);
  route.clear();
  map.select(null);
}

/** What a step costs follows the map. */
async function repriceSteps() {
  const before = party;
  const fresh = await getJson(boot.urls.party);
  if (party.last_order !== before.last_order || fresh.last_order !== before.last_order) return;
  party = fresh;
  if (!asPlayers) map.show(party);
}

function togglePlayersView() {
  asPlayers = !asPlayers;
  byId("players-view").setAttribute("aria-pressed", String(asPlayers));
  document.body.classList.toggle("as-players", asPlayers);
  others.show(!asPlayers);
  showParty().catch(complain);
}

/** @param {Bounds} bounds */
function setBounds(bounds) {
  world.bounds = chart.bounds = bounds;
  map.atlas.allowWhole(bounds);
}

/** A small edit brings its hexes; after a large one they are fetched. @param {Message} message */
function receiveEdit({ hexes, bounds, terrains }) {
  Object.assign(boot.terrains, terrains);
  if (hexes?.[offMap]) offMap = "";
  if (hexes) world.update(hexes);
  else {
    setBounds(bounds);
    world.reload(map.atlas.view());
  }
  repriceSteps().catch(complain);
  if (!(hexes ? selected in hexes : world.get(grid.parse(selected)))) return;
  if (!editingKey()) key.refresh();
  onChart.refresh();
}

/** @param {Message} message */
function receive(message) {
  pins.hear(message);
  if (["hexes", "map"].includes(message.type) && message.map === party.map) receiveEdit(message);
  if (message.type === "presence") showPresence(message.people);
  if (message.type === "people" && joinDialog.open) joinScreen.refresh();
  const passing = others.hear(message).includes(party.hex);
  if (message.party_id && message.party_id !== party.id) return panels.refresh(passing ? ["day"] : []);
  if (message.party) {
    const moved = message.party.hex !== party.hex;
    party = message.party;
    byId("party-name").textContent = party.name;
    tray.settle(message.entries);
    map.hearOfChart(message);
    if (message.redraw || selected in message.chart) onChart.refresh();
    showParty().catch(complain);
    if (moved && !editingKey()) turnKeyTo(party.hex);
    // Choosing a far hex opened its key, but what happened on the way is in the log.
    if (message.order?.type === "travel" && party.destination && !editingKey()) panels.open("tab-log");
  }
  panels.refresh((message.panels ?? []).filter((name) => name !== "hex"));
}

watchShortcuts({
  C: () => map.atlas.centreOn(map.party.hex),
  "/": () => byId("search").focus(),
  1: () => panels.open("tab-log"),
  2: () => panels.open("tab-hex"),
  3: () => panels.open("tab-party"),
  Escape: () => route.clear(),
});
on("click", "#players-view", togglePlayersView);
byId("parties").addEventListener("beforetoggle", () => byId("other-parties").replaceChildren(...others.links()));
on("click", "#dismiss-messages", () => byId("messages").remove());
on("click", "#route-close", () => route.clear());
on("click", "#invite", () => {
  joinDialog.showModal();
  joinScreen.refresh();
});
on("click", "a[data-hex]", ({ dataset: { hex = "" } }, event) => {
  event.preventDefault();
  map.atlas.centreOn(hex);
  route.clear();
  map.select(hex);
  openKey(hex);
});
map.atlas.onTap = tap;
map.atlas.onInspect = inspect;
watchSearch();
pins.show(selected);
showParty();
getJson(boot.urls.map).then(({ bounds }) => setBounds(bounds), complain);
follow(map, panels, receive, () => showPresence(null));
