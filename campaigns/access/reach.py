"""How much of an account a browser holds.

A referee could use a rejoin code themselves, so a code opens one seat and never the account behind it. A browser that
has shown no password therefore keeps a list of the seats that it came by, and reaches no others. It also keeps
whose code it came by, and loses that seat when they stop being a referee.
"""

import uuid

from django.db.models import Exists, Q, QuerySet
from django.http import HttpRequest

from campaigns.access.models import Membership, Role, User

_SEATS = "seats"
_CODES = "codes"


def is_limited(request: HttpRequest) -> bool:
    return _SEATS in request.session


def seats_reached(request: HttpRequest, user: User) -> QuerySet[Membership]:
    seats = Membership.objects.filter(user=user)
    if not is_limited(request):
        return seats
    for seat_id, referee_id in request.session.get(_CODES, {}).items():
        seats = seats.filter(~Q(pk=seat_id) | Exists(Membership.objects.filter(pk=referee_id, role=Role.REFEREE)))
    return seats.filter(pk__in=request.session[_SEATS]).exclude(role=Role.REFEREE)


def holds_account(request: HttpRequest, user: User) -> bool:
    """Whether this browser may act for the whole account. A guest's is no more than its seats."""
    if not is_limited(request):
        return True
    return user.is_guest and not user.memberships.exclude(pk__in=seats_reached(request, user)).exists()


def extend(request: HttpRequest, seat: Membership) -> None:
    request.session[_SEATS] = sorted({*request.session.get(_SEATS, ()), str(seat.pk)})


def note_code(request: HttpRequest, seat: Membership, referee_id: uuid.UUID | None) -> None:
    """For a browser that has gained a seat by the code that this referee was shown."""
    if referee_id:
        request.session[_CODES] = request.session.get(_CODES, {}) | {str(seat.pk): str(referee_id)}


def lift(request: HttpRequest) -> None:
    """For a browser that has just shown the account's password, or set it."""
    request.session.pop(_SEATS, None)
    request.session.pop(_CODES, None)
