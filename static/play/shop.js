/** The sums of forms/buy.html: days into a count, and the count into a bill. */
import { byId, on } from "./page.js";

/** @param {number} amount */
const cp = (amount) => `${amount.toLocaleString("en")} cp`;

on("input", ".shop", (shop, { target }) => {
  const [days, count] = /** @type {HTMLInputElement[]} */ ([byId("shop-days"), byId("shop-count")]);
  const { dataset } = /** @type {HTMLElement} */ (shop.querySelector(":checked"));
  const [price, daily, purse] = [dataset.price, dataset.daily, shop.dataset.coins].map(Number);
  if (target === count) days.value = daily && count.value ? String(Math.floor((10 * count.valueAsNumber) / daily) / 10) : "";
  else if (daily && days.value) count.value = String(Math.ceil(days.valueAsNumber * daily));
  const bill = price * (count.valueAsNumber || 0);
  byId("shop-bill").textContent = `That costs ${cp(bill)}, ${bill > purse ? `${cp(bill - purse)} more than the purse holds` : `and leaves ${cp(purse - bill)}`}.`;
});
