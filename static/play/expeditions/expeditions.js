/** The Expeditions page. Its party is the town, to which its forms give their orders; without one it has no id. */
import { getFragment } from "../../common/requests.js";
import { follow } from "../connection.js";
import { Orders } from "../orders.js";
import { OtherParties } from "../other-parties.js";
import { boot, byId, hexName, on, onHexLink } from "../page.js";
import { Panel, Panels } from "../panels.js";
import { isEdit, world, WorldMap } from "../world-map.js";
/** @import {Message} from "../../common/api.js" */

const LISTS = ["parties", "roster", "past"];
const MARGIN_PX = 110;
const founded = Boolean(boot.party.id);

const map = new WorldMap(-0.5);
const parties = new OtherParties(map.marks, boot.party.map);
const panels = new Panels();
const pins = founded ? new (await import("../pins.js")).Pins(map.marks) : null;
if (founded) new Orders(() => map.party, () => true);

/** @param {string} label */
function choose(label) {
  map.select(label);
  if (!pins) return Object.assign(byId("town-hex"), { value: hexName(label) });
  byId("chosen-hex").hidden = false;
  byId("chosen-label").textContent = `Hex ${hexName(label)}`;
  for (const order of ["reveal", "conceal"]) byId(`chosen-${order}`).dataset.form = `${order}/?hex=${encodeURIComponent(label)}`;
  pins.show(label);
}

function showCaches() {
  const listed = [...byId("panel-parties").querySelectorAll("[data-cache]")];
  map.marks.captions("cache", Object.fromEntries(listed.map((cache) => [cache.getAttribute("data-cache"), "✕"])));
}

function frameParties() {
  const places = [boot.party, ...parties.onThisMap].map(({ hex }) => map.atlas.locate(hex));
  const margin = Math.min(MARGIN_PX, byId("map").clientHeight / 5);
  map.atlas.leaflet.fitBounds(L.latLngBounds(places), { padding: [margin, margin], maxZoom: -0.5, animate: false });
}

/** @param {Message} message */
function receive(message) {
  pins?.hear(message);
  parties.hear(message);
  if (isEdit(message)) map.hearOfEdit(message);
  if ("party" in message) {
    const { party } = message;
    if (party.id === boot.party.id) {
      map.party = party;
      map.hearOfChart(message);
    }
    if (!founded && party.kind === "town" && party.map === boot.party.map) location.replace(location.href);
  }
  if ("party" in message || message.type === "people") panels.refresh(LISTS);
}

for (const name of LISTS) panels.named.set(name, new Panel(byId(`panel-${name}`), () => getFragment(boot.urls[`${name}_list`])));
new MutationObserver(showCaches).observe(byId("panel-parties"), { childList: true });
on("click", "#close-hex", () => {
  byId("chosen-hex").hidden = true;
  map.select(null);
});
on("click", "#show-all", () => world.bounds && map.atlas.showWhole(world.bounds));
onHexLink((hex) => {
  map.atlas.centreOn(hex);
  choose(hex);
});
map.atlas.onTap = map.atlas.onInspect = choose;
map.select(founded ? null : boot.party.hex);
pins?.show(boot.party.hex);
panels.catchUp();
frameParties();
follow(map, panels, receive);
