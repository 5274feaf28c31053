"""The way from a request to what it may see. What is not for a viewer is missing, never forbidden."""

import uuid

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns.access.models import Audience, Invitation, Membership, Token, User


def seats_of(holder: object) -> QuerySet[Membership]:
    """The memberships that a user or a token acts as. A token has one, whatever else its owner belongs to."""
    seats = Membership.objects.select_related("campaign")
    if isinstance(holder, Token):
        return seats.filter(pk=holder.membership_id)
    if isinstance(holder, User):
        return seats.filter(user=holder)
    return seats.none()


def holder_of(request: HttpRequest) -> Token | User | None:
    holder = getattr(request, "auth", None) or request.user
    return holder if isinstance(holder, Token | User) else None


def user_of(request: HttpRequest) -> User:
    """The user of a page that is only for those signed in."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def viewer_of(request: HttpRequest, campaign_id: uuid.UUID | str) -> Membership:
    viewer = seats_of(holder_of(request)).filter(campaign_id=campaign_id).first()
    if viewer is None:
        raise Http404
    return viewer


def referee_of(request: HttpRequest, campaign_id: uuid.UUID | str) -> Membership:
    viewer = viewer_of(request, campaign_id)
    if not viewer.is_referee:
        raise Http404
    return viewer


def party_audiences_for(referee: Membership) -> QuerySet[Audience]:
    return referee.campaign.audiences.filter(for_referees=False).order_by("name")


def members_for(referee: Membership) -> QuerySet[Membership]:
    return referee.campaign.memberships.select_related("user", "audience").order_by("created")


def tokens_for(referee: Membership) -> QuerySet[Token]:
    tokens = Token.objects.filter(membership__campaign=referee.campaign)
    return tokens.select_related("membership__audience").order_by("created")


def invitations_for(referee: Membership) -> QuerySet[Invitation]:
    invitations = Invitation.objects.open().within(referee.campaign_id)
    return invitations.select_related("audience", "membership").order_by("created")
