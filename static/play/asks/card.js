/** The card on which a player rolls, a referee answers for anyone, and everyone else sees who is awaited. */
import { postJson } from "../../common/requests.js";
import { loadStyles } from "../../common/styles.js";
import { boot, busy, byId, capital, complain, make, tell } from "../page.js";
/** @import {AsksMessage, Schemas} from "../../common/api.js" */

/** @typedef {Schemas["AskView"]} Ask */

const RESULT_MS = 12_000;
const NAMES_SHOWN = 6;

/** @param {string} label @param {string} className @param {() => Promise<unknown>} act */
function button(label, className, act) {
  const element = Object.assign(make("button", className, label), { type: "button" });
  element.addEventListener("click", () => element.hasAttribute("aria-busy") || busy(element, act().catch(complain)));
  return element;
}

/** "Wick rolled 14 + 3 = 17". @param {Ask} ask */
function result({ member, total, bonus, faces, title, name }) {
  const shown = total ?? 0;
  const dice = faces.length > 1 && faces.length <= NAMES_SHOWN ? ` (${faces.join(", ")})` : "";
  const sum = bonus ? ` ${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)} = ${shown + bonus}` : "";
  const what = make("span", "eyebrow", member ? title : name.replaceAll("_", " "));
  return make("li", "", what, member ? ` ${member} rolled ` : " ", make("b", "", String(shown)), dice + sum);
}

function releaseButton() {
  const title = "Release every line, and send these rolls to the phones (G)";
  const element = Object.assign(make("button", "primary", "Ask the players"), { type: "button", title });
  element.dataset.order = "release";
  element.setAttribute("aria-keyshortcuts", "G");
  return element;
}

/** A picture or a recap would hide the ask. Both are in the journal. */
function callPlayer() {
  for (const cover of document.querySelectorAll("dialog.viewer, dialog.recap")) /** @type {HTMLDialogElement} */ (cover).close();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

export class AsksCard {
  /** Rows stay while others are answered, so that what is being typed does too. @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #head = make("header", "");
  #list = make("div", "ask-rows");
  #results = make("ul", "plain ask-results");
  #awaited = make("p", "muted");
  #foot = make("footer", "");
  #card = make("section", "asks", this.#head, this.#results, this.#list, this.#awaited, this.#foot);

  static async load() {
    await loadStyles(new URL("asks.css", import.meta.url));
    return new AsksCard();
  }

  constructor() {
    Object.assign(this.#card, { id: "asks", hidden: true });
    this.#card.setAttribute("aria-label", "Dice");
    this.#card.setAttribute("aria-live", "polite");
    const day = document.querySelector(".table #panel-day");
    if (day) day.after(this.#card);
    else this.#layOverMap();
  }

  /** The map's notices go below it. */
  #layOverMap() {
    const frame = /** @type {HTMLElement} */ (byId("map").parentElement);
    frame.append(this.#card);
    new ResizeObserver(() => frame.style.setProperty("--asks-height", `${this.#card.offsetHeight}px`)).observe(this.#card);
  }

  /** @param {AsksMessage} message */
  show(message) {
    const atTable = "waiting" in message;
    const mine = message.asks.filter(({ player }) => atTable || player === boot.seat);
    this.#showRows(mine, atTable);
    if (atTable) this.#showOrder(message);
    const others = [...new Set(message.asks.filter((ask) => !mine.includes(ask)).map(({ member }) => member ?? ""))];
    const names = others.length > NAMES_SHOWN ? [...others.slice(0, NAMES_SHOWN), "others"] : others;
    this.#awaited.textContent = others.length ? `Waiting for ${new Intl.ListFormat("en-GB").format(names)} to roll.` : "";
    this.#hideIfEmpty();
    if (atTable && !document.activeElement?.closest("input, textarea, select, dialog")) {
      /** @type {HTMLElement | null} */ (this.#list.querySelector(".own input"))?.focus();
    }
  }

  #hideIfEmpty() {
    this.#card.hidden = !this.#card.textContent;
  }

  /** @param {Ask[]} asks @param {boolean} atTable */
  #showRows(asks, atTable) {
    const keyed = new Map(asks.map((ask) => [`${ask.id} ${ask.player} ${ask.text}`, ask]));
    for (const [key, row] of this.#rows) {
      if (!keyed.has(key) && this.#rows.delete(key)) row.remove();
    }
    for (const [key, ask] of keyed) {
      if (this.#rows.has(key)) continue;
      this.#rows.set(key, this.#list.appendChild(this.#row(ask, atTable)));
      if (!atTable) callPlayer();
    }
  }

  /** @param {Ask} ask @param {boolean} atTable */
  #row(ask, atTable) {
    const elsewhere = atTable && ask.player;
    const words = make("p", "", make("span", "eyebrow", ask.title + (elsewhere ? " · phone" : "")), ask.text);
    const roll = make("button", atTable ? "" : "primary", "Roll");
    const row = make("form", elsewhere ? "ask" : "ask own", words);
    const typed = Object.assign(document.createElement("input"), { type: "number", inputMode: "numeric", min: ask.least, max: ask.most });
    typed.placeholder = `${atTable ? "" : "or type "}${ask.least}–${ask.most}`;
    typed.setAttribute("aria-label", `${ask.text}: what real dice show, before modifiers`);
    typed.addEventListener("input", () => (roll.textContent = typed.value ? `Use ${typed.value}` : "Roll"));
    row.append(...(atTable ? [typed, roll] : [roll, typed]));
    row.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!roll.hasAttribute("aria-busy")) {
        busy(roll, this.#answer(ask, typed.value ? { total: typed.valueAsNumber } : {}, atTable).catch(complain));
      }
    });
    const choices = ask.choices.map(({ total, name }) => {
      const choice = button(capital(name.split(":")[0]), "", () => this.#answer(ask, { total }, atTable));
      return Object.assign(choice, { title: capital(name) });
    });
    if (choices.length) row.append(make("div", "actions", ...choices));
    return row;
  }

  /** @param {Ask} ask @param {{total?: number}} body @param {boolean} atTable */
  async #answer(ask, body, atTable) {
    const answered = await postJson(`${boot.urls.asks}${ask.id}/`, body);
    if (atTable) return;
    const line = this.#results.appendChild(result(answered));
    if (this.#results.children.length > 2) this.#results.firstElementChild?.remove();
    this.#hideIfEmpty();
    setTimeout(() => {
      line.remove();
      this.#hideIfEmpty();
    }, RESULT_MS);
  }

  /** @param {Schemas["TrueAsksMessage"]} message */
  #showOrder({ waiting, refusal }) {
    if (refusal) tell(refusal);
    this.#results.replaceChildren(...(waiting?.answered ?? []).map(result));
    if (!waiting) return [this.#head, this.#foot].forEach((part) => part.replaceChildren());
    const lines = waiting.so_far.map((line) => make("p", line.startsWith("Secret: ") ? "secret" : "muted", line));
    this.#head.replaceChildren(make("h2", "", `Waiting for dice: ${waiting.text}`), ...lines);
    const post = (/** @type {string} */ verb) => () => postJson(`${boot.urls.orders}${waiting.id}/${verb}/`);
    const roll = button("Roll the rest", waiting.held ? "" : "primary", post("roll"));
    this.#foot.replaceChildren(...(waiting.held ? [releaseButton()] : []), roll, button("Cancel the order", "quiet", post("cancel")));
  }
}
