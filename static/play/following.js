import { Feed } from "./feed.js";
import { boot, byId } from "./page.js";
import { showPicture } from "./picture.js";
/** @import {Message} from "./feed.js" */
/** @import {Panels} from "./panels.js" */
/** @import {PartyMap} from "./party-map.js" */

/**
 * Join the page to its feed: say when it is offline, and on its return fetch whatever failed meanwhile.
 * @param {PartyMap} map @param {Panels} panels @param {(message: Message) => void} receive @param {() => void} onOffline
 */
export function follow(map, panels, receive, onOffline = () => {}) {
  const tellPicture = showPicture(map, boot.party.map);
  /** @param {Message} message */
  const hear = (message) => {
    tellPicture(message);
    const changedMaps = message.party?.id === boot.party.id && message.party.map !== boot.party.map;
    return changedMaps ? location.reload() : receive(message);
  };
  return new Feed(boot.urls.socket, boot.seq, hear, (state) => {
    document.body.dataset.feed = state;
    for (const notice of ["offline", "shut-out"]) byId(notice).hidden = state !== notice;
    if (state !== "online") return onOffline();
    map.load();
    panels.catchUp();
  });
}
