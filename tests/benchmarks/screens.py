"""Real pages in Chromium, which has no GPU and shares the cores with the server."""

import asyncio
import math
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from tests.benchmarks.processors import until_quiet
from tests.benchmarks.rigs import GUARD
from tests.browser.screens import SCALE, STILL, beside_token
from tests.fixtures.browsers import PHONE, launch

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
DRAG = 170  # pixels, which stay on a phone's screen
TOKEN = "document.querySelector('.token.party').getBoundingClientRect().toJSON()"


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser


class Screen:
    """One person's browser, with an empty cache. `seat` is their page's address and their cookies."""

    scripts = ("watch.js",)

    def __init__(self, page, devtools, url):
        self.page, self.devtools, self.url = page, devtools, url
        self.socket_url, self.bytes, self.requests = None, 0, 0
        page.on("websocket", lambda socket: setattr(self, "socket_url", socket.url))

    @classmethod
    async def new(cls, browser, seat, device):
        context, (url, cookies) = await browser.new_context(**device), seat
        context.set_default_timeout(1000 * GUARD)
        origin = "/".join(url.split("/")[:3])
        await context.add_cookies([{"name": name, "value": value, "url": origin} for name, value in cookies.items()])
        await context.add_init_script("\n".join(Path(__file__).with_name(name).read_text() for name in cls.scripts))
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page), url)

    @classmethod
    async def opened(cls, browser, seat, device):
        screen = await cls.new(browser, seat, device)
        await screen.page.goto(screen.url)
        await screen.until_online()
        await screen.until_still()
        return screen

    async def close(self):
        await self.page.context.close()

    async def ask(self, script, argument=None):
        return await asyncio.wait_for(self.page.evaluate(script, argument), GUARD)

    async def until_online(self):
        await self.page.wait_for_selector("body[data-feed=online] .token.party", state="attached")

    async def until_still(self):
        async with asyncio.timeout(GUARD):
            while not await self.ask(STILL):
                await asyncio.sleep(0.02)

    async def count_traffic(self):
        """From now on, counts requests, and the bytes of their answers with headers and of the socket's frames."""
        devtools = self.devtools
        devtools.on("Network.loadingFinished", lambda answer: self._received(answer["encodedDataLength"], requests=1))
        devtools.on(
            "Network.webSocketFrameReceived", lambda at: self._received(len(at["response"]["payloadData"].encode()))
        )
        await devtools.send("Network.enable")

    def _received(self, size, requests=0):
        self.bytes += size
        self.requests += requests * bool(size)  # an answer from the cache has no size

    async def point_at(self, label, party_hex):
        await self.until_still()
        return beside_token(await self.ask(TOKEN), await self.ask(SCALE), label, party_hex)

    async def bring_into_view(self, label, party_hex):
        """Drags the map until a hex is above its middle, where nothing covers it. Returns where it then is."""
        mouse, box = self.page.mouse, await self.page.locator("#map").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 3
        while math.dist(place := await self.point_at(label, party_hex), (x, y)) > DRAG / 3:
            share = min(1, DRAG / math.dist(place, (x, y)))
            await mouse.move(x, y)
            await mouse.down()
            await mouse.move(x + share * (x - place[0]), y + share * (y - place[1]), steps=2)
            await asyncio.sleep(0.1)  # or the map would glide on
            await mouse.up()
        return place

    async def watch_for(self, *sights):
        """Each sight is a selector and words to be seen there. `seen` then gives the first frame with all."""
        await self.ask("sights => void (window.seen = shown(sights))", sights)


class Screens:
    """The referee's laptop and four players' phones."""

    def __init__(self, referee, phones):
        self.referee, self.phones, self.all = referee, phones, [referee, *phones]

    async def open_journals(self):
        for phone in self.phones:
            await phone.page.get_by_role("tab", name="Journal").click()
            await phone.page.wait_for_selector("#panel-log .event")
        await self.until_at_rest()

    async def shut_journals(self):
        for phone in self.phones:
            await phone.page.get_by_role("button", name="Close the sheet").click()
        await self.until_at_rest()

    async def until_at_rest(self):
        await until_quiet()
        for screen in self.all:
            await screen.until_still()
        await until_quiet()

    async def aim(self, start, end):
        """Puts the referee's pointer on the next hex, and has the laptop watch for the move there."""
        await self.until_at_rest()
        await self.referee.page.mouse.move(*await self.referee.point_at(end, start))
        await self.referee.watch_for(("#panel-day .where", end), ("#panel-log", end))
        await until_quiet()

    async def click(self):
        """The times of the click, and of the frame that showed the move in the referee's panel and log."""
        await self.referee.page.mouse.down()
        await self.referee.page.mouse.up()
        return await self.referee.ask("async () => [clicked, await seen]")


@asynccontextmanager
async def five_screens(table):
    async with chromium() as browser:
        referee = await Screen.opened(browser, table.seat_the_referee(), LAPTOP)
        yield Screens(referee, [await Screen.opened(browser, seat, PHONE) for seat in await table.seat_players(4)])
