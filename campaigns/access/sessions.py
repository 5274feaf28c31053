"""Limited sessions: which of an account's seats a browser may use.

A referee could use a rejoin code themselves, so a code opens one seat and never the account behind it. A browser that
has shown no password therefore keeps a list of the seats that it came by, and reaches no others. It also keeps
whose code it came by, and loses that seat when they stop being a referee.

Using a code also takes the seat from every other browser, since one of them may be lost. So each session notes how
many codes a seat had used when it came in, and reaches the seat only while that count stands.
"""

import uuid
from enum import StrEnum

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from campaigns.access.models import Role, Seat, User

_SEATS = "seats"
_CODES = "codes"
_REJOINS = "rejoins"


class Loss(StrEnum):
    """Why a browser has lost a seat that its person still has."""

    REJOINED = "rejoined"
    REFEREE_LEFT = "referee_left"
    PROMOTED = "promoted"


def is_limited(request: HttpRequest) -> bool:
    return _SEATS in request.session


def reaches(request: HttpRequest, seat: Seat) -> bool:
    """Whether this browser may use one of its user's seats."""
    id = str(seat.pk)
    if seat.rejoins not in (0, request.session.get(_REJOINS, {}).get(id)):
        return False
    if not is_limited(request):
        return True
    if id not in request.session[_SEATS] or seat.role == Role.REFEREE:
        return False
    referee_id = request.session.get(_CODES, {}).get(id)
    return not referee_id or Seat.objects.filter(pk=referee_id, role=Role.REFEREE).exists()


def holds_account(request: HttpRequest, user: User) -> bool:
    """Whether this browser may act for the whole account. A guest's is no more than its seats."""
    if not is_limited(request):
        return True
    return user.is_guest and reaches_every_seat(request, user)


def reaches_every_seat(request: HttpRequest, user: User) -> bool:
    return all(reaches(request, seat) for seat in user.seats.all())


def loss_of(request: HttpRequest, user: User, campaign_id: uuid.UUID | str) -> Loss | None:
    """For a browser that reaches no seat in a campaign. It is told nothing of a seat that it never had."""
    seat = user.seats.filter(campaign_id=campaign_id).first()
    if seat is None or (is_limited(request) and str(seat.pk) not in request.session[_SEATS]):
        return None
    if seat.rejoins != request.session.get(_REJOINS, {}).get(str(seat.pk), 0):
        return Loss.REJOINED
    return Loss.PROMOTED if seat.is_referee else Loss.REFEREE_LEFT


def let_in_by(referees: list[Seat]) -> list[Seat]:
    """The seats that some browser holds only by a code of these referees. It reads every session, so ask seldom."""
    ids, seats = {str(referee.pk) for referee in referees}, set()
    for session in Session.objects.filter(expire_date__gt=timezone.now()).iterator():
        data = session.get_decoded()
        theirs = [seat_id for seat_id, referee_id in data.get(_CODES, {}).items() if referee_id in ids]
        for seat in Seat.objects.filter(pk__in=theirs).exclude(role=Role.REFEREE):
            is_signed_in = seat.user and data.get(HASH_SESSION_KEY) == seat.user.get_session_auth_hash()
            if is_signed_in and data.get(_REJOINS, {}).get(str(seat.pk), 0) == seat.rejoins:
                seats.add(seat)
    return sorted(seats, key=lambda seat: seat.name.casefold())


def extend(request: HttpRequest, seat: Seat) -> None:
    request.session[_SEATS] = sorted({*request.session.get(_SEATS, ()), str(seat.pk)})


def note_code(request: HttpRequest, seat: Seat, referee_id: uuid.UUID | None) -> None:
    """For a browser that has gained a seat by the code that this referee was shown."""
    if referee_id:
        request.session[_CODES] = request.session.get(_CODES, {}) | {str(seat.pk): str(referee_id)}


def note_rejoin(request: HttpRequest, seat: Seat) -> None:
    request.session[_REJOINS] = request.session.get(_REJOINS, {}) | {str(seat.pk): seat.rejoins}


def lift_limit(request: HttpRequest, user: User) -> None:
    """For a browser that has just shown the account's password, or set it."""
    request.session.pop(_SEATS, None)
    request.session.pop(_CODES, None)
    request.session[_REJOINS] = {str(seat.pk): seat.rejoins for seat in user.seats.filter(rejoins__gt=0)}
