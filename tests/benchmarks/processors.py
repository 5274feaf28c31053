"""The processor time of other processes, on Linux."""

import asyncio
import time
from contextlib import suppress

import psutil

GLANCE, PATIENCE = 0.05, 120  # seconds
IDLE_SHARE = 0.06  # of one core


def family(pids):
    parents = [psutil.Process(pid) for pid in pids]
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def seconds_used(processes):
    """With their threads and children that have ended. Only the children are counted in hundredths of a second."""
    total = 0
    for process in processes:
        with suppress(OSError, psutil.NoSuchProcess):
            times = process.cpu_times()
            clock = ~process.pid << 3 | 2  # what C's clock_getcpuclockid gives
            total += time.clock_gettime(clock) + times.children_user + times.children_system
    return total


async def until_quiet():
    """Waits until the servers, databases and browsers that this process started have no work in hand."""
    processes, end = psutil.Process().children(recursive=True), time.monotonic() + PATIENCE
    used = seconds_used(processes)
    while time.monotonic() < end:
        await asyncio.sleep(GLANCE)
        before, used = used, seconds_used(processes)
        if used - before < IDLE_SHARE * GLANCE:
            return
    raise TimeoutError(f"The servers or the browser were still busy after {PATIENCE} s.")
