"""What `hexcrawl serve` costs a laptop.

A start is timed from the command until the sign-in page has been fetched: once with an empty data folder, which is
given its tables and static files, and once more with the same folder. Python's bytecode is compiled beforehand, as pip
leaves it. The second server then serves a table: a referee and four players open their pages and sockets, and the party
makes ten moves. Its resident memory is read after that, and its share of one core while the table sits idle.
"""

import asyncio
import time

import httpx
import psutil

from tests.benchmarks.figures import at_most
from tests.benchmarks.tables import Table, another
from tests.faults.tables import submit

WAYS = ("embedded",)
IDLE_SECONDS = 30  # two heartbeats


def measure(installation):
    with another(installation) as rehearsal:
        rehearsal.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        rehearsal.serve()
    server, first = timed_start(installation)
    server.web.stop()
    server, later = timed_start(installation)
    yield at_most("First start", first, 3, " s", 1)
    yield at_most("Later start", later, 3, " s", 1)
    memory, share = asyncio.run(serve_a_table(server))
    yield at_most("Memory after serving a table", memory / 1e6, 150, " MB")
    yield at_most("CPU while a table is idle", 100 * share, 1, "%", 2)


def timed_start(installation):
    with httpx.Client(trust_env=False, timeout=60) as browser:
        start = time.perf_counter()
        server = installation.serve()
        browser.get(f"{server.url}/sign-in/").raise_for_status()
        return server, time.perf_counter() - start


async def serve_a_table(server):
    process, demo, other = psutil.Process(server.web.popen.pid), server.demo(), server.demo()
    for link in ("referee_path", "player_path"):  # of another campaign, since a link works once
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:
            page = submit(browser, other[link]).headers["Location"]
            browser.get(page, follow_redirects=True).raise_for_status()
    async with Table(server, demo) as table:
        await table.start_day()
        await table.seat(players=4)
        for _ in range(10):
            await table.move()
        memory = process.memory_info().rss
        while not all(listener.beats for listener in table.listeners):  # the first is dearer than the rest
            await asyncio.sleep(1)
        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(IDLE_SECONDS)
        return memory, (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS
