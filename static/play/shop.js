/** forms/buy.html: days into counts here, and counts into a bill by the server's own rules. */
import { fieldsIn, orderIn } from "./fields.js";
import { boot, byId, on } from "./page.js";
import { Panel } from "./panels.js";
import { getFragment, withQuery } from "./requests.js";

/** @type {Panel | null} */
let bill = null;

on("opened", "form.shop", (shop) => {
  const order = () => orderIn(/** @type {HTMLFormElement} */ (shop), new Map());
  bill = new Panel(byId("shop-bill"), () => getFragment(withQuery(`${boot.urls.panels}bill/`, order())));
});

on("input", "form.shop", (shop, { target }) => {
  for (const count of fieldsIn(shop)) {
    const days = document.getElementById(`days-${count.name}`);
    if (!(days instanceof HTMLInputElement)) continue;
    const daily = Number(days.dataset.daily);
    if (target === count) days.value = count.value && String(Math.floor((10 * count.valueAsNumber) / daily) / 10);
    if (target === days) count.value = days.value && String(Math.ceil(days.valueAsNumber * daily));
  }
  bill?.refresh();
});
