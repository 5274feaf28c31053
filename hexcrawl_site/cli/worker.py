"""`hexcrawl worker`: resolves orders, beside servers that use PostgreSQL and Redis."""

import argparse
import logging
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from hexcrawl_site.database import bootstrap
from hexcrawl_site.exceptions import BadInput

SECONDS_FOR_SLOW_WORK = 20  # at a stop. What is cut short then, the next worker's sweep takes up
SECONDS_TO_ANSWER = 5

logger = logging.getLogger("hexcrawl")


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "worker",
        help="resolve orders, when using PostgreSQL and Redis",
        description="Runs a Celery worker each for orders, forecasts, slow work and webhooks. Start any number.",
    )
    parser.add_argument(
        "--concurrency", type=int, metavar="N", help="processes a queue; by default 2, and for forecasts one a core"
    )
    parser.add_argument("--check", action="store_true", help="only ask whether this machine's worker answers")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # until Celery takes both signals over
    from django.conf import settings

    if options.concurrency is not None and options.concurrency < 1:
        raise BadInput("--concurrency must be 1 or more.")
    bootstrap.load_settings()
    if settings.EMBEDDED:
        raise BadInput("A worker needs DATABASE_URL and REDIS_URL. Without them, `hexcrawl serve` is all you need.")
    bootstrap.require_redis()
    if options.check:
        return _check()
    status = 0
    with suppress(KeyboardInterrupt):
        status = _work_every_queue(options.concurrency)
    logger.info("Stopped.")
    return status


def _check() -> int:
    from hexcrawl_site.celery import QUEUES, app

    for queue in QUEUES:
        ours = f"{queue}@{socket.gethostname()}-*"
        if not app.control.ping(pattern=ours, matcher="glob", limit=1, timeout=SECONDS_TO_ANSWER):
            print(f"No worker on this machine answers for the {queue} queue.")
            return 1
    print("Every queue is being worked.")
    return 0


def _work_every_queue(concurrency: int | None) -> int:
    from importlib.metadata import version
    from multiprocessing import get_context

    bootstrap.prepare_to_run()
    from hexcrawl_site.celery import QUEUES

    logger.info("A worker of Hexcrawl %s is starting.", version("hexcrawl"))

    # A pool each, since slow work could otherwise take every process.
    fork = get_context("fork")
    others = [fork.Process(target=_work_aside, args=(queue, concurrency)) for queue in QUEUES if queue != "orders"]
    for other in others:
        other.start()
    try:
        return _work("orders", concurrency)
    finally:
        for other in others:
            other.terminate()
        deadline = time.monotonic() + SECONDS_FOR_SLOW_WORK
        for other in others:
            other.join(max(deadline - time.monotonic(), 0))
            if other.is_alive():
                logger.warning("Slow work was cut short. The next worker takes it up.")
                other.kill()


def _work_aside(queue: str, concurrency: int | None) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        _work(queue, concurrency)


def _stop_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _work(queue: str, concurrency: int | None) -> int:
    from celery.signals import task_prerun
    from django.conf import settings
    from django.db import close_old_connections

    from hexcrawl_site.celery import SLOW_NICENESS, SLOW_QUEUES, THREADED, app

    # Connections last from task to task, and are checked before each, in case PostgreSQL has restarted.
    # An order's task tries again by itself, and need not wait for the check.
    settings.DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": queue != "orders"}
    task_prerun.connect(close_old_connections)
    if queue in SLOW_QUEUES:
        os.nice(SLOW_NICENESS)
    usual = settings.FORECAST_PROCESSES if queue == "forecasts" else 2
    worker = app.Worker(
        hostname=f"{queue}@{socket.gethostname()}-{os.getpid()}",
        queues=[queue],
        **THREADED.get(queue, {"concurrency": concurrency or usual}),
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: _begin(queue),
    )
    worker.start()
    return worker.exitcode or 0


def _begin(queue: str) -> None:
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))  # Celery would count Ctrl-C as a failure
    print(f"Working on the {queue} queue.", flush=True)
