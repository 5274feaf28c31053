/** What a forecast found: the arrival days as a chart and a table, and the chances. */
import { counted, make } from "../page.js";
/** @import {Schemas} from "../../common/api.js" */

/** @typedef {Schemas["Outlook"]} Outlook */
/** @typedef {Schemas["Tally"]} Tally */
/** @typedef {{name: string, words: string, runs: number, kind: string}} Column */

const MOST_COLUMNS = 12;

/** @type {["lost" | "encounter" | "hungry" | "thirsty" | "fallen", string][]} */
const CHANCES = [
  ["lost", "Gets lost"],
  ["encounter", "Encounter"],
  ["hungry", "Out of food"],
  ["thirsty", "Out of water"],
  ["fallen", "Someone falls"],
];

/** Only never is 0%, and only always is 100%. @param {number} count @param {number} runs */
export function percent(count, runs) {
  const rounded = Math.round((100 * count) / runs);
  return rounded === 0 && count ? "<1%" : rounded === 100 && count < runs ? ">99%" : `${rounded}%`;
}

/** @param {Outlook} outlook @param {boolean} drinks whether the party needs water */
export function findingsOf({ tally }, drinks) {
  const risks = CHANCES.filter(([name]) => drinks || name !== "thirsty");
  const chances = risks.map(([name, words]) => make("div", "", make("dt", "", words), make("dd", "", percent(tally[name], tally.runs))));
  const columns = columnsOf(tally);
  const plot = [chart(columns, tally.runs), table(columns, tally.runs)];
  return [
    make("p", "headline", ...headline(tally).map((sentence) => make("span", "", `${sentence} `))),
    ...plot,
    make("dl", "chances", ...chances),
  ];
}

/** @param {Outlook} outlook @param {boolean} open */
export function assumptionsOf({ assumptions, longest }, open) {
  const never = `A run never arrives if it is stuck, has all fallen, or is still out after ${longest} days.`;
  const list = make("ul", "hint", ...[...assumptions, never].map((sentence) => make("li", "", sentence)));
  return Object.assign(make("details", "", make("summary", "", "What it assumes"), list), { open });
}

/** @param {Tally} tally */
function headline({ runs, never, usual_days: usual, safe_days: safe }) {
  const half = usual && usual !== safe ? [`Half of the runs arrive within ${counted(usual, "day")}.`] : [];
  const most = safe ? [`Nine in ten arrive within ${counted(safe, "day")}.`] : [];
  const rest = never ? [`${percent(never, runs)} never arrive.`] : [];
  return [...half, ...most, ...rest];
}

/** A day each, but for a long tail, which is one column. @param {Tally} tally @returns {Column[]} */
function columnsOf({ arrivals, never, safe_days: safe }) {
  const bulk = arrivals.filter(({ days }) => !safe || days <= safe).length;
  const width = Math.max(1, Math.ceil(bulk / (MOST_COLUMNS - 1)));
  const columns = [];
  for (let start = 0; start < arrivals.length;) {
    const tail = columns.length === MOST_COLUMNS - 1;
    const group = arrivals.slice(start, tail ? undefined : start + width);
    const [first, last] = [group[0].days, group[group.length - 1].days];
    const runs = group.reduce((sum, each) => sum + each.runs, 0);
    const words = first === last ? String(first) : `${first} to ${last}`;
    columns.push({ name: first === last ? words : `${first}+`, words, runs, kind: safe && first > safe ? "late" : "" });
    start += group.length;
  }
  return never ? [...columns, { name: "never", words: "Never", runs: never, kind: "never" }] : columns;
}

/** @param {Column[]} columns @param {number} all */
function chart(columns, all) {
  const tallest = Math.max(...columns.map(({ runs }) => runs));
  const bars = columns.map(({ name, runs, kind }) => {
    const bar = make("span", "rise");
    bar.style.setProperty("--share", String(runs / tallest));
    bar.hidden = !runs;
    return make("div", kind, make("span", "share", runs >= all / 100 ? percent(runs, all) : ""), bar, make("span", "day", name));
  });
  const figure = make("div", "", make("div", "arrivals", ...bars), make("p", "hint centred", "Days to arrive"));
  figure.setAttribute("aria-hidden", "true");
  return figure;
}

/** The chart, for those who cannot see it. @param {Column[]} columns @param {number} all */
function table(columns, all) {
  const head = make("tr", "", make("th", "", "Days to arrive"), make("th", "", "Share of runs"));
  const rows = columns.map(({ words, runs }) => make("tr", "", make("td", "", words), make("td", "", percent(runs, all))));
  return make("div", "visually-hidden", make("table", "", make("thead", "", head), make("tbody", "", ...rows)));
}
