"""The way from a viewer to a party. One that is not theirs is missing."""

import uuid

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access.models import Membership
from campaigns.parties.models import Party


def parties_for(viewer: Membership) -> QuerySet[Party]:
    parties = viewer.campaign.parties.select_related("map")
    return parties if viewer.is_referee else parties.filter(audience_id=viewer.audience_id)


def party_for(viewer: Membership, party_id: uuid.UUID | str) -> Party:
    return get_object_or_404(parties_for(viewer), pk=party_id)
