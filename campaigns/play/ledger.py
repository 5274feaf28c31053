"""Taking an order under its campaign's lock for a worker to play, as `rules.ledger` describes it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db import Error, connection, transaction
from django.db.models import Exists, IntegerField, OuterRef

from campaigns.access.locks import lock_campaign
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.models import MOST_ATTEMPTS
from campaigns.common.outages import outage_behind
from campaigns.parties.models import Cache
from campaigns.parties.services import load_party
from campaigns.play.history import order_in, wait_of
from campaigns.play.models import Order, Reminder, Status, Wanderer
from campaigns.play.queue import PENDING, Queue
from campaigns.play.selectors.asks import WAITING, StoredAnswers
from campaigns.play.services.asks import end_the_wait
from campaigns.play.services.orders import must_be_proposed, wake_requests
from campaigns.play.services.proposals import STALE, announce_proposals, is_stale, stale_message
from campaigns.play.services.settling import StoredOrderInPlay, record, settle, show_refusal
from campaigns.play.world import StoredWorld
from rules.core.asks import Waiting
from rules.core.dice import Dice
from rules.core.orders import Giver
from rules.core.outcome import Outcome
from rules.core.refusal import Refusal
from rules.ledger import LedgerUnavailable

logger = logging.getLogger(__name__)

# Most maps have no stores left on them and most campaigns no proposals, so asking here spares later queries.
_WITH_PARTY = PENDING.select_related("campaign", "party__map").annotate(
    any_caches=Exists(Cache.objects.filter(map=OuterRef("party__map"))),
    any_reminders=Exists(Reminder.objects.filter(campaign=OuterRef("campaign"))),
    any_wanderers=Exists(Wanderer.objects.filter(map=OuterRef("party__map"))),
    any_proposals=Exists(Order.objects.filter(status=Status.PROPOSED, campaign=OuterRef("campaign"))),
    any_waiting=Exists(WAITING.filter(campaign=OuterRef("campaign"))),
)
# Locks the campaign and reads the order in one query. The party and map are locked too, because PostgreSQL gives the
# latest version only of the rows that it locks.
_NEW_AND_ALONE = CompiledQuery(
    _WITH_PARTY.filter(
        ~Exists(PENDING.filter(campaign=OuterRef("campaign")).exclude(pk=OuterRef("pk"))),
        pk=Parameter("number", IntegerField),
        attempted=None,
    ).select_for_update(no_key=True, skip_locked=True, of=("self", "campaign", "party", "party__map"))
)


class DatabaseLedger:
    def __init__(self) -> None:
        self._queue = Queue()

    def waiting(self) -> list[str]:
        campaigns = PENDING.values_list("campaign_id", flat=True).distinct()
        with _outages_reported():
            return [str(campaign) for campaign in campaigns]

    @contextmanager
    def take(self, after: str, new: int | None = None) -> Iterator[StoredOrderInPlay | None]:
        campaign = UUID(after)
        with _outages_reported():
            while turn := (campaign, new) if new else self._queue.next_turn(campaign):
                (campaign, number), taken = turn, None
                with self._failing(number), transaction.atomic():
                    if taken := _load(campaign, number, new=number == new):
                        yield taken
                wake_requests(number)
                if taken:
                    return
                new = None
        yield None

    def record(self, taken: StoredOrderInPlay, outcome: Outcome | Refusal | Waiting) -> None:
        record(taken, outcome)

    @contextmanager
    def _failing(self, number: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if outage_behind(error):
                self._queue.interrupted.add(number)
                connection.close()
                with suppress(Error):  # at once if it can be, since the next attempt may be another worker's
                    self._queue.give_back_attempts()
                raise
            if order := Order.objects.filter(pk=number).only("id", "campaign").first():
                logger.exception("Order %s of campaign %s failed.", order.id, order.campaign_id)
            _fail(number, "error", "The server could not play this order, and nothing was changed.")


@contextmanager
def _outages_reported() -> Iterator[None]:
    try:
        yield
    except Error as error:
        if not outage_behind(error):
            raise
        connection.close()
        raise LedgerUnavailable(str(error)) from error


def _load(campaign_id: UUID, number: int, *, new: bool) -> StoredOrderInPlay | None:
    """None if the order is not this worker's to play now, or if it is settled here without the rules."""
    if not new:
        lock_campaign(campaign_id)
    row = _NEW_AND_ALONE.first(number=number) if new else _WITH_PARTY.filter(pk=number).first()
    if not row:
        return None
    campaign = row.party.campaign = row.campaign
    if row.attempts > MOST_ATTEMPTS:
        logger.error("Order %s of campaign %s failed: it kept stopping its worker.", row.id, campaign.pk)
        _fail(number, "crashed", "This order kept stopping its worker, and nothing was changed.")
        return None
    if campaign.deleted:
        settle(number, Status.REFUSED, "deleted", "The campaign has been deleted.")
        return None
    unapproved = not row.by_referee and row.approval is None and row.wait is None
    if unapproved and must_be_proposed(row.party):  # the curtain fell while it waited
        PENDING.filter(pk=number).update(status=Status.PROPOSED)
        announce_proposals(row.party)
        return None
    if row.wait is None and is_stale(row):
        settle(number, Status.REFUSED, STALE["code"], stale_message(row))
        show_refusal(row)
        return None
    order = order_in(row)
    return StoredOrderInPlay(
        campaign=str(campaign.pk),
        row=row,
        any_proposals=row.any_proposals,
        ruleset=campaign.game,
        world=StoredWorld(
            row.party, any_caches=row.any_caches, any_reminders=row.any_reminders, any_wanderers=row.any_wanderers
        ),
        party=load_party(row.party),
        order=order,
        answers=StoredAnswers(row, fresh_dice=order.fresh_dice),
        rest=wait_of(row).rest if row.wait else None,
        any_waiting=row.any_waiting,
        dice=Dice(campaign.seed, nonce=str(row.id)),
        by=Giver(referee=row.by_referee, player=str(row.given_by_id), approved=row.approval is not None),
    )


@transaction.atomic
def _fail(number: int, code: str, detail: str) -> None:
    if had_waited := PENDING.filter(pk=number, wait__isnull=False).first():
        lock_campaign(had_waited.campaign_id)
        had_waited = PENDING.filter(pk=number).first()
    settle(number, Status.FAILED, code, detail)
    if had_waited:
        end_the_wait(had_waited, detail)
