/** The skirmish on either screen: who is chosen, and what a tap on the board means. */
import { getFragment, getJson, withQuery } from "../../common/requests.js";
import { loadStyles } from "../../common/styles.js";
import { boot, byId, complain, make, on, tell } from "../page.js";
import { Panel } from "../panels.js";
import { Board } from "./board.js";
import { closeChoices, describeMove, offer } from "./choices.js";
import { Tools } from "./tools.js";
/** @import {Orders} from "../orders.js" */
/** @import {Order} from "../page.js" */
/** @import {Party} from "../../common/api.js" */
/** @import {Skirmish} from "./board.js" */
/** @import {Move} from "./choices.js" */

/** @typedef {{moves: Move[], refusal: string | null}} Reach */

/** @type {Reach} */
const NOWHERE = { moves: [], refusal: null };
const QUEUE_MS = 50;

export class SkirmishScreen {
  /** @type {Skirmish | null} */
  skirmish = null;
  /** @type {string | null} */
  selected = null;
  referee = false;
  #reach = Promise.resolve(NOWHERE);
  #carded = "";

  /** @param {Orders | null} orders none for a read-only seat */
  static async load(orders) {
    const styled = loadStyles(new URL("skirmish.css", import.meta.url));
    const [html] = await Promise.all([getFragment(`${boot.urls.panels}board/`), styled]);
    const frame = Object.assign(make("section", "skirmish"), { id: "skirmish", innerHTML: html, ariaLabel: "Skirmish" });
    byId("map").after(frame);
    document.querySelector(".present > #panel-day")?.after(byId("creature-card"));
    return new SkirmishScreen(orders);
  }

  /** @param {Orders | null} orders */
  constructor(orders) {
    this.orders = orders;
    this.board = new Board();
    this.tools = new Tools(this.board, (order) => this.#queue(order), () => this.#draw());
    this.card = new Panel(
      byId("creature-card"),
      () => getFragment(withQuery(`${boot.urls.panels}creature/`, { creature: this.selected ?? "" })),
    );
    this.board.atlas.onTap = (label) => this.#tap(label);
    this.board.atlas.onInspect = (label) => this.#point(label);
    on("click", "[data-choose]", ({ dataset }) => this.#select(dataset.choose ?? null));
    on("submit", "#wound", (form, event) => {
      event.preventDefault();
      const type = /** @type {SubmitEvent} */ (event).submitter?.getAttribute("value") ?? "harm_creature";
      this.orders?.send({ type, creature: this.selected, hp: form.querySelector("input")?.value })
        .catch((error) => complain(error.cause?.hp ? `Hit points: ${error.cause.hp[0]}.` : error));
    });
    on("opened", "[data-order=add_creature]", () => {
      const hex = this.board.atlas.cursor ?? "";
      const free = this.board.relief.cells.has(hex) && !this.skirmish?.creatures.some((creature) => creature.hex === hex);
      byId("new-creature-hex").setAttribute("value", free ? hex : "");
    });
    on("keydown", "#skirmish", (_, event) => {
      if (/** @type {KeyboardEvent} */ (event).key === "Escape") this.tools.take("move");
    });
  }

  /** @param {Party} party */
  show({ skirmish, true_steps: truth }) {
    const [before, wasReferee] = [this.skirmish, this.referee];
    [this.skirmish, this.referee] = [skirmish, Boolean(truth)];
    document.body.classList.toggle("skirmishing", Boolean(skirmish));
    if (!skirmish || (this.referee === wasReferee && JSON.stringify(before) === JSON.stringify(skirmish))) return;
    if (!before || this.referee !== wasReferee) this.tools.tool = "move";
    const turned = before?.turn !== skirmish.turn || before?.round !== skirmish.round;
    // One that is revealed may have been renumbered.
    const hidden = (/** @type {object} */ creature) => "hidden" in creature && creature.hidden;
    const lurker = before?.creatures.find((each) => hidden(each) && each.name === this.selected);
    const there = skirmish.creatures.filter(({ hex, height }) => hex === lurker?.hex && height === lurker.height);
    const revealed = !there.some(hidden) && there.find(({ side }) => side === lurker?.side);
    if (revealed) this.selected = revealed.name;
    const stays = skirmish.creatures.some(({ name }) => name === this.selected);
    if (!stays || (turned && skirmish.turn)) this.selected = skirmish.turn;
    this.tools.take(this.tools.tool);
    if (turned) this.#select(this.selected);
  }

  get #creature() {
    return this.skirmish?.creatures.find(({ name }) => name === this.selected);
  }

  /** @param {string | null} name */
  #select(name) {
    if (name !== this.selected) {
      this.selected = name;
      this.#draw();
    }
    this.board.atlas.cursor = this.#creature?.hex ?? "0101";
    this.board.marks.outline("selected", []);
    this.board.bringIntoView(this.board.atlas.cursor);
  }

