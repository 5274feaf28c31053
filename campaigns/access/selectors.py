"""Authorization: which seat a request acts as. What is not for that seat gets 404, never 403."""

import uuid

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet, UUIDField
from django.http import Http404, HttpRequest

from campaigns.access.models import Audience, Invitation, Role, Seat, Token, User
from campaigns.access.sessions import reaches
from campaigns.common.compiled import CompiledQuery, Parameter

_SEATS = Seat.objects.select_related("campaign")
_SEAT = CompiledQuery(_SEATS.filter(pk=Parameter("id", UUIDField)))
_USERS_SEAT = CompiledQuery(_SEATS.filter(user=Parameter("user", UUIDField), campaign=Parameter("campaign", UUIDField)))


class NoSeat(Http404):
    """The request reaches no seat in this campaign, which may not exist."""

    def __init__(self, campaign_id: uuid.UUID | str) -> None:
        super().__init__()
        self.campaign_id = campaign_id


def seats_of(request: HttpRequest) -> QuerySet[Seat]:
    """The seats that a request may act as. A token has one, whatever else its owner belongs to."""
    match holder_of(request):
        case Token() as token:
            seats = Seat.objects.filter(pk=token.seat_id)
        case User() as user:
            seats = Seat.objects.filter(pk__in=[seat.pk for seat in user.seats.all() if reaches(request, seat)])
        case _:
            seats = Seat.objects.none()
    return seats.select_related("campaign")


def seat_in(request: HttpRequest, campaign_id: uuid.UUID | str) -> Seat | None:
    """The one of `seats_of` that is in this campaign."""
    if not isinstance(user := holder_of(request), User):
        return seats_of(request).filter(campaign_id=campaign_id).first()
    seat = _USERS_SEAT.first(user=user.pk, campaign=campaign_id)
    return seat if seat and reaches(request, seat) else None


def holder_of(request: HttpRequest) -> Token | User | None:
    holder = getattr(request, "auth", None) or request.user
    return holder if isinstance(holder, Token | User) else None


def user_of(request: HttpRequest) -> User:
    """The user of a page that is only for those signed in."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def seat_of(request: HttpRequest, campaign_id: uuid.UUID | str) -> Seat:
    """The first call uses the seat that was read with the token. A later one, as after a lock, reads it again."""
    holder = holder_of(request)
    if isinstance(holder, Token) and not hasattr(request, "seat"):
        seat = holder.seat if str(holder.seat.campaign_id) == str(campaign_id) else None
    else:
        seat = seat_in(request, campaign_id)
    if seat is None:
        raise NoSeat(campaign_id)
    if seat.role == Role.OBSERVER and request.method not in ("GET", "HEAD", "OPTIONS"):
        raise PermissionDenied("This token is read-only.")
    request.seat = seat  # type: ignore[attr-defined]  # base.html has the page watch this seat
    return seat


def seat_by_id(id: uuid.UUID) -> Seat | None:
    """For a socket, which has been authorized for this seat."""
    return _SEAT.first(id=id)


def referee_of(request: HttpRequest, campaign_id: uuid.UUID | str) -> Seat:
    seat = seat_of(request, campaign_id)
    if not seat.is_referee:
        raise Http404
    return seat


def owner_of(request: HttpRequest, campaign_id: uuid.UUID | str) -> Seat:
    seat = seat_of(request, campaign_id)
    if not seat.is_owner:
        raise PermissionDenied("Only the campaign's owner may do that, and no token is the owner.")
    return seat


def party_audiences_for(referee: Seat) -> QuerySet[Audience]:
    """Where people can be seated: the towns, and then the parties that have not ended."""
    return referee.campaign.audiences.filter(party__state="active").order_by("-party__kind", "name")


def seats_listed_for(referee: Seat) -> QuerySet[Seat]:
    return referee.campaign.seats.select_related("user", "audience__party").order_by("created")


def tokens_for(referee: Seat) -> QuerySet[Token]:
    tokens = Token.objects.filter(seat__campaign=referee.campaign)
    return tokens.select_related("seat__audience__party", "made_by").order_by("created")


def invitations_for(referee: Seat) -> QuerySet[Invitation]:
    invitations = Invitation.objects.open().within(referee.campaign_id).exclude(kind=Invitation.Kind.DEMO)
    return invitations.select_related("audience__party", "seat").order_by("created")
