/** The journal's page: choosing a day, writing notes, and keeping up with the game. */
import { replaceTerrains } from "../maps/atlas/scenes.js";
import { leftOpen } from "../common/drafts/store.js";
import { getFragment, getJson, withQuery } from "../common/requests.js";
import { Feed } from "../play/feed.js";
import "../play/handouts/showing.js";
import { boot, byId, complain, on } from "../play/page.js";
import { Panel } from "../play/panels.js";
import { TrailMap } from "./trail-map.js";
import { write } from "./dialog.js";
/** @import {Message} from "../common/api.js" */
/** @import {March} from "./trail-map.js" */

/** @typedef {{day: number, trail: March[], believed_trail?: March[]}} Trails */

/** A referee's drafts stay out of the players' version, which is for sharing a screen. */
const DRAFTS = `note:${boot.urls.notes}:${byId("days").dataset.version}`;

/** @type {Map<string, TrailMap>} */
const maps = new Map();
const days = new Panel(byId("days"), () => getFragment(boot.urls.days + location.search), { fresh: true });
/** With none, the map shows the whole page. @type {number | null} */
let chosen = location.hash.startsWith("#day-") ? Number(location.hash.slice("#day-".length)) : null;
let framed = "";

/** @param {Element} article of a day */
const factsOf = (article) => /** @type {HTMLElement} */ (article.firstElementChild).dataset;

/** The day that last gained lines. @type {Panel | undefined} */
let today;

/** Lines for one day on the page need only that day fetched. The rest follows if it depends on what changed.
 * @param {Message} message */
days.absorb = (message) => {
  if (!("party" in message) || message.retracted.length || !message.entries.length) return false;
  const { day } = message.party;
  const article = document.querySelector(`#day-${day}:not(.undone)`);
  if (!(article instanceof HTMLElement) || message.entries.some((entry) => entry.day !== day)) return false;
  if (today?.element !== article) {
    const { basis } = factsOf(article);
    today = new Panel(article, () => getFragment(withQuery(boot.urls.days + location.search, { only: day })));
    article.addEventListener("htmx:afterSwap", () => factsOf(article).basis === basis || days.refresh());
  }
  today.refresh();
  return true;
};

function show() {
  /** @type {Trails[]} */
  const all = [...byId("days").querySelectorAll("article")].map((article) => JSON.parse(factsOf(article).trails ?? ""));
  const walked = all.filter(({ trail }) => trail.length);
  const day = walked.find((each) => each.day === chosen);
  /** @type {March} */
  const end = (day ?? walked.at(-1))?.trail.at(-1) ?? JSON.parse(byId("starting-point").dataset.march ?? "");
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
  byId("shown").textContent = (day && factsOf(byId(`day-${day.day}`)).caption) ?? "Choose a day to see its march. Numbers are camps.";
}

/** @param {HTMLElement} button */
function writeNote(button) {
  const day = Number(button.closest("article")?.dataset.day);
  const note = button.closest(".written");
  const old = { id: button.dataset.note, text: note?.querySelector(".words")?.textContent ?? "", secret: note?.matches(".secret") };
  const title = day ? `Note on day ${day}` : "Note on setting out";
  write(boot.urls.notes, DRAFTS, { name: `${DRAFTS}:${old.id || day}`, title, old, place: { day } });
}

/** @param {HTMLElement} button */
async function editRecap({ dataset }) {
  const old = await getJson(`${boot.urls.recaps}${dataset.recap}/`);
  write(boot.urls.recaps, boot.urls.recaps, { template: "writing-recap", name: `recap:${old.id}`, title: "Recap", old, place: {} });
}

/** Opens the note that was being written when the page reloaded. One that has been deleted comes back as a new one. */
function resume() {
  const left = leftOpen(DRAFTS)?.about;
  if (!left || !document.getElementById("writing")) return;
  const button = document.getElementById(`edit-${left.old.id}`);
  if (button) writeNote(button);
  else write(boot.urls.notes, DRAFTS, { ...left, old: { ...left.old, id: "" } });
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "terrains") {
    replaceTerrains(boot.terrains, message.terrains);
    maps.forEach(({ atlas }) => atlas.repaint());
  }
  if (message.type === "hexes") maps.get(message.map)?.world?.update(message.hexes);
  if (message.type === "map") {
    const edited = maps.get(message.map);
    edited?.world?.reload(edited.atlas.view());
  }
  if (!("party_id" in message) || message.party_id !== boot.party.id) return;
  if ("party" in message) {
    const map = maps.get(message.party.map);
    map?.chart.update(message.chart);
    map?.picture?.checkPieces();
  }
  if ("party" in message || message.type === "note" || message.type === "recap") days.hear(message);
}

on("click", "[data-day]", (element, { target }) => {
  const control = /** @type {Element} */ (target).closest("button, summary");
  if (control && !control.closest("h2")) return;
  const day = Number(element.dataset.day);
  chosen = control && day === chosen ? null : day;
  show();
});
on("click", "[data-note]", writeNote);
on("click", "[data-recap]", (button) => editRecap(button).catch(complain));
new MutationObserver(show).observe(byId("days"), { childList: true, subtree: true });
show();
resume();
new Feed(boot.urls.socket, boot.seq, receive, (state) => {
  document.body.dataset.feed = state;
  for (const notice of ["offline", "shut-out"]) byId(notice).hidden = notice !== state;
  if (state === "online") [days, today].forEach((panel) => panel?.catchUp());
});
