/** A search box that lists hits as one types. Each hit is a link, which the screen follows like any other. */
import { getJson, withQuery } from "../common/requests.js";
import { complain, hexName, make } from "../play/page.js";
/** @import {Hit} from "../common/api.js" */

const PAUSE_MS = 150;
const KINDS = { page: "Page", region: "Region", note: "Journal", event: "Journal" };

/** @param {Hit} hit */
function snippetOf({ snippet, marks }) {
  const letters = [...snippet];
  /** @type {(string | Node)[]} */
  const pieces = [];
  let done = 0;
  for (const [start, end] of marks) {
    pieces.push(letters.slice(done, start).join(""), make("mark", "", letters.slice(start, end).join("")));
    done = end;
  }
  return make("span", "snippet", ...pieces, letters.slice(done).join(""));
}

/** @param {Hit} hit @param {string} map the one on the screen */
function rowOf(hit, map) {
  const here = hit.hex && hit.map === map ? hit.hex : "";
  const place = here ? hit.kind !== "hex" && hexName(here) : hit.hex && "Another map";
  const where = [KINDS[/** @type {keyof KINDS} */ (hit.kind)], place].filter(Boolean).join(" · ");
  const link = make("a", "", make("span", "where", where), " ", make("b", "", hit.name), " ", snippetOf(hit));
  link.setAttribute("href", hit.url);
  if (here) link.dataset.hex = here;
  if (hit.page) link.dataset.page = "";
  return make("li", "", link);
}

/** @param {HTMLInputElement} input @param {HTMLElement} list @param {string} url @param {string} map */
export function watchBox(input, list, url, map) {
  let [timer, latest] = [0, 0];

  /** Whether it was still wanted when it came. @param {string} address @param {HTMLElement} [more] the row that asked */
  async function show(address, more) {
    const [turn, q] = [++latest, input.value];
    /** @type {{results: Hit[], next: string | null}} */
    const { results, next } = q.trim() ? await getJson(address) : { results: [], next: null };
    if (turn !== latest || q !== input.value) return false;
    const rows = results.map((hit) => rowOf(hit, map));
    if (next) {
      const row = make("li", "", Object.assign(make("button", "quiet", "More"), { type: "button" }));
      row.addEventListener("click", () => show(next, row).catch(complain));
      rows.push(row);
    }
    if (!rows.length && q.trim()) rows.push(make("li", "muted", "Nothing has those words."));
    if (!more) list.replaceChildren(...rows);
    else more.replaceWith(...rows);
    if (more) rows[0]?.querySelector("a")?.focus();
    else list.scrollTop = 0;
    return true;
  }

  function look() {
    clearTimeout(timer);
    return show(withQuery(url, { q: input.value.trim() }));
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => look().catch(complain), PAUSE_MS);
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    look().then((shown) => shown && list.querySelector("a")?.click(), complain);
  });
  for (const element of [input, list]) {
    element.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const stops = /** @type {HTMLElement[]} */ ([input, ...list.querySelectorAll("a, button")]);
      stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
    });
  }
}
