"""The bytes that an order sends and stores: a move, and a change of one coin in the demo's party and in one of 500.

Sent is what the referee's page and four phones receive until all are at rest: socket frames, and HTTP answers with
their headers. The phones' journals are shut. The first order of each kind is not counted.

Stored is the database's growth, indexes and all, over many orders that are not undone. It is compacted before each
reading, and counted in whole pages, so a small figure may be a tenth out. The moves go into uncharted ground and are
all on one day, by the referee's override, so that no other order is among them.
"""

import sqlite3
from contextlib import closing
from functools import partial
from statistics import median

import psycopg

from tests.benchmarks.figures import Row
from tests.benchmarks.processors import until_quiet
from tests.benchmarks.screens import five_screens
from tests.benchmarks.tables import QUIET_STEP, Table, on_the_march

WATCHED, ORDERS, MEMBERS = 3, 60, 500
MOVE_SENT = Row("Sent to five screens: for a move", " B", ratio=0.33)
COIN_SENT = Row("… sent for one coin, in the demo's party", " B")
HOST_SENT = Row("… sent for one coin, with 500 members", " B")
SENT_GROWTH = Row("… sent, 500 members against the demo's party", "x", 1, most=1.2)
MOVE_STORED = Row("Stored: for a move", " B", ratio=0.33)
COIN_STORED = Row("… stored for one coin, in the demo's party", " B")
HOST_STORED = Row("… stored for one coin, with 500 members", " B")
STORED_GROWTH = Row("… stored, 500 members against the demo's party", "x", 1, most=1.2)
PAGE = Row(f"A page of that party's feed, after {ORDERS} such orders", " MB", 2)


async def measure(rig):
    async with on_the_march(rig) as table, five_screens(table) as screens:
        for screen in screens.all:
            await screen.count_traffic()
        await table.march(1)
        for _ in range(WATCHED):
            await screens.aim(*await table.next_step())
            yield {MOVE_SENT: await sent(screens, screens.click)}
        coin_sent = await sent_for_a_coin(table, screens)
        present = len((await table.get(table.party))["members"])
        await table.order("add_members", members=[{"name": f"Porter {number}"} for number in range(present, MEMBERS)])
        host_sent = await sent_for_a_coin(table, screens)
    yield {COIN_SENT: coin_sent, HOST_SENT: host_sent, SENT_GROWTH: host_sent / coin_sent}

    async with on_the_march(rig) as small, Table(rig, table.demo) as host:
        move = partial(small.order, "move", direction="s", override=True, rolls=QUIET_STEP)
        yield {MOVE_STORED: await stored(rig, move)}
        host.coins, seq = table.coins, (await host.get(host.party, **{"as": "player"}))["seq"]
        coin_stored, host_stored = await stored(rig, small.add_a_coin), await stored(rig, host.add_a_coin)
        page = await host.client.get(f"{host.party}feed/?after={seq}", headers=host.token("player"))
        assert page.json()["results"], page.text
        samples = {COIN_STORED: coin_stored, HOST_STORED: host_stored, STORED_GROWTH: host_stored / coin_stored}
        yield samples | {PAGE: len(page.content) / 1e6}


async def sent(screens, act):
    await screens.until_at_rest()
    before = sum(screen.bytes for screen in screens.all)
    await act()
    await screens.until_at_rest()
    return sum(screen.bytes for screen in screens.all) - before


async def sent_for_a_coin(table, screens):
    await table.add_a_coin()
    return median([await sent(screens, table.add_a_coin) for _ in range(WATCHED)])


async def stored(rig, order):
    await order()
    before, rounds = await database_size(rig), rig.rounds(ORDERS)
    for _ in rounds:
        await order()
    return (await database_size(rig) - before) / len(rounds)


async def database_size(rig):
    await until_quiet()
    if url := rig.environment.get("DATABASE_URL"):
        async with await psycopg.AsyncConnection.connect(url, autocommit=True) as database:
            tables = [row[0] async for row in await database.execute("SELECT relname FROM pg_stat_user_tables")]
            await database.execute(f"VACUUM FULL {', '.join(tables)}")
            sizes = await database.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
            return int((await sizes.fetchone())[0])
    (copy := rig.folder / "compacted.sqlite3").unlink(missing_ok=True)
    with closing(sqlite3.connect(rig.folder / "data/hexcrawl.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    return copy.stat().st_size
