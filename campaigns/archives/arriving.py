"""A worker's side of an uploaded campaign. One that dies loses its claim, and the next starts afresh."""

import logging
import tempfile
import uuid
from contextlib import suppress
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.access.clearing import clear_campaign
from campaigns.access.models import Campaign
from campaigns.archives.models import Arrival, CampaignImportStatus, Parcel
from campaigns.archives.reading import Archive
from campaigns.archives.refusal import ArchiveError
from campaigns.archives.unpacking import import_campaign

LEASE = timedelta(seconds=30)
MOST_ATTEMPTS = 3
KEPT_FOR = timedelta(days=1)

logger = logging.getLogger(__name__)


class ClaimLost(Exception):
    """Another worker has taken over."""


def unclaimed() -> QuerySet[Arrival]:
    return Arrival.objects.filter(status=CampaignImportStatus.WORKING, claimed_until__lte=timezone.now())


def work_on(arrival_id: str) -> None:
    arrival, claim = unclaimed().select_related("user").filter(pk=arrival_id).first(), uuid.uuid4()
    if arrival is None:
        return
    # A new date also stops the last attempt, should its worker only have stalled.
    if arrival.claim and Campaign.objects.filter(pk=arrival.claim).exclude(deleted=None).update(deleted=timezone.now()):
        clear_campaign(str(arrival.claim))
    free = unclaimed().filter(pk=arrival_id, claim=arrival.claim)
    if not free.update(claim=claim, claimed_until=timezone.now() + LEASE, attempts=F("attempts") + 1):
        return
    with suppress(ClaimLost):
        if fault := _attempt(arrival, claim):
            _record(claim, status=CampaignImportStatus.FAILED, detail=fault)
        _discard(arrival.parcels.all())


def forget_old_arrivals() -> None:
    for arrival in Arrival.objects.filter(created__lt=timezone.now() - KEPT_FOR).exclude(
        status=CampaignImportStatus.WORKING
    ):
        arrival.delete()


def _attempt(arrival: Arrival, claim: uuid.UUID) -> str:
    """Says what went wrong, if anything did."""

    def report(percent: int) -> None:
        _record(
            claim,
            progress=percent,
            status=CampaignImportStatus.DONE if percent == 100 else CampaignImportStatus.WORKING,
        )

    if arrival.attempts >= MOST_ATTEMPTS:
        return f"The work stopped {MOST_ATTEMPTS} times. The server may lack the memory or the disk for this campaign."
    try:
        with tempfile.TemporaryFile() as file:
            for data in arrival.parcels.order_by("pk").values_list("data", flat=True).iterator(1):
                file.write(data)
            import_campaign(Archive(file), arrival.user, claim, report)
    except ArchiveError as error:
        return str(error)
    except (ClaimLost, InterfaceError, OperationalError):
        raise  # after an outage the claim lapses, and the sweep tries again
    except Exception:
        logger.exception("Campaign import %s failed", arrival.pk)
        return "The server failed on this file. Its log has the cause."
    return ""


def _record(claim: uuid.UUID, **fields: object) -> None:
    if not Arrival.objects.filter(claim=claim).update(claimed_until=timezone.now() + LEASE, **fields):
        raise ClaimLost


def _discard(parcels: QuerySet[Parcel]) -> None:
    for pk in list(parcels.values_list("pk", flat=True)):
        parcels.filter(pk=pk).delete()
