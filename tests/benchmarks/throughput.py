"""Fifty tables, each giving its next order as soon as its socket has the last; and one table beside a forecast.

The clients, the server, its workers and the database all share this machine's cores. A worker has one process a queue.
"""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.figures import Row
from tests.benchmarks.maps import land
from tests.benchmarks.tables import QUIET_STEP, Table, on_the_march

ALONE = True
TABLES, SECONDS = 50, 10
STEP_AND_BACK = ({"type": "move", "direction": "n", "rolls": QUIET_STEP}, {"type": "undo"})


async def measure(rig):
    async with rig.another() as own, AsyncExitStack() as stack:
        own.worker_flags = ("--concurrency", 1)
        ours = await stack.enter_async_context(on_the_march(own, 20, 20))
        await ours.listen_as_pages(players=5)
        usual = median([await ours.step_and_back() for _ in range(30)])
        times = await moves_beside_a_forecast(ours)
        yield {
            Row("A move while a 10,000-run forecast plays", " ms"): median(times),
            Row("… the slowest of those", " ms"): max(times),
            Row("… a move just before", " ms"): usual,
        }
        demos = own.many_demos(len(rig.rounds(TABLES)), "--map", land(own.folder, 20, 20))
        tables = [await stack.enter_async_context(Table(own, demo)) for demo in demos]
        for table in tables:
            await table.start_day()
            await table.listen_as_pages(players=0)
        yield {Row("Orders a second from 50 tables, one worker"): await pace(tables)}
        if own.worker:
            second = own.installation.start("worker", *own.worker_flags)
            await asyncio.to_thread(second.wait_for, "orders queue")
            yield {}
            yield {Row("… two workers"): await pace(tables)}


async def pace(tables):
    async def keep_playing(table):
        played = 0
        while time.monotonic() < start + SECONDS:
            for order in STEP_AND_BACK:
                await table.timed(**order)
                played += 1
        return played

    start = time.monotonic()
    return sum(await asyncio.gather(*map(keep_playing, tables))) / (time.monotonic() - start)


async def moves_beside_a_forecast(table):
    asked = await table.client.post(f"{table.party}forecasts/", json={"to": "2020", "runs": 10_000})
    url, times = f"{table.party}forecasts/{asked.raise_for_status().json()['id']}/", []
    while (await table.client.get(url)).json()["status"] == "pending":
        await asyncio.sleep(0.1)
    while len(times) < 30 and (await table.client.get(url)).json()["status"] not in ("done", "failed"):
        times.append(await table.step_and_back())
    await table.client.post(f"{table.party}forecasts/", json={"to": "1011", "runs": 1})  # which ends the long one
    return times
