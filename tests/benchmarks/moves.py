"""A move, from its POST until the last of six sockets has its message: the referee's and five players'.

The demo's party marches south into uncharted ground, three moves a day, and nothing is undone. One table's sockets are
opened as the API's guide tells a bot to. Another's are opened with the addresses and cookies that real pages used,
which are then closed, so that no browser shares the processor.
"""

from tests.benchmarks.figures import Row, p95
from tests.benchmarks.processors import until_quiet
from tests.benchmarks.screens import LAPTOP, Screen, chromium
from tests.benchmarks.tables import QUIET_STEP, on_the_march

WARM_UP, ROUNDS, PLAYERS = 3, 20, 5
TO_BOTS = Row("A move, to the last of six bots' sockets", " ms", 1, ratio=0.5)
TO_PAGES = Row("A move, to the last of six pages' sockets", " ms", 1, ratio=0.5)
SLOW = Row("… at p95", " ms", 1, summary=p95)


async def measure(rig):
    async with on_the_march(rig) as bots, on_the_march(rig) as pages:
        await bots.listen_as_bots(PLAYERS)
        await listen_as_real_pages(pages)
        for table in (bots, pages) * WARM_UP:
            await time_a_move(table)
        yield {}
        for _ in rig.rounds(ROUNDS):
            yield {TO_BOTS: await time_a_move(bots)}
            taken = await time_a_move(pages)
            yield {TO_PAGES: taken, SLOW: taken}


async def listen_as_real_pages(table):
    referee, players = table.seat_the_referee(), await table.seat_players(PLAYERS)
    async with chromium() as browser:
        referees_url, players_url = [
            (await Screen.opened(browser, seat, LAPTOP)).socket_url for seat in (referee, players[0])
        ]
    for url, (_, cookies) in [(referees_url, referee), *((players_url, player) for player in players)]:
        await table.listen_as_a_page(url, cookies)


async def time_a_move(table):
    await table.next_step()
    await until_quiet()
    return await table.timed("move", direction="s", rolls=QUIET_STEP)
