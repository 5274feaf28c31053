/** The API, by the session's cookie. Every failure is an Error whose message is a sentence to show, and whose cause is any faults by field. */

/** The request may or may not have arrived. */
export class Unreachable extends Error {
  message = "The server cannot be reached. Check the connection and try again.";
}

/** The server has answered that it did nothing. */
export class Refused extends Error {
  code = "";
}

/** For the Idempotency-Key header. Plain http has no crypto.randomUUID. */
export const freshKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");

/** @param {string} url @param {RequestInit} [options] */
export async function request(url, options = {}) {
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers") ?? "{}"), ...options.headers };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Unreachable();
  });
  if (response.redirected) throw new Error("You have been signed out. Reload the page to sign in again.");
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const sentence = problem.detail ?? `The server answered ${response.status}. Try again, or reload the page.`;
  throw response.status < 500
    ? Object.assign(new Refused(sentence, { cause: problem.fields }), { code: problem.code })
    : new Error(sentence);
}

/** @param {string} url @param {Record<string, string | number>} query */
export function withQuery(url, query) {
  const address = new URL(url, location.href);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, String(value));
  return address.href;
}

/** @param {string} url @param {Record<string, string | number>} query */
export const getJson = async (url, query = {}) => (await request(withQuery(url, query))).json();

/** Every page of a list. @param {string} url @returns {Promise<any[]>} */
export async function getAll(url) {
  const results = [];
  for (let next = withQuery(url, { limit: 500 }); next;) {
    const page = await (await request(next)).json();
    results.push(...page.results);
    next = page.next;
  }
  return results;
}

/** @param {string} url @param {object} body @param {Record<string, string>} headers */
export const postJson = (url, body = {}, headers = {}) => sendJson("POST", url, body, headers);

/** @param {string} method @param {string} url @param {object} body @param {Record<string, string>} headers */
export async function sendJson(method, url, body, headers = {}) {
  const options = { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
  return (await request(url, options)).json();
}

/** @param {string} url */
export const getFragment = async (url, method = "GET") => (await request(url, { method })).text();
