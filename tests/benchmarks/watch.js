// Runs in each page before its own scripts. Times are milliseconds on a clock that all the pages share.
const now = () => performance.timeOrigin + performance.now();
const nextFrame = () => new Promise(requestAnimationFrame);

addEventListener("pointerup", (event) => (window.clicked = performance.timeOrigin + event.timeStamp), true);

// A message posted from a frame's callback is read when that frame has been laid out and painted.
async function painted() {
  await nextFrame();
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  await new Promise((resolve) => (port1.onmessage = resolve));
  return now();
}

function isShown([selector, words]) {
  const elements = [...document.querySelectorAll(selector)];
  return elements.some((element) => element.textContent.includes(words) && !element.closest("[hidden]"));
}

window.shown = (sights) =>
  new Promise((resolve, reject) => {
    if (sights.every(isShown)) reject(new Error(`The page already shows ${JSON.stringify(sights)}.`));
    new MutationObserver((_, observer) => {
      if (!sights.every(isShown)) return;
      observer.disconnect();
      resolve(painted());
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"] });
  });

// A move gets dice that bring no monster and no wrong turning. Playwright's routes would delay it, and stop the cache.
const plainFetch = fetch;
window.fetch = (url, options) => {
  if (options?.body?.includes?.(`"type":"move"`)) {
    options = { ...options, body: JSON.stringify({ ...JSON.parse(options.body), rolls: { navigation: [20], encounter: [1] } }) };
  }
  return plainFetch(url, options);
};
