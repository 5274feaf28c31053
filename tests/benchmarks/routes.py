"""The routes of `engine`, as a page asks for them: from the GET to its answer, with the chart read from the database.

The region is generated on the server, and all of it is revealed to the party, which is placed at each start in turn.
One short route comes first, so that nothing is timed cold.
"""

import time

from campaigns.mapmaking.generator import generate
from rules.core.hexes import format_label
from rules.core.limits import HEXES_IN_A_REVEAL
from tests.benchmarks.engine import REGION, dry_land, far_apart, route_figures
from tests.benchmarks.importing import import_map, until_indexed
from tests.benchmarks.tables import Table


async def measure(rig):
    draft = generate(**REGION)
    dry, labels = dry_land(draft), [format_label(*number) for number in draft.hexes]
    async with Table(rig, await rig.demo()) as table:

        async def time_route(start, goal):
            await table.order("place", hex=draft.layout.label(start))
            began = time.perf_counter()
            await table.get(f"{table.party}route/", to=draft.layout.label(goal))
            return time.perf_counter() - began

        map = await import_map(table, len(labels), json={"generate": REGION})
        await table.order("place", map=map, hex=draft.layout.label(dry[0]))
        for first in range(0, len(labels), HEXES_IN_A_REVEAL):
            await table.order("reveal", hexes=labels[first : first + HEXES_IN_A_REVEAL], known="visited")
        await until_indexed(table)
        await time_route(dry[0], dry[1])
        seconds = []
        for pair in far_apart(dry):
            yield {}
            seconds.append(await time_route(*pair))
    yield route_figures("through the API", seconds)
