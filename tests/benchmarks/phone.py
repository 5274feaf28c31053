"""The pages on a phone: Chromium at 390 x 844, two pixels to a point, with no GPU and its CPU slowed four times.

The players' page is opened three times, signed in but with an empty cache. Its weight is every byte received, headers
and socket too. It is drawn when the chart has come and no tile in view waits for paint; the median counts.

A map of 100,000 hexes is then dragged and pinched, at the table and on a players' chart: near, and as far out as each
goes. Touch events are sent 60 times a second, whether or not the page keeps up. A frame is the time from one animation
frame to the next while a finger is down or the map glides on. The map paints new ground when it stops, so the wait for
that is a figure of its own. Players fetch only what they look at, so their chart is revealed just far enough to fill
the screen at their farthest zoom.
"""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

import httpx
from playwright.async_api import async_playwright

from rules.core.hexes import format_label
from tests.benchmarks.figures import Figure, at_most, p95
from tests.benchmarks.maps import add_map_campaign
from tests.fixtures.browsers import PHONE, launch

COLUMNS, ROWS = 400, 250
SLOWER = 4
OPENINGS = 3
DRAGS = (-100 - 80j, 100 - 80j, 100 + 80j, -100 + 80j)

WATCH = """
let [fetching, fingers] = [0, 0];
const plainFetch = fetch;
window.fetch = async (...request) => {
  fetching++;
  try {
    const response = await plainFetch(...request);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    fetching--;
  }
};
for (const type of ["touchstart", "touchend"]) {
  addEventListener(type, (event) => (fingers = event.touches.length), true);
}
const nextFrame = () => new Promise(requestAnimationFrame);
const moving = () => fingers || document.querySelector(".leaflet-pan-anim, .leaflet-zoom-anim");
const busy = () => fetching || moving() || !document.querySelector(".leaflet-tile-loaded")
  || document.querySelector(".leaflet-layer[aria-busy=true]");

// When the first of several idle frames had been drawn.
window.rest = async () => {
  let since;
  for (let idle = 0; idle < 6; idle = busy() ? 0 : idle + 1) {
    await nextFrame();
    if (idle < 2) since = performance.now();
  }
  return since;
};
window.nextGesture = async () => {
  await new Promise((resolve) => addEventListener("touchstart", resolve, {once: true, capture: true}));
  const times = [await nextFrame()];
  while (moving()) times.push(await nextFrame());
  return {frames: times.slice(1).map((time, index) => time - times[index]), stopped: times.at(-1)};
};
window.drawn = rest();
"""
TOKEN = "document.querySelector('.token.party').getBoundingClientRect().toJSON()"
SCALE = "Number(document.getElementById('map').style.getPropertyValue('--scale'))"


def measure(installation):
    server = installation.serve()
    demo, large = server.demo(), add_map_campaign(server, COLUMNS, ROWS)
    chart_the_middle(server.url, large)
    yield from asyncio.run(browse(server.url, demo, large))


def chart_the_middle(url, demo):
    column, row = COLUMNS // 2, ROWS // 2
    centres = [format_label(column + across, row + down) for across in (-20, 20) for down in (-36, 0, 36)]
    orders = [{"type": "reveal", "hex": centre, "radius": 30, "known": "visited"} for centre in centres]
    address = f"{url}/api/v1/campaigns/{demo['campaign']}/parties/{demo['party']}/orders/?wait=30"
    with httpx.Client(headers={"Authorization": f"Bearer {demo['referee_token']}"}, timeout=60, trust_env=False) as api:
        for order in [{"type": "place", "hex": format_label(column, row)}, *orders]:
            answer = api.post(address, json=order).json()
            assert answer["status"] == "done", answer


async def browse(url, demo, large):
    async with async_playwright() as playwright, await launch(playwright) as browser:
        seat = await sign_in(browser, url + demo["player_path"])
        weights, times = zip(*[await open_cold(browser, *seat) for _ in range(OPENINGS)], strict=True)
        figures = [
            at_most("Players' page, cold: transferred", max(weights) / 1000, 140, " KB"),
            at_most("Players' page, cold: map drawn", median(times) / 1000, 1.2, " s", 2),
        ]
        for what, link in {"Referee's map of 100,000 hexes": "referee_path", "Players' chart": "player_path"}.items():
            seat = await sign_in(browser, url + large[link])
            figures += [figure async for figure in handle(browser, *seat, what)]
        return figures


