"""Taking an order under its campaign's lock and storing its outcome, as `rules.ledger` describes it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import Error, connection, transaction
from django.db.models import Exists, IntegerField, OuterRef

from campaigns.access.locks import lock_campaign
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.models import MOST_ATTEMPTS
from campaigns.common.outages import outage_behind
from campaigns.feeds.selectors import latest_seq
from campaigns.parties.models import Cache
from campaigns.parties.services import load_party
from campaigns.play.history import order_in, wait_of
from campaigns.play.models import Order, Reminder, Status, Wanderer
from campaigns.play.queue import PENDING, Queue
from campaigns.play.selectors.asks import WAITING, StoredAnswers, waiting_orders
from campaigns.play.services import curtain
from campaigns.play.services.asks import end_the_wait, hold_behind, play_again, release_asks, wait_for_dice
from campaigns.play.services.orders import must_be_proposed
from campaigns.play.services.outcomes import record_outcome
from campaigns.play.services.proposals import STALE, announce_proposals, is_stale, show_decisions, stale_message
from campaigns.play.undo_checks import refusal_to_undo
from campaigns.play.world import StoredWorld
from rules.core.asks import Waiting
from rules.core.curtain_orders import Release
from rules.core.dice import Dice
from rules.core.orders import Claim, Giver
from rules.core.outcome import Outcome
from rules.core.refusal import Refusal
from rules.expedition.scene import Scene
from rules.ledger import LedgerUnavailable, OrderInPlay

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


@dataclass(frozen=True, kw_only=True)
class StoredOrderInPlay(OrderInPlay):
    row: Order
    world: StoredWorld
    any_proposals: bool
    any_waiting: bool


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
                if taken:
                    return
                new = None
        yield None

    def record(self, taken: StoredOrderInPlay, outcome: Outcome | Refusal | Waiting) -> None:
        row = taken.row
        first = _waiting_before(row) if taken.any_waiting else None
        if first and not _may_go_ahead(taken, outcome):
            if not (refusal := hold_behind(row, first)):
                return
            outcome = refusal
        elif taken.any_waiting and isinstance(outcome, Outcome):
            outcome = _refusal_for_the_partner(row, outcome) or outcome
        if isinstance(outcome, Waiting):
            self._wait(taken, outcome)
            return
        refused = self._store(taken, outcome)
        if row.wait is not None:
            end_the_wait(row, refused.detail if refused else None)
        elif first and not refused and isinstance(outcome, Outcome) and outcome.party != taken.party:
            play_again(first)  # since its asks may have changed with the party
        elif first and not refused and _leaves_nothing_held(taken):
            release_asks(first)

    def _wait(self, taken: StoredOrderInPlay, waiting: Waiting) -> None:
        """Players see a journey up to the day that they roll for. Only then, or a pause would tell of secret dice."""
        row, rest = taken.row, taken.rest
        if waiting.days and any(ask.member and ask.member.player for ask in waiting.asks):
            same = {name: getattr(row, name) for name in ("party", "given_by_id", "version", "body")}
            # As a referee's, or behind the curtain it would look to the players like a second proposal.
            part = row.campaign.orders.create(status=Status.PENDING, by_referee=True, **same)
            if refusal := self._store(replace(taken, row=part), waiting.days):
                part.delete()
                self.record(taken, refusal)
                return
            rest = waiting.rest
        wait_for_dice(row, waiting, rest)

    def _store(self, taken: StoredOrderInPlay, outcome: Outcome | Refusal) -> Refusal | None:
        if isinstance(outcome, Outcome) and (outcome.taken_back or outcome.is_redone):
            outcome = refusal_to_undo(taken.row.party, taken.party, outcome, taken.ruleset.rules) or outcome
        if isinstance(outcome, Outcome):
            outcome = curtain.refusal_of(taken.row, outcome) or outcome
        if isinstance(outcome, Refusal):
            seq = latest_seq(taken.row.party.campaign.referees.pk)
            _settle(taken.row.number, Status.REFUSED, outcome.code, outcome.detail, seq)
            _show_refusal(taken.row)
            return outcome
        before = Scene(taken.ruleset, taken.world, taken.party)
        record_outcome(taken.row, taken.world, before, outcome, any_proposals=taken.any_proposals)
        return None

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
        _settle(number, Status.REFUSED, "deleted", "The campaign has been deleted.")
        return None
    unapproved = not row.by_referee and row.approval is None and row.wait is None
    if unapproved and must_be_proposed(row.party):  # the curtain fell while it waited
        PENDING.filter(pk=number).update(status=Status.PROPOSED)
        announce_proposals(row.party)
        return None
    if row.wait is None and is_stale(row):
        _settle(number, Status.REFUSED, STALE["code"], stale_message(row))
        _show_refusal(row)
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


def _show_refusal(row: Order) -> None:
    """With nothing held, it tells players no more than it would with the curtain up."""
    if row.shown_as and not row.party.released:
        show_decisions(row.party)


def _leaves_nothing_held(taken: StoredOrderInPlay) -> bool:
    return isinstance(taken.order, Release) and not taken.order.through and not taken.row.party.released


def _waiting_before(row: Order) -> Order | None:
    return waiting_orders(row.party).exclude(pk=row.pk).first() if row.wait is None else None


def _may_go_ahead(taken: StoredOrderInPlay, outcome: Outcome | Refusal | Waiting) -> bool:
    """A waiting order is played from the party as it then is, so a referee's correction need not wait.

    A player may only claim a character: with any other order they could dodge a roll that they have seen.
    """
    corrects = taken.order.when == "always" and (taken.by.referee or isinstance(taken.order, Claim))
    if not corrects or not isinstance(outcome, Outcome):
        return corrects and isinstance(outcome, Refusal)
    return not (outcome.taken_back or outcome.is_redone or outcome.other) and outcome.party.day == taken.party.day


def _refusal_for_the_partner(row: Order, outcome: Outcome) -> Refusal | None:
    other = outcome.other and outcome.other.party
    if other and WAITING.filter(campaign=row.campaign_id, party__number=int(other.key)).exists():
        return Refusal("waiting", f"{other.name} has an order that waits for dice. Roll them, or cancel it first.")
    return None


@transaction.atomic
def _fail(number: int, code: str, detail: str) -> None:
    if had_waited := PENDING.filter(pk=number, wait__isnull=False).first():
        lock_campaign(had_waited.campaign_id)
        had_waited = PENDING.filter(pk=number).first()
    _settle(number, Status.FAILED, code, detail)
    if had_waited:
        end_the_wait(had_waited, detail)


def _settle(number: int, status: Status, code: str, detail: str, seq: int | None = None) -> None:
    """`seq` places a refusal among the orders that were played, so that a later order can be `after` it."""
    PENDING.filter(pk=number).update(status=status, code=code, detail=detail, seq=seq)
