"""Runs a benchmark on several rigs in turns, so that the machine's changes of pace fall on all alike.

A benchmark is an asynchronous generator, `measure(rig)`. Each `yield` ends a turn, and gives that turn's samples as
`{row: value}`. The rigs go in the order A B, B A, A B, and each turn begins when the last has stopped using the
processor.
"""

import asyncio
import traceback

from tests.benchmarks.processors import until_quiet

LONGEST_TURN = 900  # seconds, against hanging


async def take_turns(measure, rigs, figures):
    """Returns the rigs on which the benchmark failed. Their samples are dropped, and the others go on."""
    playing, samples = {rig: measure(rig) for rig in rigs}, {rig: [] for rig in rigs}
    while playing:
        for rig, turns in list(playing.items()):
            try:
                async with asyncio.timeout(LONGEST_TURN):
                    await until_quiet()
                    samples[rig].append(await anext(turns))
            except StopAsyncIteration:
                del playing[rig]
            except Exception:
                traceback.print_exc()
                del playing[rig], samples[rig]
                await turns.aclose()
                await rig.stop()  # it may still be at work, and the next benchmark starts it again
        playing = dict(reversed(playing.items()))
    for rig, turns in samples.items():
        for turn in turns:
            figures.add(rig.checkout, turn)
    return [rig for rig in rigs if rig not in samples]
