"""Measures Hexcrawl on this machine, with servers and data of its own, and prints Markdown tables."""

import argparse
import asyncio
import os
import platform
import sys
import time
from contextlib import ExitStack
from importlib import import_module

from tests.benchmarks import checkouts
from tests.benchmarks.figures import Figures
from tests.benchmarks.rigs import Rig
from tests.benchmarks.turns import take_turns
from tests.fixtures.environment import forget_settings

# Modules beside this one. They share a server and run in this order, so those that leave much data come last.
USUAL = ("starting", "moves", "clicks", "sizes", "forecasts", "cold", "importing", "zooming")
OTHERS = ("idle", "scale", "crowd", "throughput", "engine", "routes", "search", "frames")
WAYS = {"embedded": "Embedded", "services": "PostgreSQL and Redis"}


def main():
    options = parse_arguments()
    forget_settings()
    named = options.names or USUAL
    names = [name for name in (*USUAL, *OTHERS) if name in named or "all" in named]
    ours = checkouts.this_one()
    earlier = [checkouts.of_commit(options.beside)] if options.beside else []
    tables, paces, failures = {}, [], []
    try:
        for way in [options.way] if options.way else WAYS:
            tables[way] = figures = Figures(ours, *earlier)
            with ExitStack() as stack:
                rigs = [stack.enter_context(Rig(each, way, brief=options.brief)) for each in (ours, *earlier)]
                for name in names:
                    paces.append(pace())
                    failures += [f"{name} ({way}, {rig.checkout.name})" for rig in run(name, rigs, figures)]
    finally:
        for way, figures in tables.items():
            print(f"\n{WAYS[way]}:\n\n{figures.table()}")
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"\n{machine}. Five million additions took {min(paces):.2f} to {max(paces):.2f} s.")
    print("**Bold** figures miss their targets. The targets for ratios are against the first release, 3ed28a2.")
    if options.brief:
        print("This was a brief run: whatever a row says, it had fewer hexes, tables, days, runs and rounds.")
    if failures:
        sys.exit(f"These failed, for the reasons above: {', '.join(failures)}.")


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    known = f"by default {', '.join(USUAL)}; also {', '.join(OTHERS)}, or all"
    parser.add_argument("names", nargs="*", metavar="NAME", help=known)
    parser.add_argument("--way", choices=WAYS, help="only this way of running")
    parser.add_argument("--beside", metavar="REV", help="take turns with this commit, and give the ratios")
    parser.add_argument("--brief", action="store_true", help="few rounds and small maps: quick, but rough")
    options = parser.parse_args()
    if unknown := set(options.names) - {*USUAL, *OTHERS, "all"}:
        parser.error(f"There is no benchmark called {', '.join(sorted(unknown))}.")
    return options


def run(name, rigs, figures):
    """Returns the rigs on which it failed. A benchmark may narrow its `WAYS`, or be for this checkout `ALONE`."""
    benchmark, start = import_module(f"tests.benchmarks.{name}"), time.monotonic()
    if rigs[0].way not in getattr(benchmark, "WAYS", WAYS):
        return []
    failed = asyncio.run(take_turns(benchmark.measure, rigs[:1] if hasattr(benchmark, "ALONE") else rigs, figures))
    print(f"{rigs[0].way}: {name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return failed


def pace():
    """A yardstick, by which figures from different machines can be compared."""
    start, total = time.perf_counter(), 0
    for number in range(5_000_000):
        total += number
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
