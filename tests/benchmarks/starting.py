"""A restart, and the memory of the serving process.

A start is timed from the command until the sign-in page has been fetched, and then until an order has been played.
With PostgreSQL and Redis, which keep running, the worker starts at the same moment. The last server to start then
serves the referee's page and four phones through nine moves, and its resident memory is read.
"""

import time

import psutil

from tests.benchmarks.figures import Row
from tests.benchmarks.screens import five_screens
from tests.benchmarks.tables import on_the_march

ROUNDS, MOVES = 9, 9
FIRST = Row("A first start, with no data", " s", 2)
RESTART = Row("A restart, until a page is served", " s", 2, ratio=0.7)
PLAYING = Row("… until an order is played", " s", 2)
MEMORY = Row("Memory of the serving process, after a table has played", " MB", ratio=1)


async def measure(rig):
    yield {FIRST: await rig.start()}  # no benchmark runs before this one
    async with on_the_march(rig) as table:
        for _ in rig.rounds(ROUNDS):
            await rig.stop()
            seconds = await rig.start()
            served = time.perf_counter()
            await table.add_a_coin()
            yield {RESTART: seconds, PLAYING: seconds + time.perf_counter() - served}
        async with five_screens(table) as screens:
            await screens.open_journals()
            await table.march(MOVES)
            await screens.until_at_rest()
            yield {MEMORY: psutil.Process(rig.web.popen.pid).memory_info().rss / 1e6}
