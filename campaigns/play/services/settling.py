"""What becomes of an order that has been played: it is stored, refused, or kept waiting for dice or behind another."""

from dataclasses import dataclass, replace

from campaigns.feeds.selectors import latest_seq
from campaigns.play.models import Order, Status
from campaigns.play.queue import PENDING
from campaigns.play.selectors.asks import WAITING, waiting_orders
from campaigns.play.services import curtain
from campaigns.play.services.asks import end_the_wait, hold_behind, play_again, release_asks, wait_for_dice
from campaigns.play.services.outcomes import record_outcome
from campaigns.play.services.proposals import show_decisions
from campaigns.play.undo_checks import refusal_to_undo
from campaigns.play.world import StoredWorld
from rules.core.asks import Waiting
from rules.core.curtain_orders import Release
from rules.core.orders import Claim
from rules.core.outcome import Outcome
from rules.core.refusal import Refusal
from rules.expedition.scene import Scene
from rules.ledger import OrderInPlay


@dataclass(frozen=True, kw_only=True)
class StoredOrderInPlay(OrderInPlay):
    row: Order
    world: StoredWorld
    any_proposals: bool
    any_waiting: bool


def record(taken: StoredOrderInPlay, outcome: Outcome | Refusal | Waiting) -> None:
    row = taken.row
    first = _waiting_before(row) if taken.any_waiting else None
    if first and not _may_go_ahead(taken, outcome):
        if not (refusal := hold_behind(row, first)):
            return
        outcome = refusal
    elif taken.any_waiting and isinstance(outcome, Outcome):
        outcome = _refusal_for_the_partner(row, outcome) or outcome
    if isinstance(outcome, Waiting):
        _wait(taken, outcome)
        return
    refused = _store(taken, outcome)
    if row.wait is not None:
        end_the_wait(row, refused.detail if refused else None)
    elif first and not refused and isinstance(outcome, Outcome) and outcome.party != taken.party:
        play_again(first)  # since its asks may have changed with the party
    elif first and not refused and _leaves_nothing_held(taken):
        release_asks(first)


def _wait(taken: StoredOrderInPlay, waiting: Waiting) -> None:
    """Players see a journey up to the day that they roll for. Only then, or a pause would tell of secret dice."""
    row, rest = taken.row, taken.rest
    if waiting.days and any(ask.member and ask.member.player for ask in waiting.asks):
        same = {name: getattr(row, name) for name in ("party", "given_by_id", "version", "body")}
        # As a referee's, or behind the curtain it would look to the players like a second proposal.
        part = row.campaign.orders.create(status=Status.PENDING, by_referee=True, **same)
        if refusal := _store(replace(taken, row=part), waiting.days):
            part.delete()
            record(taken, refusal)
            return
        rest = waiting.rest
    wait_for_dice(row, waiting, rest)


def _store(taken: StoredOrderInPlay, outcome: Outcome | Refusal) -> Refusal | None:
    if isinstance(outcome, Outcome) and (outcome.taken_back or outcome.is_redone):
        outcome = refusal_to_undo(taken.row.party, taken.party, outcome, taken.ruleset.rules) or outcome
    if isinstance(outcome, Outcome):
        outcome = curtain.refusal_of(taken.row, outcome) or outcome
    if isinstance(outcome, Refusal):
        seq = latest_seq(taken.row.party.campaign.referees.pk)
        settle(taken.row.number, Status.REFUSED, outcome.code, outcome.detail, seq)
        show_refusal(taken.row)
        return outcome
    before = Scene(taken.ruleset, taken.world, taken.party)
    record_outcome(taken.row, taken.world, before, outcome, any_proposals=taken.any_proposals)
    return None


def show_refusal(row: Order) -> None:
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


def settle(number: int, status: Status, code: str, detail: str, seq: int | None = None) -> None:
    """`seq` places a refusal among the orders that were played, so that a later order can be `after` it."""
    PENDING.filter(pk=number).update(status=status, code=code, detail=detail, seq=seq)
