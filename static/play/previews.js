/** A form's `data-preview` names the fragment that says, by the server's own rules, what its order would do. */
import { getFragment, withQuery } from "../common/requests.js";
import { explain } from "./field-errors.js";
import { orderIn } from "./fields.js";
import { boot, on } from "./page.js";
import { Panel } from "./panels.js";

/** Servers and proxies refuse longer addresses. */
const LONGEST_ADDRESS = 8000;

on("opened", "form:has([data-preview])", (element) => {
  const form = /** @type {HTMLFormElement} */ (element);
  const foot = /** @type {HTMLElement} */ (form.querySelector("[data-preview]"));
  const preview = new Panel(foot, async () => {
    if (form.matches(":invalid")) return blank;
    const address = withQuery(`${boot.urls.panels}${foot.dataset.preview}/`, { order: JSON.stringify(orderIn(form, new Map())) });
    return address.length > LONGEST_ADDRESS ? blank : getFragment(address);
  });
  const blank = foot.innerHTML;
  foot.addEventListener("htmx:afterSwap", () => {
    const notice = /** @type {HTMLElement | null} */ (foot.querySelector("[data-faults]"));
    notice?.replaceChildren(explain(form, new Map(), JSON.parse(notice.dataset.faults ?? "")).text);
  });
  // After the listeners that fill in other fields, and after the dialog has opened.
  const refresh = () => setTimeout(() => preview.refresh());
  form.addEventListener("input", refresh);
  if (!blank) refresh();
});