async def sign_in(browser, link):
    """The page that a link leads to, and the cookies that open it."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(link)
        await page.wait_for_selector("#map")
        return page.url, await context.storage_state()


@asynccontextmanager
async def slow_phone(browser, cookies):
    async with await browser.new_context(**PHONE, storage_state=cookies) as context:
        await context.add_init_script(WATCH)
        page = await context.new_page()
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        yield Phone(page, devtools)


class Phone:
    def __init__(self, page, devtools):
        self.page = page
        self.devtools = devtools

    async def ask(self, script):
        return await asyncio.wait_for(self.page.evaluate(script), 180)

    async def open(self, url):
        """Milliseconds until the map was drawn."""
        await self.page.goto(url, wait_until="commit")
        return await self.ask("drawn")

    async def touch(self, *fingers, steps=30):
        """Each finger goes between two points, which are complex numbers measured from the map's middle."""
        box = await self.ask("document.getElementById('map').getBoundingClientRect().toJSON()")
        middle = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await self.ask("void (window.gesture = nextGesture())")
        async with asyncio.TaskGroup() as sending:
            for step, kind in enumerate(["touchStart", *["touchMove"] * steps, "touchEnd"]):
                places = [middle + start + (end - start) * step / steps for start, end in fingers if step <= steps]
                event = {"type": kind, "touchPoints": [{"x": place.real, "y": place.imag} for place in places]}
                sending.create_task(self.devtools.send("Input.dispatchTouchEvent", event))
                await asyncio.sleep(1 / 60)
        return await self.ask("gesture")


async def open_cold(browser, url, cookies):
    """Bytes received, and milliseconds until the map was drawn."""
    async with slow_phone(browser, cookies) as phone:
        sizes, devtools = [], phone.devtools
        devtools.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
        devtools.on("Network.webSocketFrameReceived", lambda frame: sizes.append(len(frame["response"]["payloadData"])))
        await devtools.send("Network.enable")
        drawn = await phone.open(url)
        await phone.page.wait_for_selector("body[data-feed=online] .name", state="attached")
        return sum(sizes), drawn


async def handle(browser, url, cookies, what):
    async with slow_phone(browser, cookies) as phone:
        yield seconds(f"{what}: opened and drawn", await phone.open(url))
        for figure in await move_about(phone, f"{what}, near"):
            yield figure
        yield seconds(f"{what}: pinched right out, fetched and drawn", await zoom_out(phone))
        for figure in await move_about(phone, f"{what}, far out"):
            yield figure


async def move_about(phone, what):
    """Four drags, a pinch in and a pinch out."""
    frames, waits = [], []
    for fingers in [*([(-end, end)] for end in DRAGS), pinch(50, 100), pinch(100, 50)]:
        changing = SCALE if len(fingers) == 2 else TOKEN
        before = await phone.ask(changing)
        gesture = await phone.touch(*fingers)
        frames += gesture["frames"]
        waits.append(await phone.ask("rest()") - gesture["stopped"])
        assert await phone.ask(changing) != before, f"The gesture {fingers} left the map at {before}."
    return [
        at_most(f"{what}: a frame, median", median(frames), 17, " ms"),
        at_most(f"{what}: a frame, p95", p95(frames), 33, " ms"),
        seconds(f"{what}: drawn after a gesture, median", median(waits)),
    ]


async def zoom_out(phone):
    """Milliseconds from the end of the quick pinches that take the map to its limit, until it is all drawn."""
    scale = None
    while scale != (scale := await phone.ask(SCALE)):
        gesture = await phone.touch(*pinch(120, 30), steps=10)
    return await phone.ask("rest()") - gesture["stopped"]


def pinch(start, end):
    return [(-start, -end), (start, end)]


def seconds(what, milliseconds):
    return Figure(what, f"{milliseconds / 1000:.2f} s")
