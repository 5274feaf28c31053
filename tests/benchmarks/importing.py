"""Imports a hex key as a referee's program would: upload, read the preview, confirm, and fetch a block of the map.

The clock runs from the upload until that block arrives. Meanwhile a party in the same campaign changes its purse by a
coin, a tenth of a second after each answer. An order's usual time is the median of 25, just before. Memory is the
highest resident size, read at each order, of any one process of the server or the worker. A tiny import comes first.
"""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from statistics import median

import psutil

from rules.core.hexes import format_label
from tests.benchmarks.figures import Row
from tests.benchmarks.maps import map_file
from tests.benchmarks.processors import until_quiet
from tests.benchmarks.tables import Table

ROUNDS, USUAL_ORDERS = 2, 25
PAUSE = 0.1  # seconds between looks at the import, and between orders
IMPORT = Row("Importing 100,000 hexes", " s", 1, ratio=0.5)
MEMORY = Row("… its peak memory", " MB", summary=max, most=500)
ORDERS = Row("… orders given meanwhile", summary=sum)
SLOWEST = Row("… the slowest of them", " ms", summary=max)
USUAL = Row("… an order's usual time", " ms")
DELAY = Row("… the slowest, against its usual time", "x", 1, summary=max, most=2)
CHANCE = Row("… the same with no import", "x", 1, summary=max)


def large_size(rig):
    return (100, 100) if rig.brief else (400, 250)


async def measure(rig):
    async with Table(rig, await rig.demo()) as table:
        columns, rows = large_size(rig)
        file = map_file(rig.folder, columns, rows)
        await table.add_a_coin()
        await import_file(table, map_file(rig.folder, 5, 5), 25)
        yield {}
        for _ in rig.rounds(ROUNDS):
            calm = [await time_an_order(table) for _ in range(USUAL_ORDERS)]
            importing, waits, memory = asyncio.create_task(import_file(table, file, columns * rows)), [], 0
            while not importing.done():
                waits.append(await time_an_order(table))
                memory = max(memory, await asyncio.to_thread(most_memory, rig))
            map, seconds = await importing
            await until_indexed(table)
            rig.spare_large_map = table.demo, map
            usual = median(calm)
            samples = {IMPORT: seconds, MEMORY: memory, ORDERS: len(waits), SLOWEST: max(waits), USUAL: usual}
            yield samples | {DELAY: max(waits) / usual, CHANCE: max(calm) / usual}


async def time_an_order(table):
    await asyncio.sleep(PAUSE)
    start = time.perf_counter()
    await table.add_a_coin()
    return 1000 * (time.perf_counter() - start)


def most_memory(rig):
    sizes = []
    for process in rig.processes():
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 1e6)
    return max(sizes)


async def import_file(table, file, hexes):
    """Returns the new map's id, and the seconds taken."""
    start = time.perf_counter()
    map = await import_map(table, hexes, files={"file": (file.name, file.read_bytes())})
    return map, time.perf_counter() - start


async def import_map(table, hexes, **request):
    job = await table.call("POST", f"{table.campaign}imports/", **request)
    address = f"{table.campaign}imports/{job['id']}/"
    assert (await once(table, address, "ready"))["preview"]["hexes"] == hexes
    await table.call("POST", f"{address}confirm/", json={})
    map = (await once(table, address, "done"))["map"]
    assert (await table.get(f"{table.campaign}maps/{map}/hexes/", block="0,0"))["hexes"]
    return map


async def once(table, address, status):
    while (state := await table.get(address))["status"] != status:
        assert state["status"] != "failed", state
        await asyncio.sleep(PAUSE)
    return state


async def until_indexed(table):
    """A search brings the index up to date, if there is one. Left alone, that would happen in someone else's turn."""
    await table.client.get(f"{table.campaign}search/?q=tracks")
    await until_quiet()


@asynccontextmanager
async def on_a_large_map(rig):
    """A party in the middle of 100,000 hexes: those that `measure` imported last, if nobody has had them."""
    columns, rows = large_size(rig)
    await rig.serve()
    (demo, map), rig.spare_large_map = rig.spare_large_map or (await rig.demo(), None), None
    async with Table(rig, demo) as table:
        if not map:
            map, _ = await import_file(table, map_file(rig.folder, columns, rows), columns * rows)
            await until_indexed(table)
        await table.order("place", map=map, hex=format_label(columns // 2, rows // 2))
        yield table
