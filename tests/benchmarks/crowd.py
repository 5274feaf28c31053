"""A move on a server with 2,000 sockets open on 400 tables, in turns with the same move on a server with six.

The rounds span a whole heartbeat. Then every table gives an order at once, and every socket must get its message.
"""

import asyncio
import resource
import time
from contextlib import AsyncExitStack
from statistics import median

import psutil

from tests.benchmarks.figures import Row, p95
from tests.benchmarks.maps import land
from tests.benchmarks.rigs import GUARD
from tests.benchmarks.tables import Table, on_the_march

ALONE = True
TABLES, PLAYERS = 400, 4
SECONDS = 16


async def measure(rig):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    async with rig.another() as crowded, rig.another() as quiet, AsyncExitStack() as stack:
        await crowded.serve()
        demos = crowded.many_demos(len(rig.rounds(TABLES)), "--map", land(crowded.folder, 3, 3))
        crowd = [await stack.enter_async_context(Table(crowded, demo)) for demo in demos]
        ours, theirs = [await stack.enter_async_context(on_the_march(each, 20, 20)) for each in (crowded, quiet)]
        for table in (ours, theirs):
            await table.listen_as_pages(players=5)
            for _ in range(5):
                await table.step_and_back()
        web = psutil.Process(crowded.web.popen.pid)
        memory = web.memory_info().rss
        for first in range(0, len(crowd), 4):
            await asyncio.gather(*(table.listen_as_pages(PLAYERS) for table in crowd[first : first + 4]))
        listeners = [listener for table in crowd for listener in table.listeners]
        async with asyncio.timeout(GUARD):
            while not all(listener.beats for listener in listeners):  # a socket's first beat is dearer than the rest
                await asyncio.sleep(0.5)
        memory = (web.memory_info().rss - memory) / len(listeners) / 1000
        rounds, end = [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            rounds.append((await ours.step_and_back(), await theirs.step_and_back()))
        lost = await lost_in_a_burst(crowd)
    among_many, alone = zip(*rounds, strict=True)
    yield {
        Row("A move among 2,000 sockets on 400 tables, against six", "x", 2, most=1.5): median(among_many)
        / median(alone),
        Row("… and then at p95", " ms"): p95(among_many),
        Row("Memory for each of those sockets", " KB", most=100): memory,
        Row("Messages lost when all 400 tables give an order", most=0): lost,
    }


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
