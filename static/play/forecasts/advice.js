/** What to buy, and the buying of it. */
import { freshKey, Refused } from "../../common/requests.js";
import { postOrder } from "../orders.js";
import { busy, counted, make } from "../page.js";
import { percent } from "./findings.js";
/** @import {Schemas} from "../../common/api.js" */

/** @typedef {Schemas["Purchase"]} Purchase */

const TONES = { enough: "success", buy: "warning", nothing_is_enough: "error" };

/** The Idempotency-Key of each purchase that has been sent and not answered. @type {WeakMap<Purchase, string>} */
const unanswered = new WeakMap();

/** @param {Schemas["Advice"]} advice @param {boolean} direct whether an order takes effect, or is a proposal @param {() => void} bought */
export function adviceFor({ verdict, text, purchases = [], price = 0, checked, obstacle }, direct, bought) {
  const box = make("div", `notice stack ${TONES[verdict]}`, make("p", "", text));
  if (!checked) return box;
  const proof = `${percent(checked.safe, checked.runs)} arrive with nobody short, nine in ten within ${
    counted(checked.safe_days ?? 0, "day")
  }`;
  const note = make("p", "", obstacle ?? "");
  box.append(make("p", "hint", `Played again with that load: ${proof}.`));
  if (!obstacle) {
    const buttons = direct ? [buyAll([...purchases], price, note, bought)] : purchases.map((each) => propose(each, purchases.length, note));
    box.append(make("div", "row", ...buttons));
  }
  box.append(note);
  return box;
}

/** As rules/core/words.py writes it. @param {number} copper */
function money(copper) {
  const coins = Object.entries({ gp: Math.floor(copper / 100), sp: Math.floor(copper / 10) % 10, cp: copper % 10 });
  return coins.filter(([, count]) => count).map(([coin, count]) => `${count.toLocaleString("en")} ${coin}`).join(" ") || "0 gp";
}

/** After a refusal, another press buys only what is left. @param {Purchase[]} left @param {number} price @param {HTMLElement} note @param {() => void} bought */
function buyAll(left, price, note, bought) {
  return button(`Buy for ${money(price)}`, note, async () => {
    for (; left.length; left.shift()) await buy(left[0], true);
    bought();
  });
}

/** A player's proposal takes the place of their last one of its type. @param {Purchase} purchase @param {number} among @param {HTMLElement} note */
function propose(purchase, among, note) {
  return button(`Propose buying ${purchase.text}`, note, async () => {
    await buy(purchase, false);
    note.textContent = `Proposed: ${purchase.text}. ${
      among > 1 ? "Let the referee decide before you propose another." : "The referee will decide."
    }`;
  });
}

/** @param {Purchase} purchase @param {boolean} wait */
async function buy(purchase, wait) {
  const { kind, quality, count } = purchase;
  const key = unanswered.get(purchase) ?? freshKey();
  unanswered.set(purchase, key);
  const { status, detail } = await postOrder({ type: "buy", kind, quality, count }, wait, key).catch((error) => {
    if (error instanceof Refused) unanswered.delete(purchase);
    throw error;
  });
  unanswered.delete(purchase);
  if (["refused", "failed"].includes(status)) throw new Error(detail);
}

/** @param {string} words @param {HTMLElement} note @param {() => Promise<void>} act */
function button(words, note, act) {
  const control = make("button", "primary", words);
  control.addEventListener("click", () => {
    if (!control.hasAttribute("aria-busy")) busy(control, act().catch((error) => (note.textContent = error.message)));
  });
  return control;
}
