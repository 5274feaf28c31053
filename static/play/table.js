/** The referee's table. */
import { getFragment } from "../common/requests.js";
import { Wanderers } from "./calendar/wanderers.js";
import { follow } from "./connection.js";
import { FreshDice } from "./fresh-dice.js";
import { showOnShow } from "./handouts/on-show.js";
import { ReleasedChart } from "./curtain.js";
import { HexKey } from "./hex-key.js";
import { KeyMarks } from "./key-marks.js";
import { keyStops } from "./key-stops.js";
import { hearOfJournal } from "../journal/tools.js";
import { Log } from "./log.js";
import { Orders } from "./orders.js";
import { OtherParties } from "./other-parties.js";
import { boot, byId, complain, hexName, on, onHexLink, stepOrder, tell, travels } from "./page.js";
import { panelSocket } from "./panel-socket.js";
import { Panel, Panels } from "./panels.js";
import { charted, grid } from "./party-map.js";
import { Pins } from "./pins.js";
import { showPresence } from "./presence.js";
import { RoutePreview } from "./route.js";
import { watchSearch } from "../search/referee.js";
import { watchShortcuts } from "./shortcuts.js";
import { showSkirmish } from "./skirmish/loader.js";
import { showStatus } from "./status.js";
import { Columns } from "./table-columns.js";
import { TableStore } from "./table-store.js";
import { isEdit, truth, world, WorldMap } from "./world-map.js";
/** @import {EditMessage, Message, Party, PartyMessage} from "../common/api.js" */

const store = new TableStore();
// On a small laptop, open far enough out to show a few days each way.
const map = new WorldMap(byId("map").clientWidth < 800 && innerWidth > 800 ? -0.5 : 0);
const route = new RoutePreview(map);
const released = new ReleasedChart(map);
const freshDice = new FreshDice();
const orders = new Orders(() => store.party, () => true, freshDice);
orders.usually = keyStops;
orders.isFed = true;
const keyMarks = new KeyMarks(map.atlas);
const panels = new Panels();
new Log(/** @type {Panel} */ (panels.named.get("log")));
const columns = new Columns(panels);
const others = new OtherParties(map.marks, boot.party.map, boot.party.id);
const pins = new Pins(map.marks);
const wanderers = new Wanderers(map.marks);
const key = new HexKey((hex) => panelSocket.get("key", { hex }));
key.label = boot.party.hex;
const onChart = new Panel(byId("hex-chart"), () => panelSocket.get("chart", { hex: key.label }));
const joinDialog = /** @type {HTMLDialogElement} */ (byId("join"));
const joinScreen = new Panel(byId("join-screen"), () => getFragment(boot.urls.join, "POST"));
panels.named.set("key", key.panel).set("chart", onChart);

/** In the next frame, since scrolling lays the page out at once. @param {string} id */
const scrollHome = (id) => requestAnimationFrame(() => (byId(id).scrollTop = 0));

/** @param {string} label */
function turnKeyTo(label) {
  if (!key.turnTo(label)) return;
  scrollHome("panel-hex");
  pins.show(label);
  onChart.refresh();
  offerWayHome();
}

/** While the key is open at another hex, the party's own is a click away. */
function offerWayHome() {
  const { hex } = store.party;
  byId("key-home").hidden = key.label === hex;
  byId("key-home").lastElementChild?.replaceChildren(`Back to the party in ${hexName(hex)}`);
}

function turnHome() {
  route.clear();
  map.select(null);
  if (key.label !== store.party.hex) turnKeyTo(store.party.hex);
}

/** Point at a hex and open its key. @param {string} label */
function inspect(label) {
  route.clear();
  map.select(label);
  if (store.asPlayers) return;
  key.offMap = world.get(grid.parse(label)) ? "" : label;
  openKey(label);
}

/** @param {string} label */
function openKey(label) {
  turnKeyTo(label);
  columns.showKey();
}

/** @param {string} label */
function tap(label) {
  if (wanderers.take(label)) return;
  const { party, asPlayers } = store;
  const step = asPlayers ? undefined : party.true_steps?.[label];
  if (!step) {
    inspect(label);
    if (label !== map.party.hex && !asPlayers && travels(party) && world.get(grid.parse(label))) route.show(label);
    return;
  }
  const order = { type: stepOrder(party), direction: step.direction };
  orders.send(order, (waiting) => map.stepTowards(waiting ? label : null)).catch(complain);
}

/** Whether the party has gone anywhere, or time has passed. @param {Party} before @param {Party} after */
const hasPlayed = (before, after) => before.hex !== after.hex || before.day !== after.day || before.phase !== after.phase;

