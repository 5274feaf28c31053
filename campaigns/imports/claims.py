"""One worker at a time on an import. A claim lapses soon after its worker dies, and a referee's change ends it."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connections, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.imports.models import WORKING, Import
from campaigns.maps.services import Progress, discard_hidden_map

LEASE = timedelta(seconds=20)
SECONDS_BETWEEN_RENEWALS = 4
SECONDS_BETWEEN_REPORTS = 0.25

logger = logging.getLogger(__name__)


class ClaimLost(Exception):
    """The import was changed, discarded, or given to another worker."""


def unclaimed() -> QuerySet[Import]:
    return Import.objects.filter(status__in=WORKING, claimed_until__lte=timezone.now())


class Claim:
    def __init__(self, job: Import, id: uuid.UUID) -> None:
        self.job, self.id = job, id
        self._reported = time.monotonic()

    def record(self, **fields: object) -> None:
        """In a transaction, it also keeps the claim until the end."""
        if not Import.objects.filter(pk=self.job.pk, claim=self.id).update(**fields):
            raise ClaimLost

    def stage(self, start: int, end: int) -> Progress:
        """Reports some work as the part of the bar between two percentages."""

        def report(share: float) -> None:
            if time.monotonic() - self._reported > SECONDS_BETWEEN_REPORTS:
                self.record(progress=round(start + (end - start) * share))
                self._reported = time.monotonic()

        return report

    def renew_until(self, finished: threading.Event) -> None:
        # In a thread of its own, since reading a large file is one long call.
        while not finished.wait(SECONDS_BETWEEN_RENEWALS):
            try:
                self.record(claimed_until=timezone.now() + LEASE)
            except ClaimLost:
                return
            except DatabaseError as error:
                logger.warning("A claim on an import could not be renewed: %s", error)
            finally:
                connections.close_all()


@contextmanager
def claimed(import_id: str) -> Iterator[Claim | None]:
    """Gives None if there is no work, or another worker has it."""
    id = uuid.uuid4()
    with transaction.atomic():
        job = unclaimed().select_for_update(no_key=True).filter(pk=import_id).first()
        if job:
            lease = timezone.now() + LEASE
            Import.objects.filter(pk=job.pk).update(claim=id, claimed_until=lease, attempts=F("attempts") + 1)
    if not job:
        yield None
        return
    claim, finished = Claim(job, id), threading.Event()
    threading.Thread(target=claim.renew_until, args=(finished,), name="import claim", daemon=True).start()
    try:
        if job.claim:
            discard_hidden_map(job.claim)
        yield claim
    finally:
        finished.set()
        discard_hidden_map(id)
