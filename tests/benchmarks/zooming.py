"""The referee's table on a slow phone with an empty cache, pinched right out from the middle of 100,000 hexes.

The clock runs from the end of the pinch that reaches the limit, until all of the map is drawn. That is done twice, each
in a new browser, since the second time the server may have something ready.
"""

from tests.benchmarks.figures import Row
from tests.benchmarks.importing import on_a_large_map
from tests.benchmarks.phones import slow_phone
from tests.benchmarks.screens import chromium

FIRST = Row("Zooming right out on 100,000 hexes", " s", 2, ratio=0.15)
AGAIN = Row("… again, in another browser", " s", 2, ratio=0.15)
WHOLE = Row("… from the first touch, with the pinches", " s", 2)
WEIGHT = Row("… transferred meanwhile", " KB")


async def measure(rig):
    async with on_a_large_map(rig) as table, chromium() as browser:
        seat = table.seat_the_referee()
        yield {}
        for row in (FIRST,) if rig.brief else (FIRST, AGAIN):
            async with slow_phone(browser, seat) as phone:
                await phone.open()
                await phone.count_traffic()
                began, stopped = await phone.zoom_right_out()
                drawn = await phone.ask("drawn()")
                await phone.check_that_all_is_drawn()
            yield {row: (drawn - stopped) / 1000, WHOLE: (drawn - began) / 1000, WEIGHT: phone.bytes / 1000}
