/**
 * Sends orders. Templates need no script of their own:
 *
 *   <button data-order="start_day">                    {"type": "start_day"}
 *   <button data-order="move" name="to" value="0402">  {"type": "move", "to": "0402"}
 *   <form data-order="buy">                            its fields, and its pressed button's
 *   <button data-post="URL">                           posts there: approving and declining
 *
 * Number inputs give numbers, and a checkbox with no value true or false. `data-json` parses a field's value.
 * A name like `rolls.weather[]` nests at its dots, and `[]` collects a list. Empty fields are left out.
 */
import { boot, complain, on, tell } from "./page.js";
import { postJson, Unreachable, withQuery } from "./requests.js";
/** @import {Party} from "./page.js" */

/** @typedef {{type: string} & Record<string, unknown>} Order */

const WAIT_SECONDS = 10;
const RETRY_MS = [500, 2000];
const FEED_LAG_MS = 2000;

/** Plain http has no crypto.randomUUID. */
const freshKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (field.value === "" || (["checkbox", "radio"].includes(field.type) && !field.checked)) return undefined;
  if ("json" in field.dataset) return JSON.parse(field.value);
  return ["number", "range"].includes(field.type) ? field.valueAsNumber : field.value;
}

/** @param {string} type @param {Element[]} controls @returns {Order} */
export function orderFrom(type, controls) {
  const order = { type };
  for (const field of /** @type {HTMLInputElement[]} */ (controls)) {
    if (!field.name || field.matches(":disabled")) continue;
    const values = field instanceof HTMLSelectElement && field.multiple
      ? [...field.selectedOptions].map((option) => option.value) : [valueOf(field)].filter((value) => value !== undefined);
    if (!values.length) continue;
    const path = field.name.replace(/\[\]$/, "").split(".");
    const last = path.pop() ?? "";
    const holder = path.reduce((outer, name) => (outer[name] ??= {}), /** @type {Record<string, any>} */ (order));
    holder[last] = field.name.endsWith("[]") ? [...(holder[last] ?? []), ...values] : values[0];
  }
  return order;
}

export class Orders {
  /** The party as it stood when the order now on its way was given. @type {Party | null} */
  #awaited = null;

  /** @param {() => Party} party @param {() => boolean} direct whether orders take effect, or are proposals */
  constructor(party, direct) {
    this.party = party;
    this.direct = direct;
    on("click", "button[data-order]", (button, event) => {
      event.preventDefault();
      busy(button, this.send(orderFrom(button.dataset.order ?? "", [button])));
    });
    on("submit", "form[data-order]", (form, event) => {
      event.preventDefault();
      const { submitter } = /** @type {SubmitEvent} */ (event);
      const fields = [...form.querySelectorAll("input, select, textarea"), ...(submitter ? [submitter] : [])];
      busy(submitter ?? form, this.send(orderFrom(form.dataset.order ?? "", fields)));
      if (form.popover) form.hidePopover();
    });
    on("click", "button[data-post]", (button) => {
      busy(button, postJson(withQuery(button.dataset.post ?? "", { wait: WAIT_SECONDS })).then(reportTrouble, complain));
    });
  }

  /** @param {Order} order */
  async send(order) {
    const party = this.party();
    // A second click before the first one shows could only be stale.
    if (this.#awaited === party) return;
    this.#awaited = party;
    const release = () => this.#awaited === party && (this.#awaited = null);
    tell("");
    try {
      const answer = await this.#post({ ...order, after: party.last_order });
      if (answer.status === "proposed") tell("Proposed. The referee will decide.", "success");
      reportTrouble(answer);
      if (answer.status === "done") setTimeout(release, FEED_LAG_MS);
      else release();
    } catch (error) {
      complain(error);
      release();
    }
  }

  /** @param {Order} order */
  async #post(order) {
    const url = withQuery(boot.urls.orders, this.direct() ? { wait: WAIT_SECONDS } : {});
    const headers = { "Idempotency-Key": freshKey() };
    for (const wait of RETRY_MS) {
      try {
        return await postJson(url, order, headers);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    return postJson(url, order, headers);
  }
}

/** @param {{status: string, code?: string, detail?: string}} order */
function reportTrouble({ status, code, detail }) {
  if (status === "pending") tell("The order is saved, and will show as soon as the server gets to it.", "warning");
  else if (detail && code !== "declined" && ["refused", "failed"].includes(status)) tell(detail);
}

/** @param {HTMLElement} control @param {Promise<unknown>} work */
function busy(control, work) {
  control.setAttribute("aria-busy", "true");
  work.finally(() => control.removeAttribute("aria-busy"));
}
