"""How much of an account a browser holds.

A referee could use a rejoin code themselves, so a code opens one seat and never the account behind it. A browser that
has shown no password therefore keeps a list of the seats that it came by, and reaches no others.
"""

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.access.models import Membership, Role, User

_SEATS = "seats"


def is_limited(request: HttpRequest) -> bool:
    return _SEATS in request.session


def seats_reached(request: HttpRequest, user: User) -> QuerySet[Membership]:
    seats = Membership.objects.filter(user=user)
    if not is_limited(request):
        return seats
    return seats.filter(pk__in=request.session[_SEATS]).exclude(role=Role.REFEREE)


def holds_account(request: HttpRequest, user: User) -> bool:
    """Whether this browser may act for the whole account. A guest's is no more than its seats."""
    if not is_limited(request):
        return True
    return user.is_guest and not user.memberships.exclude(pk__in=seats_reached(request, user)).exists()


def extend(request: HttpRequest, seat: Membership) -> None:
    request.session[_SEATS] = sorted({*request.session.get(_SEATS, ()), str(seat.pk)})


def lift(request: HttpRequest) -> None:
    """For a browser that has just shown the account's password, or set it."""
    request.session.pop(_SEATS, None)
