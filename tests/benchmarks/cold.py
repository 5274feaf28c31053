"""The demo's players' page on a slow phone that is signed in, but has an empty cache.

Its weight is every byte that it receives until it is at rest, headers and socket too. The server has served it before.
"""

from tests.benchmarks.figures import Row
from tests.benchmarks.phones import slow_phone
from tests.benchmarks.screens import chromium
from tests.benchmarks.tables import Table

ROUNDS = 5
DRAWN = Row("A cold phone: its map drawn", " ms", ratio=0.7)
WEIGHT = Row("… transferred", " KB", 1, summary=max, most=140)
REQUESTS = Row("… requests", summary=max)


async def measure(rig):
    async with Table(rig, await rig.demo()) as table, chromium() as browser:
        seat = table.sign_in(table.demo["player_path"])
        await open_cold(browser, seat)
        yield {}
        for _ in rig.rounds(ROUNDS):
            yield await open_cold(browser, seat)


async def open_cold(browser, seat):
    async with slow_phone(browser, seat) as phone:
        await phone.count_traffic()
        drawn = await phone.open()
        await phone.until_online()
        await phone.check_that_all_is_drawn()
        return {DRAWN: drawn, WEIGHT: phone.bytes / 1000, REQUESTS: phone.requests}
