"""The server's share of one core while a table sits idle, with six sockets open, over two heartbeats."""

import asyncio

from tests.benchmarks.figures import Row
from tests.benchmarks.tables import on_the_march

WAYS = ("embedded",)
SECONDS = 30
SHARE = Row("Processor while a table is idle", "%", 1, most=1)


async def measure(rig):
    async with rig.another() as own, on_the_march(own, 20, 20) as table:
        await table.listen_as_pages(players=5)
        await table.march(3)
        while not all(listener.beats for listener in table.listeners):  # the first is dearer than the rest
            await asyncio.sleep(1)
        before = sum(own.processor_time())
        await asyncio.sleep(SECONDS)
        yield {SHARE: (sum(own.processor_time()) - before) / SECONDS / 10}
