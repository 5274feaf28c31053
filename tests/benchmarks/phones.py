"""A slow phone: Chromium at 390 x 844, two pixels to a point, with its processor slowed four times.

Touch events are sent 60 times a second, whether or not the page keeps up. A map is drawn in the frame that shows its
last new ground. To prove that, a screenshot taken then must match one taken when everything is at rest.
"""

import asyncio
from contextlib import asynccontextmanager

from tests.benchmarks.processors import until_quiet
from tests.benchmarks.screens import Screen
from tests.browser.screens import SCALE
from tests.fixtures.browsers import PHONE

SLOWER = 4
GROUND_ONLY = ".leaflet-tile-pane * { visibility: visible !important } body * { visibility: hidden !important }"


class SlowPhone(Screen):
    scripts = ("watch.js", "watch-map.js")

    async def slow_down(self, times):
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    async def open(self):
        """Milliseconds from the start of the navigation until the map was drawn."""
        await self.page.goto(self.url, wait_until="commit")
        return await self.ask("async () => await drawn() - performance.timeOrigin")

    async def check_that_all_is_drawn(self):
        last_paint = await self.ask("drawn()")
        await self.slow_down(1)  # slowing keeps a core busy
        await self.until_still()
        ground = await self.page.locator("#map").screenshot(style=GROUND_ONLY)
        await until_quiet()
        assert await self.page.locator("#map").screenshot(style=GROUND_ONLY) == ground, "The map was not yet drawn."
        assert await self.ask("drawn()") == last_paint, "The map was painted again."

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

    async def zoom_right_out(self):
        """Quick pinches until one changes nothing. Returns when the first began, and when the last useful one ended."""
        scale, gestures = None, []
        while scale != (scale := await self.ask(SCALE)):
            gestures.append(await self.touch(*pinch(120, 30), steps=10))
        return gestures[0]["began"], gestures[-2]["stopped"]


def pinch(start, end):
    return [(-start, -end), (start, end)]


@asynccontextmanager
async def slow_phone(browser, seat):
    """Close it before the turn ends, since slowing it keeps a core busy."""
    phone = await SlowPhone.new(browser, seat, PHONE)
    try:
        await until_quiet()
        await phone.slow_down(SLOWER)
        yield phone
    finally:
        await phone.close()
