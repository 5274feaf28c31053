"""A click on the referee's map, until the frame in which the day's panel and the log both name the new hex.

Four players' phones are open too, first with their journals shut and then open. The demo's party has a week in its
log, and marches on into uncharted ground, three moves a day. Nothing is undone.

Processor time runs from just before the click until the server and all five pages are at rest. It is that of every
process of the server and the worker, and of PostgreSQL and Redis, by the kernel's clock for each.
"""

from tests.benchmarks.figures import Row, ratio_of_medians
from tests.benchmarks.screens import five_screens
from tests.benchmarks.tables import MOVES_A_DAY, on_the_march

WARM_UP, DAYS = 2, 4
CLICK = Row("A click, until the referee's panel and log are painted", " ms", ratio=0.5)
CLICK_OPEN = Row("… with the four phones' journals open", " ms", ratio=0.5)
JOURNALS = Row("… until the last of those journals is painted", " ms")
PROCESSOR = Row("The server's processor time for that move", " ms", 1, ratio=0.33)
PROCESSOR_OPEN = Row("… with the journals open", " ms", 1, ratio=0.33)
OPEN_TO_SHUT = Row("… open against shut", "x", 1, summary=ratio_of_medians, most=1)
SERVICES = Row("… shut: the part of PostgreSQL and Redis", " ms", 1)


async def measure(rig):
    async with on_the_march(rig) as table:
        await table.march(6 * MOVES_A_DAY)
        async with five_screens(table) as screens:
            for _ in range(WARM_UP):
                await time_a_click(table, screens)
            yield {}
            for _ in rig.rounds(DAYS):
                shut = []
                for _ in range(MOVES_A_DAY):
                    shut.append(await time_a_click(table, screens))
                    yield {}
                await screens.open_journals()
                for click, _, ours, theirs in shut:
                    click_open, journals, *used = await time_a_click(table, screens, screens.phones)
                    samples = {CLICK: click, CLICK_OPEN: click_open, JOURNALS: journals}
                    samples |= {PROCESSOR: ours + theirs, PROCESSOR_OPEN: sum(used)}
                    samples[OPEN_TO_SHUT] = sum(used), ours + theirs
                    yield samples | ({SERVICES: theirs} if rig.services else {})
                await screens.shut_journals()


async def time_a_click(table, screens, reading=()):
    """Milliseconds: until the referee saw it; until the last reader did; of the server; of PostgreSQL and Redis."""
    start, end = await table.next_step()
    for phone in reading:
        await phone.watch_for(("#panel-log", end))
    await screens.aim(start, end)
    before = table.rig.processor_time()
    clicked, seen = await screens.click()
    read = max([await phone.ask("seen") for phone in reading], default=seen)
    await screens.until_at_rest()
    used = [now - then for now, then in zip(table.rig.processor_time(), before, strict=True)]
    return seen - clicked, read - clicked, *used
