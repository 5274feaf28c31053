"""Real Celery workers, one for each queue, in threads of this process."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.worker import state
from django.db import connections

from hexcrawl_site.celery import QUEUES, THREADED, app
from hexcrawl_site.embedded.broker import wake_workers

SECONDS_TO_FINISH = 10  # an order cut short after this is rolled back, and the next start sweeps it up
# An order gives up the interpreter at every query, and an import would keep it for 5 ms each time.
SECONDS_A_TURN = 0.0002

_threads: dict[str, threading.Thread] = {}


@contextmanager
def running() -> Iterator[None]:
    app.loader.init_worker()  # imports every task here, since two threads importing at once can deadlock
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(SECONDS_A_TURN)
    try:
        for queue in QUEUES:
            _start(queue)
        yield
    finally:
        _stop()
        sys.setswitchinterval(usual_turn)


def is_working(queue: str) -> bool:
    return queue in _threads and _threads[queue].is_alive()


def _start(queue: str) -> None:
    ready = threading.Event()
    thread = _threads[queue] = threading.Thread(target=_work, args=(queue, ready), name=f"{queue} worker", daemon=True)
    thread.start()
    # A worker picks its queues by changing the app, so the next must wait until this one is listening.
    while not ready.wait(0.1):
        if not thread.is_alive():
            raise RuntimeError(f"The worker for the {queue} queue did not start.")


def _work(queue: str, ready: threading.Event) -> None:
    try:
        app.WorkController(
            hostname=f"{queue}@embedded",
            queues=[queue],
            **THREADED.get(queue, {"pool_cls": "solo", "concurrency": 1}),
            timer_precision=0.75,  # how long stopping may wait for the timer, and how often it wakes when idle
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=lambda consumer: ready.set(),
        ).start()
    finally:
        connections.close_all()


def _stop() -> None:
    state.should_stop = True  # type: ignore[assignment]
    wake_workers()
    while _threads:
        _threads.popitem()[1].join(SECONDS_TO_FINISH)
    state.should_stop = None
