"""Adding pictures to show the players, and renaming and moving them."""

import hashlib
import threading
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.common.exceptions import BadFile
from campaigns.feeds.services import publish
from campaigns.maps.messages import HandoutMessage
from campaigns.maps.models import Feature, Handout, MapHex, Page
from campaigns.maps.pixels import can_be_read_smaller, decode
from rules.core.limits import (
    CHARACTERS_IN_A_NAME,
    HANDOUTS_IN_A_CAMPAIGN,
    MEGAPIXELS_IN_A_HANDOUT,
    MEGAPIXELS_IN_A_JPEG_HANDOUT,
    PIXELS_ALONG_A_HANDOUT,
    PIXELS_ALONG_A_THUMBNAIL,
)

Place = MapHex | Feature | Page | None

# A large picture takes hundreds of megabytes while it is decoded.
_decoding = threading.Lock()


def add_handout(campaign: Campaign, data: bytes, name: str, place: Place = None) -> Handout:
    """Raises BadFile. A picture that the place already has is not added again.

    Call this outside a transaction: it decodes the file before it takes the campaign's lock.
    """
    where = place_fields(place)
    if same := campaign.handouts.filter(digest=_digest(data), **where).first():
        return same  # as it was downloaded from here
    _refuse_one_too_many(campaign)
    image = _encoded(data)
    with transaction.atomic():
        lock_campaign(campaign.pk)
        if same := campaign.handouts.filter(digest=image["digest"], **where).first():
            return same
        _refuse_one_too_many(campaign)
        handout = campaign.handouts.create(name=_plain(name), **image, **where)
        announce_handout(handout)
        return handout


@transaction.atomic
def change_handout(handout: Handout, fields: Mapping[str, Any]) -> None:
    """`fields` may hold a `name`, and all of `place_fields`."""
    lock_campaign(handout.campaign_id)
    handout.refresh_from_db()
    for field, value in fields.items():
        setattr(handout, field, value)
    handout.save(update_fields=list(fields))
    announce_handout(handout)


def announce_handout(handout: Handout) -> None:
    """Call this under the campaign's lock."""
    publish(handout.campaign.referees.pk, HandoutMessage(id=handout.pk))


def new_handout(campaign: Campaign, data: bytes, name: str) -> Handout:
    """One that is not saved yet, and has no place. Raises BadFile."""
    return Handout(campaign=campaign, name=_plain(name), **_encoded(data))


def place_fields(place: Place) -> dict[str, Any]:
    """What a handout holds when it is in this place."""
    nowhere = {"map_id": None, "column": None, "row": None, "feature_key": "", "page_id": None}
    if isinstance(place, MapHex | Feature):
        key = place.key if isinstance(place, Feature) else ""
        return nowhere | {"map_id": place.map_id, "column": place.column, "row": place.row, "feature_key": key}
    return nowhere | {"page_id": place and place.pk}


def _refuse_one_too_many(campaign: Campaign) -> None:
    if campaign.handouts.count() >= HANDOUTS_IN_A_CAMPAIGN:
        raise BadFile(f"A campaign holds {HANDOUTS_IN_A_CAMPAIGN:,} pictures at most. Delete one first.")


def _plain(name: str) -> str:
    words = "".join(letter if letter.isprintable() else " " for letter in name).split()
    return " ".join(words)[:CHARACTERS_IN_A_NAME] or "Picture"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _encoded(data: bytes) -> dict[str, Any]:
    most = MEGAPIXELS_IN_A_JPEG_HANDOUT if can_be_read_smaller(data) else MEGAPIXELS_IN_A_HANDOUT
    with _decoding:
        image = decode(data, megapixels=most, longest_side=PIXELS_ALONG_A_HANDOUT)
    width, height = image.size
    image.save(whole := BytesIO(), "WEBP", quality=82, method=2)
    image.thumbnail((PIXELS_ALONG_A_THUMBNAIL, PIXELS_ALONG_A_THUMBNAIL))
    image.save(small := BytesIO(), "WEBP", quality=75)
    webp = whole.getvalue()
    return {"width": width, "height": height, "digest": _digest(webp), "webp": webp, "thumbnail": small.getvalue()}
