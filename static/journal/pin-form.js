/** The dialog for a pin, and choosing the hex that a pin moves to. */
import { byId, hexName, make } from "../play/page.js";
import { write } from "./dialog.js";
/** @import {Atlas} from "../maps/atlas/atlas.js" */
/** @import {Pin} from "../play/pins.js" */

/** @param {Atlas} atlas @param {string} url @param {string} tab @param {Partial<Pin> & {hex: string}} pin */
export function writePin(atlas, url, tab, pin, name = `${tab}:${pin.id ?? [pin.hex, pin.kind ?? "note"].join(":")}`) {
  const title = `${pin.kind === "rumour" ? "Rumour of" : "Pin on"} ${hexName(pin.hex)}`;
  write(url, tab, { name, title, old: pin, place: { hex: pin.hex } }, () => pickHex(atlas, pin.hex));
}

/** Borrows the map's next tap, so that it cannot move the party. @param {Atlas} atlas @param {string} from @returns {Promise<string | null>} */
function pickHex(atlas, from) {
  const { onTap } = atlas;
  const cancel = make("button", "small", "Cancel");
  const prompt = make("p", "notice warning picking-hex", `Choose a hex for the pin on ${hexName(from)}. `, cancel);
  const picking = new AbortController();
  byId("notices").before(prompt);
  byId("map").focus();
  atlas.cursor = from;
  return new Promise((resolve) => {
    /** @param {string | null} hex */
    const choose = (hex) => {
      atlas.onTap = onTap;
      picking.abort();
      prompt.remove();
      if (hex) atlas.onInspect(hex);
      resolve(hex);
    };
    atlas.onTap = choose;
    cancel.addEventListener("click", () => choose(null));
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Or the same press would close the dialog that comes back.
      event.preventDefault();
      choose(null);
    }, { signal: picking.signal });
  });
}
