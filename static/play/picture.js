/** The map's picture, whose scripts load only if there is one that this page may see. */
import { boot, byId, complain } from "./page.js";
/** @import {PictureLayer} from "../pictures/layer.js" */
/** @import {Message} from "./feed.js" */
/** @import {PartyMap} from "./party-map.js" */

/** @param {PartyMap} map @returns {(message: Message) => void} to be told of each message */
export function showPicture(map) {
  /** @type {Promise<PictureLayer> | undefined} */
  let layer;
  const refresh = () => {
    layer ??= import("../pictures/layer.js").then((module) => new module.PictureLayer(map.atlas, map.painter, byId("show-picture"), boot.urls));
    layer.then((picture) => picture.refresh()).catch(complain);
  };
  if (boot.picture) refresh();
  return (message) => {
    if (message.type === "picture" && message.map === map.party.map) refresh();
    else if (message.party) layer?.then((picture) => picture.checkPieces());
  };
}