/** @param {Party} shown */
function showParty(shown) {
  const moved = shown.hex !== map.party.hex;
  const played = hasPlayed(map.party, shown);
  const scene = !store.asPlayers ? truth : store.party.held ? released.scene() : charted;
  if (map.painter.scene !== scene) map.setScene(scene);
  map.show(shown);
  showStatus(shown);
  showOnShow(shown);
  showSkirmish(shown, orders);
  if (moved) map.atlas.keepInView(shown.hex);
  // Buying for a journey, or changing its standing orders, changes the route's days but not the plan.
  if (played || store.asPlayers || !travels(shown)) {
    route.clear();
    map.select(null);
  } else route.refresh();
}

function togglePlayersView() {
  const asPlayers = !store.asPlayers;
  byId("players-view").setAttribute("aria-pressed", String(asPlayers));
  document.body.classList.toggle("as-players", asPlayers);
  others.show(!asPlayers);
  store.update({ asPlayers });
}

/** @param {EditMessage} message */
function receiveEdit(message) {
  const hexes = message.type === "hexes" ? message.hexes : null;
  if (hexes?.[key.offMap]) key.offMap = "";
  map.hearOfEdit(message);
  store.repriceSteps().then((repriced) => repriced && !store.asPlayers && map.show(store.party)).catch(complain);
  if (!(hexes ? key.label in hexes : world.get(grid.parse(key.label)))) return;
  key.refresh();
  onChart.refresh();
}

/** @param {PartyMessage} message */
function receiveParty(message) {
  const { party } = message;
  byId("party-name").textContent = party.name;
  if (hasPlayed(store.party, party) && key.label !== party.hex && !key.editing) turnKeyTo(party.hex);
  else if (message.redraw || key.label in message.chart) onChart.refresh();
  // So that the server renders the panels while the map is being drawn.
  panelSocket.flush();
  map.hearOfChart(message);
  store.update({ party });
  orders.hear();
  if (message.entries.length || message.retracted.length) scrollHome("log");
  // The roll may have come from a link in the key, and the log may be behind another tab.
  if ("order" in message && message.order?.type === "roll_table" && !store.asPlayers) {
    tell(message.entries.at(-1)?.events.at(-1)?.text ?? "", "success");
  }
  offerWayHome();
  if ("order" in message && message.order?.type === "travel" && !key.editing) panels.open("tab-log");
}

/** @param {Message} message */
function receive(message) {
  pins.hear(message);
  keyMarks.hear(message);
  freshDice.hear(message);
  wanderers.hear(message);
  hearOfJournal(message);
  if (message.type === "terrains" || message.type === "handout") key.refresh();
  if (isEdit(message)) receiveEdit(message);
  if (message.type === "presence") showPresence(message.people);
  if (message.type === "people" && joinDialog.open) joinScreen.refresh();
  const passing = others.hear(message).includes(store.party.hex);
  if ("party_id" in message && message.party_id !== store.party.id) return panels.refresh(passing ? ["day"] : []);
  panels.hear(message);
  if ("party" in message) receiveParty(message);
  // The journey has been ordered, though nothing moves until the dice are in.
  if (message.type === "asks" && "waiting" in message && message.waiting && !byId("route").hidden) turnHome();
}

// Painting new ground takes several frames, and the referee is waiting to read the panels.
panelSocket.onWaiting = (waiting) => {
  const hold = () => map.atlas.tiles.hold("panels", panelSocket.isWaiting);
  if (waiting) hold();
  else requestAnimationFrame(hold);
};
watchShortcuts({
  C: () => map.atlas.centreOn(map.party.hex),
  "/": () => byId("search").focus(),
  1: () => panels.open("tab-log"),
  2: () => {
    columns.showKey();
    byId("hex-key").focus();
  },
  3: () => panels.open("tab-party"),
  Escape: turnHome,
});
on("click", "#players-view", togglePlayersView);
byId("parties").addEventListener("beforetoggle", () => byId("other-parties").replaceChildren(...others.links()));
on("click", "#dismiss-messages", () => byId("messages").remove());
on("click", "#route-close, #key-home", turnHome);
on("click", "#invite", () => {
  joinDialog.showModal();
  joinScreen.refresh();
});
onHexLink((hex) => {
  map.atlas.centreOn(hex);
  route.clear();
  map.select(hex);
  openKey(hex);
});
map.atlas.onTap = tap;
map.atlas.onInspect = inspect;
watchSearch(() => key.refresh());
pins.show(key.label);
map.select(null);
store.onShow = showParty;
showParty(store.party);
follow(map, panels, receive, () => showPresence(null));
