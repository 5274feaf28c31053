"""An order that waits for dice: asking, answering and cancelling. Every change is under the campaign's lock."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict, InvalidField
from campaigns.feeds.selectors import latest_seq
from campaigns.feeds.services import publish_to_both
from campaigns.parties.models import Party
from campaigns.play.history import Wait, wait_of
from campaigns.play.models import Ask, Order, Status
from campaigns.play.presenters.asks import known_asks, true_asks
from campaigns.play.selectors.asks import WAITS_FOR_DICE, asks_of, waiting_orders
from campaigns.play.services.orders import wake_a_worker
from campaigns.play.services.proposals import show_decisions
from rules.core.asks import Waiting
from rules.core.dice import parse_dice
from rules.core.limits import ORDERS_BEHIND_A_WAITING_ONE
from rules.core.outcome import Played
from rules.core.refusal import Refusal

_LINES_SO_FAR = 3
_CANCELLED = {"code": "cancelled", "detail": "The referee cancelled it while it waited for dice."}


def wait_for_dice(order: Order, waiting: Waiting, rest: Played | None) -> None:
    """An ask that is open already keeps its id, so that a phone can still answer it."""
    was_open = {(ask.place, ask.dice, ask.member_key): ask for ask in order.asks.filter(total=None)}
    rows, before, held = [], wait_of(order), []
    for ask in waiting.asks:
        key, member = (ask.member.key, ask.member.name) if ask.member else ("", "")
        row = Ask(order=order, place=ask.place, name=ask.name, dice=ask.dice, member_key=key, member=member)
        row.faces, row.bonus, row.skill = list(ask.faces), ask.bonus, ask.skill
        row.choices = [choice._asdict() for choice in ask.choices]
        if old := was_open.get((ask.place, ask.dice, key)):
            row.id = old.id
        if order.party.is_screened and (not old or old.id in before.held):
            held.append(row.id)
        rows.append(row)
    order.asks.filter(total=None).delete()
    Ask.objects.bulk_create(rows, batch_size=200)
    so_far = [("" if event.public else "Secret: ") + event.text for event in waiting.so_far[-_LINES_SO_FAR:]]
    order.status, order.wait = Status.WAITING, Wait(rest=rest, so_far=so_far, told=before.told, held=held).stored()
    order.save(update_fields=["status", "wait"])
    _announce(order)


def release_asks(order: Order) -> None:
    """Asks come after every line, so they reach the players when everything is released."""
    if (wait := wait_of(order)).held:
        order.wait = wait.model_copy(update={"held": []}).stored()
        order.save(update_fields=["wait"])
        _announce(order)


def hold_behind(order: Order, first: Order) -> Refusal | None:
    """Refuses it, if its sender can know that `first` waits. If not, that would tell them, so it is played later."""
    if order.by_referee:
        return Refusal("waiting", WAITS_FOR_DICE)
    if wait_of(first).told:
        return Refusal("waiting", "The party's last order waits for dice. Roll them first.")
    if order.party.orders.filter(status=Status.WAITING).count() > ORDERS_BEHIND_A_WAITING_ONE:
        return Refusal("too_many_orders", f"A party is limited to {ORDERS_BEHIND_A_WAITING_ONE} unplayed orders.")
    Order.objects.filter(pk=order.pk).update(status=Status.WAITING)
    return None


def play_again(order: Order) -> None:
    Order.objects.filter(pk=order.pk, status=Status.WAITING).update(status=Status.PENDING, attempts=0, attempted=None)
    wake_a_worker(order)


def end_the_wait(order: Order, refusal: str | None = None) -> None:
    """After an order that had waited is settled. Its answers are kept, for any order that comes to the same rolls."""
    order.asks.filter(total=None).delete()
    _announce(order, refusal)
    Order.objects.filter(pk=order.pk).update(wait=None)
    for behind in order.party.orders.filter(status=Status.WAITING).order_by("number"):
        play_again(behind)


def _announce(order: Order, refusal: str | None = None) -> None:
    """Players hear only of a change in their own asks, so the referee's dice leave no trace."""
    party, wait = order.party, wait_of(order)
    known, true = known_asks(party), true_asks(party)
    true.refusal, told = refusal, [f"{ask.id} {ask.player} {ask.text}" for ask in known.asks]
    known.new = [ask.text for ask, mark in zip(known.asks, told, strict=True) if mark not in wait.told]
    publish_to_both(order.campaign_id, true, party.audience_id, known if told != wait.told else None)
    if told != wait.told:
        order.wait = wait.model_copy(update={"told": told}).stored()
        order.save(update_fields=["wait"])


@transaction.atomic
def answer_ask(seat: Seat, party: Party, id: UUID, total: int | None) -> Ask:
    lock_campaign(party.campaign_id)
    ask = get_object_or_404(asks_of(party).select_related("order"), id=id)
    player = vars(ask)["player"]
    if not seat.is_referee and (not player or ask.id in wait_of(ask.order).held):
        raise Http404
    if not seat.is_referee and not (seat.may_order and player == seat.pk):
        raise PermissionDenied(f"{ask.member} is another player's.")
    if ask.total is not None:
        raise Conflict("already_answered", f"That roll has been made: it was {ask.total}.")
    _take(ask, total)
    ask.save(update_fields=["total", "faces"])
    _go_on(ask.order)
    return ask


def _take(ask: Ask, total: int | None) -> None:
    dice = parse_dice(ask.dice)
    if total is not None and not dice.can_show(total):
        raise InvalidField("total", f"{ask.dice} shows {dice.shows}, not {total}. Leave out any modifiers.")
    ask.total, ask.faces = (dice.total(ask.faces), ask.faces) if total is None else (total, [])


def _go_on(order: Order) -> None:
    _announce(order)
    if not order.asks.filter(total=None).exists():
        play_again(order)


def _locked_and_waiting(party: Party, id: UUID) -> Order:
    lock_campaign(party.campaign_id)
    if order := waiting_orders(party).filter(id=id).first():
        return order
    raise Conflict("not_waiting", "That order does not wait for dice.")


@transaction.atomic
def roll_the_rest(party: Party, id: UUID) -> None:
    order = _locked_and_waiting(party, id)
    asks = list(order.asks.filter(total=None))
    for ask in asks:
        _take(ask, None)
    Ask.objects.bulk_update(asks, ["total"], batch_size=200)
    _go_on(order)


@transaction.atomic
def cancel_order(party: Party, id: UUID) -> None:
    order, seq = _locked_and_waiting(party, id), latest_seq(party.campaign.referees.pk)
    Order.objects.filter(pk=order.pk).update(status=Status.REFUSED, seq=seq, **_CANCELLED)
    end_the_wait(order)
    if order.shown_as and not order.party.released:
        show_decisions(order.party)
