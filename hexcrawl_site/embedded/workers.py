"""Real Celery workers, one for each queue, in threads of this process.

Those for slow work hand their tasks to child processes, so that orders never wait for Python's lock (the GIL).
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from celery.worker import state
from django.conf import settings
from django.db import connections

from hexcrawl_site.celery import QUEUES, SLOW_QUEUES, THREADED, app
from hexcrawl_site.embedded import sweeps
from hexcrawl_site.embedded.broker import wake_workers
from hexcrawl_site.embedded.pool import ChildPool

SECONDS_TO_FINISH = 10  # an order or import cut short after this is rolled back, and the next start sweeps it up

_threads: dict[str, threading.Thread] = {}
_child_pools: dict[str, ChildPool] = {}


@contextmanager
def running(in_children: Collection[str] = SLOW_QUEUES) -> Iterator[None]:
    app.loader.init_worker()  # imports every task here, since two threads importing at once can deadlock
    try:
        for queue in QUEUES:
            _start(queue, ChildPool if queue in in_children else "solo")
        with sweeps.running(SECONDS_TO_FINISH):
            yield
    finally:
        _stop()


def is_working(queue: str) -> bool:
    if queue in _child_pools and not _child_pools[queue].can_start:
        return False
    return queue in _threads and _threads[queue].is_alive()


def _start(queue: str, pool: type[ChildPool] | str) -> None:
    ready = threading.Event()
    thread = threading.Thread(target=_work, args=(queue, pool, ready), name=f"{queue} worker", daemon=True)
    _threads[queue] = thread
    thread.start()
    # A worker picks its queues by changing the app, so the next must wait until this one is listening.
    while not ready.wait(0.1):
        if not thread.is_alive():
            raise RuntimeError(f"The worker for the {queue} queue did not start.")


def _work(queue: str, pool: type[ChildPool] | str, ready: threading.Event) -> None:
    def listening(consumer: Any) -> None:
        if isinstance(consumer.pool, ChildPool):
            _child_pools[queue] = consumer.pool
        ready.set()

    processes = settings.FORECAST_PROCESSES if queue == "forecasts" and pool is ChildPool else 1
    try:
        app.WorkController(
            hostname=f"{queue}@embedded",
            queues=[queue],
            **THREADED.get(queue, {"pool_cls": pool, "concurrency": processes}),
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=listening,
        ).start()
    finally:
        connections.close_all()


def _stop() -> None:
    state.should_stop = True  # type: ignore[assignment]
    wake_workers()
    if forecasts := _child_pools.get("forecasts"):
        forecasts.kill()  # nobody is left to read a forecast, so it is not waited for
    while _threads:
        queue, thread = _threads.popitem()
        thread.join(SECONDS_TO_FINISH)
        if pool := _child_pools.pop(queue, None):
            pool.kill()
            thread.join(SECONDS_TO_FINISH)
    state.should_stop = None
