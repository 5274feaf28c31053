// The editor of a campaign's own ruleset. It does not use htmx, where any answer to a request from a form ends the form's draft.
import "../../common/menus.js";
import { request } from "../../common/requests.js";

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** @type {HTMLFormElement} */
const form = byId("own");
/** @type {HTMLTextAreaElement} */
const text = byId("text");
/** @type {HTMLElement} */
const trial = byId("trial");
/** @type {HTMLElement} */
const numbers = byId("line-numbers");
let asked = 0;
/** The last text that can be had again without typing it. */
let untouched = text.defaultValue;

const faultyLines = () => [...trial.querySelectorAll("[data-line]")].map((button) => Number(button.getAttribute("data-line")));

function numberLines() {
  const faulty = trial.classList.contains("stale") ? [] : faultyLines();
  const lines = text.value.split("\n").flatMap((_, index) => {
    const number = String(index + 1);
    return [faulty.includes(index + 1) ? Object.assign(document.createElement("mark"), { textContent: number }) : number, "\n"];
  });
  numbers.replaceChildren();
  for (const line of lines) numbers.append(line);
  numbers.scrollTop = text.scrollTop;
}

/** @param {number} number */
function showLine(number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0), "backward");
  text.scrollTo(0, (number - 1) * parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 2);
}

/** Asks first if that would lose something typed. @param {string} value */
function replaceText(value) {
  const typed = text.value.trim() && ![untouched, value].includes(text.value);
  if (typed && !confirm("Replace what you have written, which is not saved?")) return false;
  text.value = untouched = value;
  text.scrollTo(0, 0);
  text.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

/** @param {Record<string, string | File>} [besides] */
async function tryIt(besides = {}) {
  const [body, mine] = [new FormData(form), ++asked];
  for (const [name, value] of Object.entries(besides)) body.append(name, value);
  trial.ariaBusy = "true";
  const answer = document.createElement("template");
  try {
    answer.innerHTML = await (await request(form.dataset.trial ?? "", { method: "POST", body })).text();
  } catch (error) {
    const textContent = /** @type {Error} */ (error).message;
    answer.content.append(Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent }));
  }
  trial.ariaBusy = "false";
  const uploaded = /** @type {HTMLTextAreaElement | null} */ (answer.content.getElementById("uploaded"));
  if (mine !== asked || (uploaded && !replaceText(uploaded.value))) return;
  trial.replaceChildren(answer.content);
  trial.classList.remove("stale");
  numberLines();
  if (besides.again) return /** @type {HTMLElement | null} */ (trial.querySelector("[data-again]"))?.focus();
  const [line] = faultyLines();
  if (line) showLine(line);
  else trial.focus({ preventScroll: true });
  trial.scrollIntoView();
}

text.addEventListener("scroll", () => (numbers.scrollTop = text.scrollTop));
text.addEventListener("input", () => {
  asked += 1;
  trial.classList.add("stale");
  trial.querySelector("[name=tried]")?.setAttribute("disabled", "");
  numberLines();
});
text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && tryIt());
byId("try").addEventListener("click", () => tryIt());
byId("choose-file").addEventListener("click", () => byId("upload").click());
byId("upload").addEventListener("change", (/** @type {any} */ { target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) tryIt({ file });
});
byId("starts").addEventListener("click", (/** @type {any} */ { target }) => {
  if (!target.dataset.start) return;
  byId("starts").close();
  replaceText(JSON.parse(byId("start-texts").textContent)[target.value][target.dataset.start]);
});
trial.addEventListener("click", ({ target }) => {
  const { line, again } = /** @type {HTMLElement} */ (target).dataset;
  if (line) showLine(Number(line));
  else if (again !== undefined) tryIt({ again: "true" });
});
numberLines();
