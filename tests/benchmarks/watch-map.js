// Runs after watch.js, in pages whose map is timed.
let [fetching, fingers, lastPaint] = [0, 0, null];

const uncounted = fetch;
window.fetch = async (...request) => {
  fetching++;
  try {
    const response = await uncounted(...request);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    fetching--;
  }
};
for (const type of ["touchstart", "touchend"]) {
  addEventListener(type, (event) => (fingers = event.touches.length), true);
}

// A layer sets aria-busy whenever it has painted a tile, and whenever one falls due.
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.matches(".leaflet-layer"))) lastPaint = painted();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });

const moving = () => fingers || document.querySelector(".leaflet-pan-anim, .leaflet-zoom-anim");
const mayChange = () => !lastPaint || fetching || moving() || document.querySelector(".leaflet-layer[aria-busy=true]");

// The frame that showed the last new ground. A request keeps the watch open, but counts only if it brings some.
window.drawn = async () => {
  for (let idle = 0; idle < 6; idle = mayChange() ? 0 : idle + 1) await nextFrame();
  return lastPaint;
};

window.nextGesture = async () => {
  await new Promise((resolve) => addEventListener("touchstart", resolve, { once: true, capture: true }));
  const times = [await nextFrame()];
  while (moving()) times.push(await nextFrame());
  const [began, stopped] = [times[0], times.at(-1)].map((time) => performance.timeOrigin + time);
  return { frames: times.slice(1).map((time, index) => time - times[index]), began, stopped };
};
