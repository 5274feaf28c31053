/** Saves a note or a pin once, however many answers are lost, and never over words that its writer has not seen. */
import { getAll, getJson, postJson, Refused, sendJson } from "../common/requests.js";
/** @import {Draft} from "../common/drafts/draft.js" */

/** @typedef {{text: string} & Record<string, unknown>} Fields */

/** @param {unknown} error @param {string} code */
const isRefusal = (error, code) => error instanceof Refused && error.code === code;

/** @param {string} url of the collection @param {object} place @param {Fields} fields @param {Draft} draft @returns {Promise<unknown>} */
export async function create(url, place, fields, draft) {
  const body = { ...place, ...fields };
  draft.unanswered.push(body);
  draft.store();
  try {
    return await postJson(url, body, { "Idempotency-Key": draft.key });
  } catch (error) {
    if (error instanceof Refused) draft.unanswered.pop();
    if (!isRefusal(error, "key_reused")) throw error;
  }
  const first = await findFirst(url, draft);
  try {
    if (first) return await sendJson("PATCH", `${url}${first.id}/`, fields);
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error;
  }
  draft.renewKey();
  return create(url, place, fields, draft);
}

/** An earlier try arrived. Its key is spent, so repeating it makes nothing, and gives its answer. @param {string} url @param {Draft} draft */
async function findFirst(url, { key, unanswered }) {
  for (const body of unanswered) {
    try {
      return await postJson(url, body, { "Idempotency-Key": key });
    } catch (error) {
      if (!isRefusal(error, "key_reused")) throw error;
    }
  }
  // It went to the party that its writer has since left, and may have been carried to this one.
  return (await getAll(url)).reverse().find(({ hex, text }) => unanswered.some((body) => body.hex === hex && body.text.trim() === text));
}

/**
 * Sends only what differs from `seen`. If somebody else has changed the words, it is refused once, and `seen` takes theirs.
 * @param {string} url @param {Record<string, unknown>} seen @param {Record<string, unknown>} fields
 */
export async function change(url, seen, fields) {
  const changes = Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== seen[name]));
  const { text } = await getJson(url);
  if ("text" in changes && text !== seen.text && text !== String(changes.text).trim()) {
    seen.text = text;
    throw new Error(`This has just been changed to “${text}”. Save again to replace it.`);
  }
  return sendJson("PATCH", url, changes);
}
