"""One thread runs every sweep. They are a few quick queries, which cost less than a trip through the broker."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db import connections

from hexcrawl_site import schedule
from hexcrawl_site.celery import app

logger = logging.getLogger(__name__)


@contextmanager
def running(seconds_to_finish: float) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_sweep_until, args=(stopping,), name="sweeps", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(seconds_to_finish)


def _sweep_until(stopping: threading.Event) -> None:
    for turn in count():
        for queue, tasks in schedule.SWEEPS.items():
            if turn % schedule.SLOWER.get(queue, 1) == 0:
                for task in tasks:
                    _run(task)
        if stopping.wait(schedule.SECONDS_BETWEEN_SWEEPS):
            break
    connections.close_all()


def _run(task: str) -> None:
    try:
        app.tasks[task]()
    except Exception:
        logger.exception("The sweep %s failed, and will be tried again.", task)
        connections.close_all()
