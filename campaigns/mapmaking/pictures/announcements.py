"""Changing a map's picture under the campaign's lock, and telling those who can see the change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.feeds.services import publish
from campaigns.mapmaking.schemas.pictures import PictureMessage
from campaigns.maps.locks import lock_map
from campaigns.maps.models import Map


@contextmanager
def announced(map: Map) -> Iterator[None]:
    """Players get a message only if the picture was safe for them before the change, or is after it."""
    with transaction.atomic():
        campaign = lock_map(map)
        shared = map.pictures.filter(safe=True).values_list("id", "grid", "printed_numbers")
        before = shared.first()
        yield
        message = PictureMessage(map=map.pk)
        publish(campaign.referees.pk, message)
        if shared.first() != before:
            for audience_id in campaign.parties.known_to_be_on(map).values_list("audience_id", flat=True):
                publish(audience_id, message)
