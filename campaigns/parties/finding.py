"""The way from a viewer to a party. One that is not theirs is missing."""

import uuid

from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.access.models import Membership
from campaigns.parties.models import Parties, Party


def parties_for(viewer: Membership) -> Parties:
    """All that they may read. Players keep a party that ended while they sat in it, or that theirs took in."""
    parties = viewer.campaign.parties.listed().select_related("map")
    if viewer.is_referee:
        return parties
    witnessed = Party.objects.filter(witnesses=viewer.pk).values("pk")
    taken_in = Party.objects.filter(readers=viewer.audience_id).values("pk")
    return parties.filter(Q(audience_id=viewer.audience_id) | Q(pk__in=witnessed) | Q(pk__in=taken_in))


def own_party(viewer: Membership) -> Party | None:
    """The one that they sit in. A referee has none."""
    return viewer.campaign.parties.select_related("map").filter(audience_id=viewer.audience_id).first()


def party_for(viewer: Membership, party_id: uuid.UUID | str) -> Party:
    """A referee still finds one that has been undone, since the undo may have been sent to it."""
    parties = viewer.campaign.parties.select_related("map") if viewer.is_referee else parties_for(viewer)
    return get_object_or_404(parties, pk=party_id)
