/** Unsaved drafts, in the browser's storage. Each belongs to one account, and is deleted when another signs in. */

const { user } = document.body.dataset;
const OURS = `draft:${user}:`;

/** Storage may be full or forbidden, and a form must work all the same. @template T @param {() => T} use */
function tryTo(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export const readDraft = (name) => tryTo(() => JSON.parse(localStorage[OURS + name]));

/** With no draft, it is deleted. @param {string} name @param {object} [draft] */
export function storeDraft(name, draft) {
  tryTo(() => (draft ? localStorage.setItem(OURS + name, JSON.stringify({ ...draft, name })) : localStorage.removeItem(OURS + name)));
}

/** Remember for this tab which draft's form is open, or that none is. @param {string} kind @param {string} name */
export const markOpen = (kind, name = "") => tryTo(() => sessionStorage.setItem(OURS + kind, name));

/** The draft whose form was open when this tab last left a page. @param {string} kind */
export const leftOpen = (kind) => readDraft(tryTo(() => sessionStorage[OURS + kind]));

/** @param {(name: string, draft: {key: string}) => boolean} unwanted */
function purge(unwanted) {
  tryTo(() => {
    for (const [name, text] of Object.entries(localStorage)) {
      if (name.startsWith("draft:") && unwanted(name, JSON.parse(text))) localStorage.removeItem(name);
    }
  });
}

function tidy() {
  // The answer to a plain form is a new page, so the server names the draft that it saved in a cookie.
  const saved = document.cookie.match(/\bsaved_draft=([\w-]+)/)?.[1];
  // When a session has only expired, its drafts wait for the same person to sign in again.
  purge((name, { key }) => key === saved || Boolean(user && !name.startsWith(OURS)));
}

tidy();
addEventListener("pageshow", tidy);
// A guest is asked first, and may stay.
document.addEventListener("submit", ({ target }) => /** @type {Element} */ (target).matches("[data-signs-out]") && purge(() => true));
