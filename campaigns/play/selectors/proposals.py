"""Players' orders that wait for the referee, or that the referee has declined."""

from copy import copy

from django.db.models import Q, QuerySet, UUIDField

from campaigns.access.models import Seat
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.parties.models import Party
from campaigns.play.models import Order, Status
from rules.expedition.interpreter import ORDERS

PERSONAL = [type for type, kind in ORDERS.items() if kind.personal]


REPLACED = {"status": Status.REFUSED, "code": "replaced", "detail": "You proposed another."}

_SHOWN_AS = {"proposed": {"status": Status.PROPOSED, "code": "", "detail": ""}, "replaced": REPLACED}
_PROPOSED = CompiledQuery(
    Order.objects.filter(party=Parameter("party", UUIDField), status=Status.PROPOSED).values_list("pk")[:1]
)


def as_players_see(order: Order) -> Order:
    """What came of a proposal behind the curtain, a refusal too, would tell them how things stand there."""
    if not order.shown_as:
        return order
    seen = copy(order)
    vars(seen).update(_SHOWN_AS[order.shown_as])
    return seen


def with_status(status: Status, *, referee: bool) -> Q:
    if referee:
        return Q(status=status)
    seeming = [name for name, fields in _SHOWN_AS.items() if fields["status"] == status]
    return Q(status=status, shown_as="") | Q(shown_as__in=seeming)


def open_proposals(party: Party) -> QuerySet[Order]:
    proposed = with_status(Status.PROPOSED, referee=not (party.for_players and party.is_screened))
    return party.orders.filter(proposed).select_related("given_by").order_by("number")


def may_have_proposals(party: Party) -> bool:
    """A quick look, which spares most readers `open_proposals`."""
    return (party.for_players and party.is_screened) or bool(_PROPOSED.all(party=party.pk))


def declined_proposal(party: Party, player: Seat) -> Order | None:
    """The player's last order, if the referee declined it and the party has done nothing since."""
    since = Q(given_by=player) | Q(public=True) & ~Q(body__type__in=PERSONAL)
    last = party.orders.filter(since).order_by("-number").first()
    return last if last and last.code == "declined" else None
