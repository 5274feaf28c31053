"""Searches a map of 100,000 hexes, all keyed, through the API as the search box does.

Each hex has a description and notes, 30 words in all, drawn by Zipf's law from 20,000, so the commonest is in nearly
every hex. One in ten has a feature, and a link to the same page. A figure is the median of seven requests, for the
slowest query of its kind. Processor time is that of the server, the worker, PostgreSQL and Redis.
"""

import csv
import time
from itertools import accumulate
from random import Random
from statistics import median

from rules.core.hexes import format_label
from tests.benchmarks.figures import Row
from tests.benchmarks.importing import import_file, large_size
from tests.benchmarks.tables import Table

ALONE = True  # the first release has no such search
REPEATS = 7
COMMONEST = ["the", "of", "and", "a", "to", "in", "tower", "stone"]
QUERIES = {
    "a rare word": ["cytorrak", "église", "nowhere"],
    "the commonest words": ["the", "of the", "the stone tower"],
    "a first letter or two": ["t", "s", "th"],
}


def keyed_file(folder, columns, rows):
    chance = Random(1)
    words = COMMONEST + ["".join(chance.choices("etaoinshrdlucmw", k=chance.randint(3, 9))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def prose(length):
        return " ".join(chance.choices(words, cum_weights=weights, k=length))

    with (path := folder / "keyed.csv").open("w", encoding="utf-8", newline="") as file:
        key = csv.writer(file)
        key.writerow(["Hex", "Terrain", "Feature", "Description", "Notes"])
        for number in range(columns * rows):
            feature, link = (f"Fort {prose(2)}", " [[Baron]]") if number % 10 == 0 else ("", "")
            rare = " Église de Cytorrak" * (number % (columns * rows // 5) == 0)
            label = format_label(number // rows + 1, number % rows + 1)
            key.writerow([label, "plains", feature, prose(12), prose(18) + link + rare])
    return path


async def measure(rig):
    async with Table(rig, await rig.demo()) as table:
        columns, rows = large_size(rig)
        _, imported = await import_file(table, keyed_file(rig.folder, columns, rows), columns * rows)
        start = time.perf_counter()
        page = (await table.call("POST", f"{table.campaign}pages/", json={"name": "Baron"}))["id"]
        assert len((await table.get(f"{table.campaign}search/", q="eglise cytorrak"))["results"]) == 5
        yield {
            Row("Importing 100,000 keyed hexes", " s", 1): imported,
            Row("A search straight after, which waits for the index", " s", 1): time.perf_counter() - start,
        }
        asks = {f"Searching them for {kind}": [f"search/?q={q}" for q in each] for kind, each in QUERIES.items()}
        asks["What mentions a page that 10,000 of them link to"] = [f"pages/{page}/mentions/"]
        for what, paths in asks.items():
            clock, processor = max([await timed(table, path) for path in paths])
            yield {Row(what, " ms", most=100): clock, Row(f"{what}: processor time", " ms"): processor}


async def timed(table, path):
    seconds, before = [], sum(table.rig.processor_time())
    for _ in range(REPEATS):
        start = time.perf_counter()
        await table.call("GET", table.campaign + path)
        seconds.append(time.perf_counter() - start)
    return 1000 * median(seconds), (sum(table.rig.processor_time()) - before) / REPEATS
