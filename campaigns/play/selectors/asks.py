"""Waiting orders, their open asks, and the answers that have been given."""

from functools import cached_property

from django.db.models import OuterRef, QuerySet, Subquery, UUIDField

from campaigns.access.models import Seat
from campaigns.parties.models import Character, Party
from campaigns.play.history import wait_of
from campaigns.play.models import Ask, Order, Status
from campaigns.play.selectors.proposals import as_players_see, with_status
from rules.core.asks import Answer

WAITS_FOR_DICE = "The party's last order waits for dice. Answer, roll the rest, or cancel it first."
WAITING = Order.objects.filter(status__in=(Status.WAITING, Status.PENDING), wait__isnull=False)
"""The orders that have asked for dice. One is pending again while it is being played on."""


def waiting_orders(party: Party) -> QuerySet[Order]:
    return WAITING.filter(party=party.pk).select_related("party__map").order_by("number")


def status_seen(order: Order, *, referee: bool) -> Status:
    """Players know that it waits only while it waits for one of them. One that is held behind it is just pending."""
    status = Status((order if referee else as_players_see(order)).status)
    hidden = status == Status.WAITING and not (order.wait and (referee or order.wait["told"]))
    return Status.PENDING if hidden else status


def standing_so(orders: QuerySet[Order], status: Status, *, referee: bool) -> QuerySet[Order]:
    """Those whose receipts have this status."""
    if status not in (Status.PENDING, Status.WAITING):
        return orders.filter(with_status(status, referee=referee))
    unplayed = orders.filter(status__in=(Status.PENDING, Status.WAITING))
    return orders.filter(pk__in=[order.pk for order in unplayed if status_seen(order, referee=referee) == status])


def asks_of(party: Party) -> QuerySet[Ask]:
    """Each with its character's `player` as of now."""
    played = Character.objects.filter(party=party.pk, key=OuterRef("member_key"), player__role__isnull=False)
    player = Subquery(played.values("player")[:1], output_field=UUIDField())
    return Ask.objects.filter(order__party=party.pk).annotate(player=player)


def open_asks(party: Party) -> QuerySet[Ask]:
    return asks_of(party).filter(order__in=waiting_orders(party), total=None).order_by("number")


def released_asks(party: Party) -> QuerySet[Ask]:
    """The open ones that the curtain does not hold."""
    waits = [wait_of(order) for order in waiting_orders(party)]
    return (
        open_asks(party).exclude(id__in=[id for wait in waits for id in wait.held]) if waits else asks_of(party).none()
    )


def asks_for(seat: Seat, party: Party) -> QuerySet[Ask]:
    """The open ones that this seat may answer."""
    if seat.is_referee:
        return open_asks(party)
    return released_asks(party).filter(player=seat.pk) if seat.may_order else Ask.objects.none()  # type: ignore[misc]


class StoredAnswers:
    """Read only when an order comes to a roll that is asked for. The latest answer at a place stands."""

    def __init__(self, order: Order, *, fresh_dice: bool) -> None:
        self._order, self._fresh = order, fresh_dice

    @cached_property
    def names(self) -> frozenset[str]:
        if self._order.wait is None:
            return frozenset()
        return frozenset(self._order.asks.exclude(total=None).values_list("name", flat=True))

    def get(self, place: str, dice: str) -> Answer | None:
        asks = self._order.asks.all() if self._fresh else Ask.objects.filter(order__campaign=self._order.campaign_id)
        ask = asks.filter(place=place, dice=dice).exclude(total=None).order_by("-number").first()
        return None if not ask or ask.total is None else Answer(ask.total, tuple(ask.faces))
