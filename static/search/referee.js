/** The referee's search box, and the page that a hit or a link lays open over the map. Play goes on beside it. */
import { request } from "../common/requests.js";
import { boot, byId, complain, on } from "../play/page.js";
import { watchBox } from "./box.js";

/** @param {() => void} refreshKey since making or renaming a page changes the links in it */
export function watchSearch(refreshKey) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const [list, reader, page] = ["search-results", "page-reader", "open-page"].map(byId);
  let latest = 0;

  /** @param {string} url */
  async function read(url) {
    const turn = ++latest;
    const html = await (await request(url, { headers: { "HX-Request": "true" } })).text();
    if (turn !== latest) return;
    reader.hidden = false;
    reader.focus();
    htmx.swap(page, html, { swapStyle: "innerHTML" });
    reader.scrollTop = 0;
  }

  function close() {
    reader.hidden = true;
    page.replaceChildren();
    byId("map").focus();
  }

  function clear() {
    input.value = "";
    list.replaceChildren();
  }

  watchBox(input, list, boot.urls.search, new URL(boot.urls.search, location.href).searchParams.get("map") ?? "");
  on("click", "#map, #search-results a", () => {
    clear();
    byId("map").focus();
  });
  on("click", "a[data-page]", (link, event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    read(link.getAttribute("href") ?? "").catch(complain);
  });
  on("click", "#close-page", close);
  reader.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  });
  reader.addEventListener("htmx:afterSwap", (event) => {
    if (/** @type {CustomEvent} */ (event).detail.requestConfig?.verb === "post") refreshKey();
  });
}
