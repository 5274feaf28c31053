"""Indexes a backlog, as after a large import or an upgrade, so that the next search need not wait for it."""

import time

from celery import shared_task

from campaigns.search.index import indexing_backlog, is_a_backlog
from campaigns.search.models import Document

SECONDS_IN_A_TURN = 8


@shared_task(ignore_result=True)
def sweep() -> None:
    if is_a_backlog(Document.objects.all()):
        index_backlog.delay()


@shared_task(ignore_result=True)
def index_backlog() -> None:
    """Stops before the next sweep, so that other slow work gets its turn."""
    deadline = time.monotonic() + SECONDS_IN_A_TURN
    for scope in list(Document.objects.filter(stale=True).values_list("scope", flat=True).distinct()):
        for _ in indexing_backlog(scope):
            if time.monotonic() > deadline:
                return
