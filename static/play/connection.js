import { replaceTerrains } from "../maps/atlas/scenes.js";
import { showAsks } from "./asks/loader.js";
import { Feed } from "./feed.js";
import { boot, byId } from "./page.js";
import { panelSocket } from "./panel-socket.js";
import { showPicture } from "./picture.js";
/** @import {Message} from "../common/api.js" */
/** @import {Answer} from "./panel-socket.js" */
/** @import {Panels} from "./panels.js" */
/** @import {PartyMap} from "./party-map.js" */

const NOTICES = ["offline", "shut-out", "removed"];
const ASK_AGAIN_MS = 2000;

/** @param {string} shown */
const showNotice = (shown) => NOTICES.forEach((notice) => (byId(notice).hidden = notice !== shown));

/** A seat that has moved is followed to its new party. One that is gone, or signed out, is told so. */
export async function findSeat() {
  const answer = await fetch(boot.urls.parties).catch(() => null);
  if (answer?.ok) location.replace(boot.urls.seat);
  else if (answer && [401, 403, 404].includes(answer.status)) showNotice(answer.status === 404 ? "removed" : "shut-out");
  else setTimeout(findSeat, ASK_AGAIN_MS);
}

/**
 * Join the page to its feed: say when it is offline, and on its return fetch whatever failed meanwhile.
 * @param {PartyMap} map @param {Panels} panels @param {(message: Message) => void} receive @param {() => void} onOffline
 */
export function follow(map, panels, receive, onOffline = () => {}) {
  const tellPicture = showPicture(map, boot.party.map);
  /** @param {Message | Answer} message */
  const hear = (message) => {
    if (message.type === "panels") return panelSocket.hear(message);
    tellPicture(message);
    if (message.type === "asks") showAsks(message);
    if (message.type === "terrains") {
      replaceTerrains(boot.terrains, message.terrains);
      map.atlas.repaint();
    }
    const changedMaps = "party" in message && message.party.id === boot.party.id && message.party.map !== boot.party.map;
    return changedMaps ? location.reload() : receive(message);
  };
  if (boot.asks) showAsks(boot.asks);
  const feed = new Feed(boot.urls.socket, boot.seq, hear, (state) => {
    document.body.dataset.feed = state;
    if (state !== "online") panelSocket.settle();
    if (state === "shut-out") findSeat();
    else showNotice(state);
    if (state !== "online") return onOffline();
    map.atlas.load();
    panels.catchUp();
  });
  panelSocket.send = (text) => feed.send(text);
  feed.onAccessGone = () => feed.shutOut();
}
