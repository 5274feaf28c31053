/** The preview of a journey to a far hex, in parts/route.html. */
import { lazy } from "../common/lazy.js";
import { getJson } from "../common/requests.js";
import { boot, busy, byId, complain, counted, hexName, on, travel } from "./page.js";
/** @import {Party} from "../common/api.js" */
/** @import {PartyMap} from "./party-map.js" */

const forecasts = lazy(() => import("./forecasts/dialog.js"));

export class RoutePreview {
  #asked = 0;
  /** Where the route on show leads. */
  #to = "";

  /** @param {PartyMap} map */
  constructor(map) {
    this.map = map;
    on("click", "#route-forecast", (button) => {
      const to = byId("route-go").getAttribute("value") ?? "";
      const opening = forecasts().then(({ openForecast }) => openForecast(to, () => map.party));
      busy(button, opening.catch(complain));
    });
  }

  clear() {
    this.#asked++;
    this.#to = "";
    this.map.marks.line("route", []);
    byId("route").hidden = true;
  }

  refresh() {
    if (this.#to) this.show(this.#to);
  }

  /** A referee's is played on the true map, and so from where a lost party really is. @param {string} to */
  async show(to) {
    if (to !== this.#to) this.clear();
    this.#to = to;
    const asked = ++this.#asked;
    const { hex, believed_hex: believed } = this.map.party;
    const query = { to, true_map: String(Boolean(believed)) };
    const route = await getJson(boot.urls.route, query).catch((error) => ({ problem: error.message }));
    if (asked !== this.#asked) return;
    byId("route").hidden = false;
    byId("route-forecast").hidden = Boolean(route.problem);
    const hidden = Boolean(route.problem) || to === believed;
    for (const button of byId("route").querySelectorAll("[name=to]")) Object.assign(button, { value: to, hidden });
    byId("route-title").textContent = route.problem ? `No route to ${hexName(to)}` : `To ${hexName(to)}: ${duration(route)}`;
    byId("route-facts").textContent = route.problem ?? facts(route, this.map.party) + whileLost(to, hex, believed ?? hex);
    this.map.marks.line("route", route.problem ? [] : [route.rough ? (believed ?? hex) : hex, ...route.hexes]);
  }
}

/** @param {{days: number, rough: boolean}} route */
const duration = ({ days, rough }) => (rough ? `${counted(days, "day")} at a guess` : `about ${counted(days, "day")}`);

/** @param {string} to @param {string} hex @param {string} believed */
function whileLost(to, hex, believed) {
  if (believed === hex) return "";
  if (believed === to) return ". They believe that they are there, and cannot set out until they find their bearings.";
  return `. They steer as if from ${hexName(believed)} until they find their bearings.`;
}

/** @param {{mp: number, food: number, water: number, unknown: number, afloat: string[]}} route @param {Party} party */
function facts({ mp, food, water, unknown, afloat }, party) {
  const drink = party.water_days === null ? [] : [measured(water, party.water_unit, "water")];
  const guessed = unknown ? [counted(unknown, "uncharted hex", "uncharted hexes")] : [];
  const byBoat = afloat.length ? [`${counted(afloat.length, "hex", "hexes")} afloat`] : [];
  return [travel(mp, party), ...byBoat, measured(food, party.food_unit, "food"), ...drink, ...guessed].join(" · ");
}

/** @param {number} count @param {string | null} unit @param {string} what */
const measured = (count, unit, what) => (unit ? `${counted(count, unit.replace(/s$/, ""), unit)} of ${what}` : `${count} ${what}`);
