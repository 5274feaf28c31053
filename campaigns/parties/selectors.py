"""Looks up parties for a seat. One that the seat may not read is a 404, and a player gets only what is released."""

import uuid

from django.db.models import UUIDField
from django.http import Http404

from campaigns.access.models import Seat
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.parties.models import Parties, Party

_PARTY = CompiledQuery(
    Party.objects.select_related("map").filter(pk=Parameter("id", UUIDField), campaign=Parameter("campaign", UUIDField))
)


def as_known_to(seat: Seat, party: Party) -> Party:
    return party if seat.is_referee else party.as_released()


def parties_for(seat: Seat) -> Parties:
    """Pass each through `as_known_to` before showing it."""
    return seat.campaign.parties.readable_by(seat).listed().select_related("map")


def own_party(seat: Seat) -> Party | None:
    """The party that this seat is in. A referee has none."""
    party = seat.campaign.parties.select_related("map").filter(audience_id=seat.audience_id).first()
    return party and party.as_released()


def first_party(seat: Seat) -> Party | None:
    """The one that this seat's screen opens on: a player's own, or for a referee the oldest that is still out."""
    if not seat.is_referee:
        return own_party(seat)
    parties = parties_for(seat).order_by("kind", "number")
    return parties.active().first() or parties.first()


def party_for(seat: Seat, party_id: uuid.UUID | str) -> Party:
    if not (party := _PARTY.first(id=party_id, campaign=seat.campaign_id)):
        raise Http404
    party.campaign = seat.campaign
    if seat.is_referee:
        return party
    is_their_own = party.audience_id == seat.audience_id and party.state != "undone"
    if not is_their_own and not seat.campaign.parties.readable_by(seat).filter(pk=party_id).exists():
        raise Http404
    return party.as_released()


def read_again(party: Party, *, referee: bool) -> Party:
    """As it stands now, for a reader that must not be overtaken by an order."""
    fresh = party.campaign.parties.select_related("map").get(pk=party.pk)
    return fresh if referee else fresh.as_released()
