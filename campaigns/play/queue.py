"""Which waiting order is played next, and how often each has been tried.

Most orders never come here: their own task plays them at once, uncounted. The rest are behind another order, or have
lost their task or their worker.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, Min
from django.utils import timezone

from campaigns.access.models import Campaign
from campaigns.common.compiled import CompiledQuery
from campaigns.play.models import Order, Status

PENDING = Order.objects.filter(status=Status.PENDING)
_OLDEST_OF_EACH_CAMPAIGN = CompiledQuery(PENDING.values_list("campaign_id").annotate(Min("number")))
_ONE_ATTEMPT = timedelta(seconds=1)
"""Workers that reach the same order within this time are racing for it, which is no sign that one of them died."""


class Queue:
    def __init__(self) -> None:
        self.interrupted: set[int] = set()
        """Orders whose attempt an outage cut short. It is taken off their count once the database answers."""

    def next_turn(self, after: UUID) -> tuple[UUID, int] | None:
        """The next campaign with a pending order, round-robin by id, and the number of its oldest."""
        self.give_back_attempts()
        turns = sorted(_OLDEST_OF_EACH_CAMPAIGN.all(), key=lambda turn: (turn[0] <= after, turn[0]))
        return next((turn for turn in turns if _begin_attempt(*turn)), None)

    def give_back_attempts(self) -> None:
        for number in list(self.interrupted):
            Order.objects.filter(pk=number, attempts__gt=0).update(attempts=F("attempts") - 1, attempted=None)
            self.interrupted.discard(number)


@transaction.atomic
def _begin_attempt(campaign: UUID, number: int) -> bool:
    """Count it in a transaction of its own, so that the count outlives a crash.

    False if another worker has the order. That one looks at the queue again when it is done.
    """
    this, now = PENDING.filter(pk=number), timezone.now()
    tried = this.select_for_update(no_key=True, skip_locked=True).values_list("attempts", "attempted").first()
    if not tried:
        return False
    attempts, attempted = tried
    if attempted and not Campaign.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=campaign).first():
        return False
    if not attempted or abs(now - attempted) > _ONE_ATTEMPT:
        this.update(attempts=1 if attempted and _restarted_since(attempted) else attempts + 1, attempted=now)
    return True


def _restarted_since(moment: datetime) -> bool:
    """Attempts from before a restart of PostgreSQL may have ended with it, through no fault of their order."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_postmaster_start_time() > %s", [moment])
        return bool(cursor.fetchone()[0])