  #draw() {
    if (!this.skirmish) return;
    closeChoices();
    this.board.show(this.skirmish, this.selected);
    // Only when it has changed, so that another's move does not wipe what is being typed.
    const carded = JSON.stringify([this.#creature, this.skirmish.turn, this.skirmish.switches]);
    if (carded !== this.#carded) this.card.refresh();
    this.#carded = carded;
    const reach = (this.#reach = this.#fetchReach());
    this.board.showReach([]);
    reach.then(({ moves }) => reach === this.#reach && this.board.showReach(moves.filter(({ hex }) => hex !== this.#creature?.hex)));
  }

  /** @returns {Promise<Reach>} */
  async #fetchReach() {
    const creature = this.#creature;
    if (!creature || this.tools.tool !== "move") return NOWHERE;
    try {
      return await getJson(boot.urls.reach, { creature: creature.name, ...(this.referee ? {} : { as: "player" }) });
    } catch (error) {
      if (this.#creature === creature) complain(error);
      return NOWHERE;
    }
  }

  /** @param {string} label */
  async #point(label) {
    const reach = await this.#reach;
    const moves = reach.moves.filter(({ hex }) => hex === label);
    this.board.point(label, moves.slice(0, 1).map(describeMove));
    return { ...reach, moves };
  }

  /** @param {string} label */
  async #tap(label) {
    if (this.tools.painting) return this.tools.dab(label);
    closeChoices();
    const { moves, refusal } = await this.#point(label);
    const others = this.skirmish?.creatures.filter(({ hex, name }) => hex === label && name !== this.selected) ?? [];
    const open = this.orders && !refusal ? moves : [];
    if (!open.length && others.length === 1) this.#select(others[0].name);
    else if (!others.length && this.tools.tool === "place") this.#place(label);
    else if (!others.length && this.referee && open.length === 1 && !open[0].fall) this.#go(open[0]);
    else if (open.length || others.length) this.#ask(label, others.map(({ name }) => name), open);
    else if (moves.length && refusal && this.orders) tell(refusal, "warning");
  }

  /** @param {string} label @param {string[]} names of those who could be chosen instead @param {Move[]} moves */
  #ask(label, names, moves) {
    const { atlas } = this.board;
    const rising = moves.sort((a, b) => a.height - b.height);
    offer(moves.length ? `${this.selected} to ${label}` : label, [
      ...names.map((name) => ({ text: `Choose ${name}`, tone: "", act: () => this.#select(name) })),
      ...rising.map((move) => ({ text: describeMove(move), tone: move.fall?.dice ? "danger" : "", act: () => this.#go(move) })),
    ], atlas.locate(label).lat < atlas.leaflet.getCenter().lat);
  }

  /** @param {string} hex */
  #place(hex) {
    if (this.#creature && this.#creature.hex !== hex) this.#give({ type: "edit_creature", creature: this.selected, changes: { hex } });
  }

  /** @param {Move} move */
  #go({ path }) {
    this.#give({ creature: this.selected, ...(path.length ? { type: "step", path } : { type: "jump" }) });
  }

  /** @param {Order} order */
  #give(order) {
    this.orders?.send(order).catch(complain);
  }

  /** A stroke waits for the one before it, and holds whatever has happened meanwhile. @param {Order} order */
  async #queue(order) {
    try {
      while (this.orders && !(await this.orders.send({ ...order, after: null }))) {
        await new Promise((resolve) => setTimeout(resolve, QUEUE_MS));
      }
    } catch (error) {
      complain(error);
    }
  }
}
