import { Feed } from "./feed.js";
import { boot, byId } from "./page.js";
import { showPicture } from "./picture.js";
/** @import {Message} from "./feed.js" */
/** @import {Panels} from "./panels.js" */
/** @import {PartyMap} from "./party-map.js" */

/**
 * Join the page to its feed: say when it is offline, and on its return fetch whatever failed meanwhile.
 * @param {PartyMap} map @param {Panels} panels @param {(message: Message) => void} receive
 */
export function follow(map, panels, receive) {
  const tellPicture = showPicture(map, boot.party.map);
  /** @param {Message} message */
  const hear = (message) => {
    tellPicture(message);
    const changedMaps = message.party?.id === boot.party.id && message.party.map !== boot.party.map;
    return changedMaps ? location.reload() : receive(message);
  };
  return new Feed(boot.urls.socket, boot.seq, hear, (online) => {
    document.body.dataset.feed = online ? "online" : "offline";
    byId("offline").hidden = online;
    if (!online) return;
    map.load();
    panels.catchUp();
  });
}
