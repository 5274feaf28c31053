"""`hexcrawl worker`: resolves orders, beside servers that use PostgreSQL and Redis."""

import argparse
import os
import signal
import socket
import threading
from typing import Any

from hexcrawl_site.cli import database
from hexcrawl_site.cli.errors import BadInput


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "worker",
        help="resolve orders, when using PostgreSQL and Redis",
        description="Runs a Celery worker for orders, with the sweep, and others for slow work and webhooks. Start any number.",
    )
    parser.add_argument("--concurrency", type=int, default=2, metavar="N", help="processes a queue; 2 by default")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from multiprocessing import get_context

    from django.conf import settings

    if options.concurrency < 1:
        raise BadInput("--concurrency must be 1 or more.")
    database.load_settings()
    if settings.EMBEDDED:
        raise BadInput("A worker needs DATABASE_URL and REDIS_URL. Without them, `hexcrawl serve` is all you need.")
    database.require_redis()
    database.prepare()

    # A pool each, since slow work could otherwise take every process.
    fork = get_context("fork")
    others = [fork.Process(target=_work_aside, args=(queue, options.concurrency)) for queue in ("slow", "webhooks")]
    for other in others:
        other.start()
    try:
        return _work("orders", options.concurrency)
    finally:
        for other in others:
            other.terminate()
        for other in others:
            other.join()


def _work_aside(queue: str, concurrency: int) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    _work(queue, concurrency)


def _stop_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _work(queue: str, concurrency: int) -> int:
    from celery.signals import task_prerun
    from django.conf import settings
    from django.db import close_old_connections

    from hexcrawl_site.celery import THREADED, app

    # Connections last from task to task, and are checked before each, in case PostgreSQL has restarted.
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    task_prerun.connect(close_old_connections)
    worker = app.Worker(
        hostname=f"{queue}@{socket.gethostname()}-{os.getpid()}",
        queues=[queue],
        **THREADED.get(queue, {"concurrency": concurrency}),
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
