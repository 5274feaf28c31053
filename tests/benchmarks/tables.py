"""A table as the server meets it: a referee's HTTP connection, and open sockets that note when each message comes."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import connect

from rules.core.hexes import format_label
from tests.benchmarks.maps import land
from tests.benchmarks.rigs import GUARD
from tests.faults.tables import submit

QUIET = {"weather": [7] * 60, "navigation": [20] * 60, "encounter": [1] * 200}
QUIET_STEP = {"navigation": [20], "encounter": [1]}
QUIET_MORNING = {"weather": [7], "navigation": [20]}
COLUMN, FIRST_ROW = 10, 10
MOVES_A_DAY, DAYS_BETWEEN_RESTS = 3, 5
PACK = {"iron_rations": 12, "fodder": 8}


class Listener:
    def __init__(self, socket, seq):
        self.seq, self.arrivals, self.gaps, self.beats = seq, asyncio.Queue(), 0, 0
        self.listening = asyncio.create_task(self.listen(socket))

    async def listen(self, socket):
        async for text in socket:
            now = time.perf_counter()
            message = json.loads(text)
            if message.get("type") == "heartbeat":
                self.beats += 1
                await socket.send("here")  # as the pages do
            elif seq := message.get("seq"):
                self.gaps += seq != self.seq + 1
                self.seq = seq
                self.arrivals.put_nowait(now)


class Table(AsyncExitStack):
    def __init__(self, rig, demo):
        super().__init__()
        self.rig, self.demo = rig, demo
        self.campaign = f"{rig.url}/api/v1/campaigns/{demo['campaign']}/"
        self.party = f"{self.campaign}parties/{demo['party']}/"
        self.client = httpx.AsyncClient(
            headers=self.token("referee"),
            timeout=GUARD,
            limits=httpx.Limits(keepalive_expiry=2),  # by default, both ends would give a connection up at 5 s
            trust_env=False,
            verify=False,
        )
        self.push_async_callback(self.client.aclose)
        self.listeners, self.coins, self.steps = [], 0, 0

    def token(self, role):
        return {"Authorization": f"Bearer {self.demo[f'{role}_token']}"}

    async def call(self, method, url, **request):
        answer = await self.client.request(method, url, **request)
        assert answer.is_success, answer.text
        return answer.json()

    async def get(self, url, **query):
        return await self.call("GET", url, params=query)

    async def order(self, type, wait=30, **fields):
        receipt = await self.call("POST", f"{self.party}orders/?wait={wait}", json={"type": type, **fields})
        assert receipt["status"] == "done" or (receipt["status"] == "pending" and not wait), receipt
        return receipt

    async def add_a_coin(self):
        """The least order there is, since one that changed nothing would be refused."""
        self.coins += 1
        await self.order("adjust_party", coins=self.coins)

    async def start_day(self):
        await self.order("place", hex=format_label(COLUMN, FIRST_ROW))
        await self.order("start_day", rolls=QUIET_MORNING)

    async def next_step(self):
        """Readies the party for one more step south, with a night's camp when it is due. Returns both ends of it."""
        days, steps_today = divmod(self.steps, MOVES_A_DAY)
        if days and not steps_today:
            await self.pass_the_night()
            if days % DAYS_BETWEEN_RESTS == 0:
                await self.order("rest")
                await self.pass_the_night()
        self.steps += 1
        return [format_label(COLUMN, FIRST_ROW + steps) for steps in (self.steps - 1, self.steps)]

    async def pass_the_night(self):
        await self.order("end_day", rolls=QUIET)
        restocking = [{"type": "adjust_supply", "kind": kind, "count": count} for kind, count in PACK.items()]
        for order in [*restocking, {"type": "adjust_party", "water": (await self.get(self.party))["containers"]}]:
            receipt = await self.call("POST", f"{self.party}orders/?wait=30", json=order)
            assert receipt["status"] == "done" or receipt["code"] == "no_change", receipt
        await self.order("start_day", rolls=QUIET_MORNING)

    async def march(self, steps):
        for _ in range(steps):
            await self.next_step()
            await self.order("move", direction="s", rolls=QUIET_STEP)

    def sign_in(self, path, **fields):
        """Follows a link as a browser would. Returns the page that it leads to, and the cookies that open it."""
        with httpx.Client(base_url=self.rig.url, trust_env=False, verify=False, timeout=GUARD) as browser:
            page = submit(browser, path, **fields).headers["Location"]
            return self.rig.url + page, dict(browser.cookies)

    def seat_the_referee(self):
        return self.sign_in(self.demo["referee_path"])

    async def seat_players(self, count):
        """Each joins by the party's invitation, and has a seat of their own."""
        invitation = await self.call("POST", f"{self.campaign}invitations/", json={"party": self.demo["party"]})
        return [self.sign_in(urlsplit(invitation["url"]).path, name=f"Player {number}") for number in range(count)]

    async def listen(self, url, headers):
        opening = connect(url, additional_headers=headers, proxy=None, ping_interval=None, max_size=None)
        socket = await self.enter_async_context(opening)
        while "latest" not in (frame := json.loads(await socket.recv())):
            pass
        self.listeners.append(Listener(socket, frame["latest"]))
        self.callback(self.listeners[-1].listening.cancel)

    async def listen_as_bots(self, players):
        for path, role in [(self.campaign, "referee"), *[(self.party, "player")] * players]:
            await self.listen(feed_of(path), self.token(role))

    async def listen_as_a_page(self, url, cookies):
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        await self.listen(url, {"Cookie": cookie, "Origin": self.rig.url})

    async def listen_as_pages(self, players):
        """With no browser to ask: the referee's socket, and the players' by one cookie, all shown as present."""
        _, cookies = await asyncio.to_thread(self.sign_in, self.demo["player_path"])
        await self.listen(f"{feed_of(self.campaign)}&compact=1&presence", self.token("referee"))
        for _ in range(players):
            await self.listen_as_a_page(f"{feed_of(self.party)}&compact=1", cookies)

    async def timed(self, type, **fields):
        """Milliseconds from the POST until the last socket has its message."""
        for listener in self.listeners:
            while not listener.arrivals.empty():
                listener.arrivals.get_nowait()
        start = time.perf_counter()
        await self.order(type, wait=0, **fields)
        async with asyncio.timeout(GUARD):
            return 1000 * (max([await listener.arrivals.get() for listener in self.listeners]) - start)

    async def step_and_back(self):
        """Times a step into uncharted ground, and takes it back so that the next is the same work."""
        taken = await self.timed("move", direction="n", rolls=QUIET_STEP)
        await asyncio.sleep(0.02)  # nobody clicks faster, and the worker ends its task meanwhile
        await self.timed("undo")
        await asyncio.sleep(0.02)
        return taken


def feed_of(address):
    """The socket, from its next message on."""
    return address.replace("http", "ws", 1).replace("/api/", "/ws/") + f"feed/?after={10**9}"


@asynccontextmanager
async def on_the_march(rig, columns=20, rows=200):
    """The demo's party in a new campaign, with its first day begun."""
    async with Table(rig, await rig.demo("--map", land(rig.folder, columns, rows))) as table:
        await table.start_day()
        yield table
