/** The journal's page: choosing a day, writing notes, and keeping up with the game. */
import { Feed } from "../play/feed.js";
import { boot, byId, on } from "../play/page.js";
import { Panel } from "../play/panels.js";
import { getFragment } from "../play/requests.js";
import { TrailMap } from "./trail-map.js";
import { write } from "./writing.js";
/** @import {Message} from "../play/feed.js" */
/** @import {March} from "./trail-map.js" */

/** @typedef {{day: number, trail: March[], believed_trail?: March[]}} Trails */

/** @type {Map<string, TrailMap>} */
const maps = new Map();
const days = new Panel(byId("days"), () => getFragment(boot.urls.days + location.search));
/** With none, the map shows the whole page. @type {number | null} */
let chosen = location.hash.startsWith("#day-") ? Number(location.hash.slice("#day-".length)) : null;
let framed = "";

function show() {
  /** @type {{days: Trails[], otherwise: March}} */
  const page = JSON.parse(byId("trails").dataset.trails ?? "");
  const walked = page.days.filter(({ trail }) => trail.length);
  const day = walked.find((each) => each.day === chosen);
  const end = (day ?? walked.at(-1))?.trail.at(-1) ?? page.otherwise;
  /** @param {Trails[]} some @param {"trail" | "believed_trail"} which */
  const marches = (some, which) => some.flatMap((each) => each[which] ?? []).filter(({ map }) => map === end.map);
  const fresh = !maps.has(end.map);
  const map = turnTo(end);
  const [one, shown] = day ? [[day], [day]] : [[], walked];

  map.lines("trail", marches(walked, "trail"));
  map.lines("believed-trail", marches(shown, "believed_trail"));
  map.lines("march", marches(one, "trail"));
  const [numbers, here] = [camps(walked, end.map), end.hexes[end.hexes.length - 1]];
  delete numbers[here];
  map.marks.captions("cost camp", numbers);
  map.marks.token("party", here);
  const wanted = [end, ...marches(shown, "trail"), ...marches(shown, "believed_trail")];
  if (JSON.stringify(wanted) !== framed) map.frame(wanted, !fresh);
  framed = JSON.stringify(wanted);
  mark(day);
}

/** @param {March} march */
function turnTo(march) {
  for (const [id, { element }] of maps) element.hidden = id !== march.map;
  const map = maps.get(march.map) ?? new TrailMap(march);
  maps.set(march.map, map);
  return map;
}

/** The last day that ended in each hex. @param {Trails[]} walked @param {string} map */
function camps(walked, map) {
  return Object.fromEntries(walked.flatMap(({ day, trail }) => {
    const last = trail[trail.length - 1];
    return day && last.map === map ? [[last.hexes[last.hexes.length - 1], String(day)]] : [];
  }));
}

/** @param {Trails | undefined} day */
function mark(day) {
  for (const element of document.querySelectorAll("[data-day]")) {
    const is = element.getAttribute("data-day") === String(day?.day);
    element.classList.toggle("chosen", is);
    element.querySelector("h2 button")?.setAttribute("aria-pressed", String(is));
  }
  byId("shown").textContent = (day && byId(`day-${day.day}`).dataset.caption) ?? "Choose a day to see its march. Numbers are camps.";
}

/** @param {Message} message */
function receive(message) {
  const edited = maps.get(message.map);
  if (message.type === "hexes") edited?.world?.update(message.hexes);
  if (message.type === "map") edited?.world?.reload(edited.atlas.view());
  if (message.party_id !== boot.party.id) return;
  const map = maps.get(message.party?.map);
  map?.chart.update(message.chart);
  map?.picture?.checkPieces();
  if (message.party || message.type === "note") days.refresh();
}

on("click", "[data-day]", (element, { target }) => {
  const control = /** @type {Element} */ (target).closest("button, summary");
  if (control && !control.closest("h2")) return;
  const day = Number(element.dataset.day);
  chosen = control && day === chosen ? null : day;
  show();
});
on("click", "[data-note]", (button) => {
  const day = Number(button.closest("article")?.dataset.day);
  const note = button.closest(".written");
  const old = { id: button.dataset.note, text: note?.querySelector(".words")?.textContent ?? "", secret: note?.matches(".secret") };
  write(day ? `Note on day ${day}` : "Note on setting out", boot.urls.notes, old, { day });
});
new MutationObserver(show).observe(byId("days"), { childList: true });
show();
new Feed(boot.urls.socket, boot.seq, receive, (online) => {
  document.body.dataset.feed = online ? "online" : "offline";
  if (online) days.catchUp();
});
