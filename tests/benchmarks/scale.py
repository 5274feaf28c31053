"""Whether a move's time grows: on a small new campaign, on the largest map, and on day 3,000.

Each has a server of its own, and they take turns. A move is timed from its POST to the last of six sockets, and is
then undone. It is also set against a change of one coin, and a bare broadcast with no Hexcrawl in it.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.figures import Row, ratio_of_medians
from tests.benchmarks.importing import until_indexed
from tests.benchmarks.maps import land
from tests.benchmarks.tables import QUIET, Table

ROUNDS, WARM_UP = 60, 3
LATE_DAY = 3000
FLOOR = Row("A bare WebSocket broadcast to six", " ms", 1)
MOVE = Row("A move on 400 hexes, on day 1", " ms", 1, most=40)
AGAINST = [
    Row("… on 250,000 hexes, against that", "x", 2, summary=ratio_of_medians, most=1.2),
    Row("… on day 3,000, against that", "x", 2, summary=ratio_of_medians, most=1.2),
]
LEAST = Row("… against the least order, a change of one coin", "x", 2, summary=ratio_of_medians, most=2)
BROADCASTER = """
import asyncio
from websockets.asyncio.server import broadcast, serve

async def pass_on(socket):
    async for text in socket:
        broadcast(socket.server.connections, text)

async def main():
    async with serve(pass_on, "127.0.0.1", 0, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()

asyncio.run(main())
"""


async def measure(rig):
    yield {FLOOR: await floor()}
    async with AsyncExitStack() as stack:
        tables = []
        for size in (20, 100 if rig.brief else 500, 20):
            own = await stack.enter_async_context(rig.another())
            demo = await own.demo("--map", land(own.folder, size, size))
            tables.append(await stack.enter_async_context(Table(own, demo)))
        await grow_old(tables[-1], 200 if rig.brief else LATE_DAY)
        for table in tables:
            await table.start_day()
            await until_indexed(table)
            await table.listen_as_pages(players=5)
            for _ in range(WARM_UP):
                await table.step_and_back()
        yield {}
        for coins in rig.rounds(ROUNDS):
            move, *others = [await table.step_and_back() for table in tables]
            least = await tables[0].timed("adjust_party", coins=coins + 1)
            against = {row: (other, move) for row, other in zip(AGAINST, others, strict=True)}
            yield {MOVE: move, **against, LEAST: (move, least)}


async def grow_old(table, last_day):
    """Journeys from the town and back, with a long stay at its inn after each, until the log is that long."""
    await table.order("place", hex="0202")
    while (day := (await table.get(table.party))["day"]) < last_day - 1:
        if day < last_day - 100:
            await table.order("adjust_supply", kind="iron_rations", count=30)
            await table.order("travel", route=["0206", "0202"], rolls=QUIET)
            if (await table.get(table.party))["phase"] == "day":
                await table.order("end_day", rolls=QUIET)
        await table.order("place", hex="0202")  # the journey may have stopped short
        await table.order("stay", days=min(60, last_day - 1 - day), rolls=QUIET)


async def floor():
    server = await asyncio.create_subprocess_exec(sys.executable, "-c", BROADCASTER, stdout=asyncio.subprocess.PIPE)
    try:
        async with AsyncExitStack() as stack:
            url, times = f"ws://127.0.0.1:{int(await server.stdout.readline())}", []
            sockets = [await stack.enter_async_context(connect(url, proxy=None)) for _ in range(6)]
            for _ in range(ROUNDS):
                start = time.perf_counter()
                await sockets[0].send("x" * 3000)  # about as long as a move's message
                for socket in sockets:
                    await socket.recv()
                times.append(1000 * (time.perf_counter() - start))
            return median(times)
    finally:
        server.terminate()
        await server.wait()
