/** Scripts that are fetched only when first wanted, by which time the connection may be gone. */
import { request, Unreachable } from "./requests.js";

const RETRY_MS = 2000;
const BETWEEN_RELOADS_MS = 60_000;

/**
 * A browser may remember a failed import until the page is reloaded. So none is tried unless the server answers,
 * and one that fails even so, twice, reloads the page.
 * @template T @param {() => Promise<T>} load @returns {() => Promise<T>}
 */
export function lazy(load) {
  /** @type {Promise<T> | null} */
  let loading = null;
  let failed = false;
  const attempt = async () => {
    await request(import.meta.url, { method: "HEAD", cache: "no-store" });
    return load().catch((error) => {
      if (!(error instanceof TypeError)) throw error;
      if (failed && Date.now() - (sessionStorage.reloaded ?? 0) > BETWEEN_RELOADS_MS) {
        sessionStorage.reloaded = Date.now();
        location.reload();
      }
      failed = true;
      throw new Unreachable();
    });
  };
  return () => (loading ??= attempt().catch((error) => {
    loading = null;
    throw error;
  }));
}

/** For what no press of a button would ask for again. @template T @param {() => Promise<T>} load */
export async function whenReachable(load) {
  for (const loaded = lazy(load);; await new Promise((resolve) => setTimeout(resolve, RETRY_MS))) {
    try {
      return await loaded();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
    }
  }
}
