/** forms/buy.html: days into counts, and back. */
import { fieldsIn } from "./fields.js";
import { on } from "./page.js";

on("input", "form.shop", (shop, { target }) => {
  for (const count of fieldsIn(shop)) {
    const days = document.getElementById(`days-${count.name}`);
    if (!(days instanceof HTMLInputElement)) continue;
    const daily = Number(days.dataset.daily);
    if (target === count) days.value = count.value && String(Math.floor((10 * count.valueAsNumber) / daily) / 10);
    if (target === days) count.value = days.value && String(Math.ceil(days.valueAsNumber * daily));
  }
});
