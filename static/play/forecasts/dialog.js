/** The forecast of a route: asks for it, and follows its progress in a dialog. Closing that early cancels it. */
import { postJson, request } from "../../common/requests.js";
import { loadStyles } from "../../common/styles.js";
import { boot, hexName, make } from "../page.js";
import { adviceFor } from "./advice.js";
import { assumptionsOf, findingsOf } from "./findings.js";
/** @import {Party, Schemas} from "../../common/api.js" */
/** @import {Outlook} from "./findings.js" */

/** @typedef {Schemas["ForecastNow"]} Forecast */

const POLL_MS = 250;

/** @type {Record<string, string>} */
const STAGES = {
  waiting: "Waiting for its turn…",
  playing: "Playing the route…",
  shopping: "Trying what to buy…",
  checking: "Playing it all again with the purchase and its weight…",
};

const styled = loadStyles(new URL("forecast.css", import.meta.url));

/** @param {string} to @param {() => Party} party */
export async function openForecast(to, party) {
  await styled;
  if (!document.querySelector("dialog.forecast")) new ForecastDialog(to, party).ask();
}

class ForecastDialog {
  basis = make("p", "hint");
  findings = make("div", "stack findings");
  stage = make("span", "hint");
  bar = Object.assign(document.createElement("progress"), { max: 100 });
  progress = make("label", "progress", this.stage, this.bar);
  advice = make("div", "");
  assumptions = make("div", "");
  close = make("button", "quiet");
  /** How many runs the findings on show are from. */
  drawn = 0;

  /** @param {string} to @param {() => Party} party */
  constructor(to, party) {
    this.to = to;
    this.party = party;
    const title = Object.assign(make("h2", "", `Forecast to ${hexName(to)}`), { id: "forecast-title" });
    const header = make("header", "", make("div", "", title, this.basis), this.close);
    const body = make("div", "stack", header, this.findings, make("div", "verdict", this.progress, this.advice), this.assumptions);
    this.dialog = /** @type {HTMLDialogElement} */ (make("dialog", "forecast", body));
    this.dialog.setAttribute("aria-labelledby", title.id);
    this.advice.setAttribute("role", "status");
    this.close.addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener("close", () => this.dialog.remove());
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  async ask() {
    for (const part of [this.findings, this.advice, this.assumptions]) part.replaceChildren();
    this.drawn = 0;
    this.setWorking(true);
    try {
      /** @type {Forecast} */
      let forecast = await postJson(boot.urls.forecasts, { to: this.to });
      while (this.dialog.open && this.show(forecast)) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        if (this.dialog.open) forecast = await latest(forecast);
      }
      if (forecast.status !== "done") await request(addressOf(forecast), { method: "DELETE" });
    } catch (error) {
      this.fail(/** @type {Error} */ (error).message);
    }
  }

  /** @param {boolean} working */
  setWorking(working) {
    this.progress.hidden = !working;
    say(this.close, working ? "Cancel" : "Close");
  }

  /** Whether there is more to come. @param {Forecast} forecast */
  show({ runs, true_map: trueMap, status, stage, progress, estimate, outlook, detail }) {
    if (status === "failed") throw new Error(detail);
    const [found, all] = [outlook ?? estimate, runs.toLocaleString("en")];
    say(this.basis, `${all} runs, on ${trueMap ? "the true map" : "the party’s chart"}`);
    say(this.stage, estimate ? `Still sharpening: ${estimate.tally.runs.toLocaleString("en")} of ${all} runs…` : STAGES[stage] ?? "");
    this.findings.classList.toggle("rough", !outlook);
    if (stage === "waiting") this.bar.removeAttribute("value");
    else this.bar.value = progress;
    this.setWorking(status !== "done");
    if (found && found.tally.runs !== this.drawn) this.draw(found, trueMap);
    if (outlook?.advice) this.advice.append(adviceFor(outlook.advice, trueMap || this.party().direct_orders, () => this.ask()));
    return status !== "done";
  }

  /** @param {Outlook} found @param {boolean} trueMap */
  draw(found, trueMap) {
    if (!this.drawn) this.assumptions.append(assumptionsOf(found, !trueMap));
    this.drawn = found.tally.runs;
    this.findings.replaceChildren(...findingsOf(found, this.party().water_days !== null));
  }

  /** @param {string} sentence */
  fail(sentence) {
    const again = make("button", "", "Try again");
    again.addEventListener("click", () => this.ask());
    this.setWorking(false);
    if (this.findings.classList.contains("rough")) this.findings.replaceChildren();
    this.advice.replaceChildren(make("div", "notice error stack", make("p", "", sentence), make("div", "row", again)));
  }
}

/** Setting the same words again would lay the dialog out again. @param {HTMLElement} element @param {string} words */
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** @param {Forecast} forecast */
const addressOf = (forecast) => `${boot.urls.forecasts}${forecast.id}/`;

/** A forecast outlives a lost connection, and a server that is away. @param {Forecast} forecast @returns {Promise<Forecast>} */
async function latest(forecast) {
  const response = await fetch(addressOf(forecast)).catch(() => null);
  if (!response || response.status >= 500) return forecast;
  if (response.status === 404) throw new Error("This forecast was cancelled, or you have asked for another since.");
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail);
  return body;
}
