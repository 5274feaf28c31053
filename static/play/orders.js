/**
 * Sends orders. Templates need no script of their own:
 *
 *   <button data-order="start_day">                    {"type": "start_day"}
 *   <button data-order="move" name="to" value="0402">  {"type": "move", "to": "0402"}
 *   <button data-order="end_day" data-with="JSON">     with those fields too
 *   <button data-form="buy/">                          opens that form in the dialog
 *   <button data-post="URL">                           posts there: approving
 */
import { lazy } from "../common/lazy.js";
import { freshKey, getJson, postJson, Refused, Unreachable, withQuery } from "../common/requests.js";
import { boot, busy, complain, on, orderOn, tell } from "./page.js";
/** @import {Draft} from "../common/drafts/draft.js" */
/** @import {Party} from "../common/api.js" */
/** @import {Order} from "./page.js" */
/** @import {FreshDice} from "./fresh-dice.js" */

const WAIT_SECONDS = 10;
const RETRY_MS = [500, 2000];
const FEED_LAG_MS = 2000;
const PROMPT_MS = 200;

/** Fetched when first wanted, which keeps the players' page light. */
const forms = lazy(() => import("./forms.js"));

export class Orders {
  /** The party as it stood when the order now on its way was given. @type {Party | null} */
  #awaited = null;
  #onNews = () => {};
  /** Whether `party` moves on with every order that is played, and `hear` is then called, as at the referee's table. */
  isFed = false;
  /** @type {(id: string) => void} */
  onProposed = () => {};
  /** Fields that an order has unless it says otherwise. @type {(order: Order) => object} */
  usually = () => ({});

  /**
   * @param {() => Party} party @param {(order: Order) => boolean} direct whether it takes effect, or is a proposal
   * @param {FreshDice} [freshDice] a referee's
   */
  constructor(party, direct, freshDice) {
    this.party = party;
    this.direct = direct;
    this.freshDice = freshDice;
    on("click", "button[data-order]:not(dialog *)", (button) => busy(button, this.send(orderOn(button)).catch(complain)));
    on("click", "button[data-post]", (button) => busy(button, this.#decide(button).catch(complain)));
    const send = (/** @type {Order} */ order, /** @type {Draft} */ draft) => this.send(order, undefined, draft);
    on("click", "button[data-form]", (button) => {
      busy(button, forms().then(({ openForm }) => openForm(button.dataset.form ?? "", send)).catch(complain));
    });
  }

  /**
   * Whether it went. A refusal is thrown.
   * @param {Order} order
   * @param {(waiting: boolean) => void} show called at once, and again when the feed has had its time to bring the outcome
   * @param {Draft} [draft] of the form that gives it
   */
  async send(order, show = () => {}, draft) {
    const party = this.party();
    // A second click before the first one shows could only be stale.
    if (this.#awaited === party) return false;
    this.#awaited = party;
    const release = () => {
      if (this.#awaited === party) this.#awaited = null;
      if (!this.#awaited) show(false);
    };
    show(true);
    tell("");
    try {
      const body = { after: party.last_order, ...this.usually(order), ...order, ...this.freshDice?.lend(order) };
      const answer = await (draft ? this.#postOnce(order, body, draft) : this.#post(body));
      report(answer, this.direct(order));
      if (["proposed", "waiting"].includes(answer.status)) this.onProposed(answer.id);
      if (answer.status === "done") setTimeout(release, FEED_LAG_MS);
      else release();
      return true;
    } catch (error) {
      release();
      throw error;
    }
  }

  /** @param {HTMLElement} button */
  async #decide({ dataset }) {
    const dice = "withDice" in dataset ? this.freshDice?.lend({ type: "approval" }) : {};
    report(await postJson(withQuery(dataset.post ?? "", { wait: WAIT_SECONDS }), dice));
  }

  /** A form that is sent again after a lost answer repeats its first request. @param {Order} order @param {Order} body @param {Draft} draft */
  async #postOnce(order, body, draft) {
    const asked = JSON.stringify(order);
    const earlier = draft.unanswered.find((each) => each.asked === asked);
    if (!earlier) draft.unanswered.push({ asked, body });
    draft.store();
    try {
      const answer = await this.#post(earlier?.body ?? body, draft.key);
      draft.renewKey();
      return answer;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // An order that the rules refuse has spent its key. One with a faulty field never got so far.
      if (!error.cause) draft.renewKey();
      if (error.code === "key_reused") {
        error.message = "Your first try did arrive, without these changes. See what it did before you send this too.";
      }
      throw error;
    }
  }

  /** The feed usually brings the outcome, which spares the server a request that waits for it. @param {Order} order */
  async #post(order, key = freshKey()) {
    if (!this.isFed) return postOrder(order, this.direct(order), key);
    const receipt = await postOrder(order, false, key);
    if (receipt.status !== "pending") return receipt;
    const isPlayed = () => this.party().last_order === receipt.id;
    if (!isPlayed()) await new Promise((resolve) => setTimeout(this.#onNews = () => resolve(null), PROMPT_MS));
    if (isPlayed()) return { ...receipt, status: "done" };
    return getJson(`${boot.urls.orders}${receipt.id}/`, { wait: WAIT_SECONDS }).catch(() => receipt);
  }

  hear() {
    this.#onNews();
  }
}

/** It is sent again if no answer comes, and its key makes that safe. @param {Order} order @param {boolean} wait for its outcome */
export async function postOrder(order, wait, key = freshKey()) {
  const url = withQuery(boot.urls.orders, { wait: wait ? WAIT_SECONDS : 0 });
  const headers = { "Idempotency-Key": key };
  for (const pause of RETRY_MS) {
    try {
      return await postJson(url, order, headers);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return postJson(url, order, headers);
}

/** @param {{status: string, detail?: string}} order @param {boolean} [direct] whether its button promised no proposal */
function report({ status, detail }, direct) {
  if (status === "proposed") tell(direct ? "Sent. Over to the referee." : "Proposed. The referee will decide.", "success");
  else if (status === "pending") tell("The order is saved, and will show as soon as the server gets to it.", "warning");
  else if (["refused", "failed"].includes(status)) throw new Error(detail);
}
