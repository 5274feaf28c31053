/** All that changes at the referee's table: the party, and whose view of it is shown. */
import { getJson } from "../common/requests.js";
import { boot, complain } from "./page.js";
/** @import {Party} from "../common/api.js" */

/** @typedef {Readonly<{party: Party, asPlayers: boolean}>} State */

export class TableStore {
  /** Replaced whole at each change, so that a slow answer can tell that it is stale. @type {State} */
  #state = { party: boot.party, asPlayers: false };
  /** Given the party as it truly is, or as its players know it. @type {(shown: Party) => void} */
  onShow = () => {};

  get party() {
    return this.#state.party;
  }

  get asPlayers() {
    return this.#state.asPlayers;
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#show().catch(complain);
  }

  /** What a step costs follows the map. Whether the party's costs were replaced. */
  async repriceSteps() {
    const { last_order: before } = this.party;
    /** @type {Party} */
    const party = await getJson(boot.urls.party);
    if (this.party.last_order !== before || party.last_order !== before) return false;
    this.#state = { ...this.#state, party };
    return true;
  }

  async #show() {
    const state = this.#state;
    const shown = state.asPlayers ? await getJson(boot.urls.party, { as: "player" }) : state.party;
    if (state === this.#state) this.onShow(shown);
  }
}
