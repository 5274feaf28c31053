/** A referee's pictures: adding them by choosing, dropping or pasting files, and taking them off or deleting them. */
import { getFragment, request, sendJson } from "../../common/requests.js";
import { boot, busy, on, tell } from "../page.js";
import "./showing.js";

const PLACE = ["map", "hex", "feature", "page"];

/** The part of the screen that an Add button takes files for. @param {Element} button */
const zoneOf = (button) => button.closest("article, section, dialog") ?? button;

/** The Add button for a file that arrives here: the innermost around it, or else that of the open key. @param {unknown} target */
function buttonFor(target) {
  const within = document.querySelector("dialog[open]") ?? document;
  const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-add-picture]"))]
    .filter((button) => button.offsetParent);
  const around = buttons.filter((button) => target instanceof Node && zoneOf(button).contains(target));
  const inner = (/** @type {Element} */ button) => zoneOf(button).matches("article");
  return around.find(inner) ?? around[0] ?? buttons.find((button) => !inner(button)) ?? buttons[0];
}

/** In the dialog if one is open, since that covers the map's notices. @param {string} sentence */
function refuse(sentence) {
  const refusal = document.querySelector("dialog[open] .refusal");
  if (refusal instanceof HTMLElement) Object.assign(refusal, { textContent: sentence, hidden: !sentence });
  else tell(sentence);
}

/** The feed refreshes the key, but a dialog is left alone. @param {HTMLElement} control @param {() => Promise<unknown>} work */
function change(control, work) {
  refuse("");
  const done = work().finally(async () => {
    document.dispatchEvent(new Event("pictures-changed"));
    if (!document.querySelector("dialog[open] #shelf")) return;
    const fresh = new DOMParser().parseFromString(await getFragment(`${boot.urls.panels}pictures/`), "text/html");
    document.getElementById("shelf")?.replaceWith(fresh.getElementById("shelf") ?? "");
  });
  busy(control, done.catch((error) => refuse(error.message)));
}

/** A file that is refused does not stop the rest. @param {HTMLElement} button @param {File[]} files */
function add(button, files) {
  change(button, async () => {
    /** @type {string[]} */
    const faults = [];
    for (const file of files) {
      const body = new FormData();
      for (const name of PLACE) body.set(name, button.getAttribute(`data-on-${name}`) ?? "");
      body.set("file", file);
      await request(boot.urls.handouts, { method: "POST", body }).catch((error) => faults.push(`${file.name}: ${error.message}`));
    }
    if (faults.length) throw new Error(faults.join(" "));
  });
}

/** @param {Element | undefined} button */
function lightUp(button) {
  const zone = button && zoneOf(button);
  document.querySelectorAll(".dropping").forEach((each) => each !== zone && each.classList.remove("dropping"));
  zone?.classList.add("dropping");
}

/** @param {DragEvent} event */
const bringsFiles = ({ dataTransfer, target }) =>
  dataTransfer?.types.includes("Files") && !(target instanceof HTMLInputElement && target.type === "file");

on("click", "[data-add-picture]", (button) => {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: "image/png, image/jpeg, image/webp",
  });
  input.addEventListener("change", () => add(button, [...(input.files ?? [])]));
  input.click();
});

document.addEventListener("dragover", (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  lightUp(buttonFor(event.target));
});
document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || lightUp(undefined));
document.addEventListener("drop", (event) => {
  lightUp(undefined);
  if (!bringsFiles(event)) return;
  // Or the browser would leave the table, to show the file.
  event.preventDefault();
  const button = buttonFor(event.target);
  if (button) add(button, [...(event.dataTransfer?.files ?? [])]);
  else refuse("Open a hex’s key or a page, and drop the picture on that.");
});

document.addEventListener("paste", (event) => {
  const { clipboardData, target } = event;
  // A word processor copies a picture of its text as well.
  const typing = target instanceof Element && target.matches("input, textarea") && clipboardData?.types.includes("text/plain");
  const files = [...(clipboardData?.files ?? [])];
  const button = buttonFor([...document.querySelectorAll(":hover")].at(-1) ?? target);
  if (typing || !files.length || !button) return;
  event.preventDefault();
  add(button, files);
});

on("click", "[data-take-off]", (button) =>
  change(button, async () => {
    await sendJson("PATCH", `${boot.urls.handouts}${button.dataset.takeOff}/`, { place: {} });
    tell("Taken off. The table still has it, under Show a picture.", "success");
  }));

on("click", "[data-delete-picture]", (button) => {
  if (!confirm(`${button.getAttribute("aria-label")} for good? It also leaves the journal of anyone who was shown it.`)) return;
  change(button, () => request(`${boot.urls.handouts}${button.dataset.deletePicture}/`, { method: "DELETE" }));
});
