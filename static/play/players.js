/** The players' map. */
import { findSeat, follow } from "./connection.js";
import { followShowing } from "./handouts/showing.js";
import { hexSheet } from "./hex-text.js";
import { lazy } from "../common/lazy.js";
import { hearOfJournal } from "../journal/tools.js";
import { Orders } from "./orders.js";
import { boot, byId, complain, on, onHexLink, stepOrder, tell, travel, travels } from "./page.js";
import { Panels } from "./panels.js";
import { chart, charted, grid, PartyMap } from "./party-map.js";
import { Pins } from "./pins.js";
import { checkProposals, watchProposal } from "./proposals.js";
import { showSkirmish } from "./skirmish/loader.js";
import { showHalt, showStatus } from "./status.js";
import { showWelcome, watchWelcome } from "./welcome.js";
/** @import {Message, Party} from "../common/api.js" */
/** @import {Panel} from "./panels.js" */

const CLEAR_OF_SHEET = 40;
const RING_OF_HEXES = 150;

const map = new PartyMap(charted, [chart], 0.5);
const panels = new Panels();
const log = /** @type {Panel} */ (panels.named.get("log"));
log.prepare = lazy(async () => new (await import("./log.js")).Log(log));
const pins = new Pins(map.marks);
// An order for a creature in a skirmish needs no approval.
const orders = boot.may_order
  ? new Orders(() => map.party, (order) => map.party.direct_orders || "creature" in order || order.type === "claim")
  : null;
const hasTapped = watchWelcome(() => map.party);
/** The hex that was tapped; with none, the sheet tells of the party's own. @type {string | null} */
let tapped = null;
/** Fetched when first wanted, which keeps the page light. @type {Promise<import("./route.js").RoutePreview> | null} */
let route = null;
const routes = lazy(() => import("./route.js"));

function showHex() {
  const { party } = map;
  const label = tapped ?? party.hex;
  byId("hex-text").replaceChildren(...hexSheet(label, chart.get(grid.parse(label))));
  pins.show(label);
  if (!boot.may_order) return;
  const [move, cost] = [byId("move"), map.costs()[label]];
  move.hidden = cost === undefined;
  move.setAttribute("value", label);
  move.dataset.order = stepOrder(party);
  const [verb, proposal] = label === map.ahead() ? ["Go on", "Propose going on"] : ["Move here", "Propose moving here"];
  move.textContent = (party.direct_orders ? verb : proposal) + (cost ? ` · ${travel(cost, party)}` : "");
  byId("route-go").textContent = party.direct_orders ? "Travel" : "Propose travel";
  const far = move.hidden && label !== party.hex && !party.skirmish && travels(party);
  if (far) route ??= routes().then(({ RoutePreview }) => new RoutePreview(map));
  route?.then((preview) => (far ? preview.show(label) : preview.clear()), (error) => {
    route = null;
    complain(error);
  });
}

/** How much of the map's foot lies under the sheet. On a wide screen the sheet stands to one side. */
function covered() {
  const [frame, over] = [byId("map"), byId("sheet")].map((element) => element.getBoundingClientRect());
  return over.width < frame.width ? 0 : Math.max(0, frame.bottom - over.top);
}

/** @param {string} label */
function centreAboveSheet(label) {
  const { leaflet } = map.atlas;
  leaflet.panTo(leaflet.unproject(leaflet.project(map.atlas.locate(label)).add([0, covered() / 2])));
}

/** The sheet must not slide over the hex that it tells of. */
function uncover(clear = CLEAR_OF_SHEET) {
  const { leaflet } = map.atlas;
  const label = tapped ?? map.party.hex;
  const { y } = leaflet.latLngToContainerPoint(map.atlas.locate(label));
  const foot = leaflet.getSize().y;
  if (covered() && y < foot && y > foot - covered() - clear) centreAboveSheet(label);
}

/** @param {Party} party */
function showParty(party) {
  if (party.hex !== map.party.hex) {
    tapped = null;
    centreAboveSheet(party.hex);
  }
  // An open sheet would lie over the creature's buttons.
  if (party.skirmish && !map.party.skirmish) panels.open("");
  map.show(party);
  map.select(tapped);
  showStatus(party);
  showSkirmish(party, orders);
  showHex();
  showHalt(party);
  showWelcome(party);
}

/** @param {string} label */
function tap(label) {
  tapped = label;
  map.select(label);
  showHex();
  panels.open("tab-hex");
  hasTapped();
}

/** @param {Message} message */
function receive(message) {
  pins.hear(message);
  hearOfJournal(message);
  if ("party" in message) {
    if (document.querySelector("#notices .success")) tell("");
    if (message.party.state !== "active") findSeat();
    map.hearOfChart(message);
    showParty(message.party);
    followShowing(message.party, message.entries);
  }
  if ("party" in message || ["proposals", "asks"].includes(message.type)) checkProposals();
  panels.hear(message);
}

const search = lazy(() => import("../search/phone.js"));
on("click", "#open-search", (button) => search().then(({ openSearch }) => openSearch(button), complain));
on("click", "#tab-hex", showHex);
on("click", "#close-sheet", () => {
  tapped = null;
  map.select(null);
  showHex();
  panels.open("");
});
onHexLink((hex) => {
  map.atlas.centreOn(hex);
  tap(hex);
});
if (orders) orders.onProposed = watchProposal;
map.atlas.onTap = map.atlas.onInspect = tap;
for (const id of ["sheet", "map"]) new ResizeObserver(() => uncover()).observe(byId(id));
showParty(boot.party);
uncover(RING_OF_HEXES);
followShowing(boot.party);
checkProposals();
follow(map, panels, receive);
