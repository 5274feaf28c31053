"""A move on a server with 2,000 sockets open on 400 tables, in turns with the same move on a server with six.

The rounds span a whole heartbeat. Then every table gives an order at once, and every socket must get its message.
"""

import asyncio
import resource
import time
from contextlib import AsyncExitStack
from statistics import median

import psutil

from tests.benchmarks.figures import Figure, at_most, p95
from tests.benchmarks.tables import GUARD, Table, another, land, playing

TABLES, PLAYERS = 400, 4
SECONDS = 16


def measure(installation):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with another(installation) as other:
        yield from asyncio.run(compare(installation.serve(), other.serve()))


async def compare(crowded, quiet):
    web = psutil.Process(crowded.web.popen.pid)
    scrap = land(crowded.installation.folder, 3)
    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(Table(crowded, crowded.demo("--map", scrap))) for _ in range(TABLES)]
        ours, theirs = [await stack.enter_async_context(await playing(server)) for server in (crowded, quiet)]
        memory = web.memory_info().rss
        for first in range(0, TABLES, 4):
            await asyncio.gather(*(table.seat(PLAYERS) for table in crowd[first : first + 4]))
        listeners = [listener for table in crowd for listener in table.listeners]
        async with asyncio.timeout(2 * GUARD):
            while not all(listener.beats for listener in listeners):  # a socket's first beat is dearer than the rest
                await asyncio.sleep(0.5)
        memory = (web.memory_info().rss - memory) / len(listeners) / 1000
        rounds, end = [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            rounds.append((await ours.move(), await theirs.move()))
        lost = await lost_in_a_burst(crowd)
    among_many, alone = zip(*rounds, strict=True)
    return [
        at_most("… with 2,000 sockets open on 400 tables", median(among_many) / median(alone), 1.5, "x", 2),
        Figure("… and then at p95", f"{p95(among_many):.0f} ms"),
        at_most("Memory for each of those sockets", memory, 100, " KB"),
        Figure("Messages lost when all 400 tables give an order", str(lost), "none", not lost),
    ]


async def lost_in_a_burst(tables):
    at_once = asyncio.Semaphore(16)

    async def give(table):
        async with at_once:
            await table.order("adjust_party", wait=0, coins=1)

    await asyncio.gather(*map(give, tables))
    listeners, end = [listener for table in tables for listener in table.listeners], time.monotonic() + GUARD
    while time.monotonic() < end and any(listener.arrivals.empty() for listener in listeners):
        await asyncio.sleep(0.1)
    return sum(listener.gaps + (listener.arrivals.qsize() != 1) for listener in listeners)
