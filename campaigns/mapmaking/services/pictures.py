"""Giving a map a picture, changing it, and taking it away."""

import uuid

from django.db import transaction
from django.utils import timezone

from campaigns.common.exceptions import Conflict
from campaigns.common.jobs import enqueue
from campaigns.common.leases import LEASE_DURATION, Lease
from campaigns.mapmaking.pictures.announcements import announced
from campaigns.mapmaking.pictures.jobs import cut
from campaigns.mapmaking.pictures.map_fit import change_layout
from campaigns.mapmaking.schemas.pictures import PictureChange
from campaigns.mapmaking.tasks import cut_picture
from campaigns.maps.locks import lock_map
from campaigns.maps.models import Map, Original, Picture, PictureStatus
from campaigns.maps.pixels import decode, measure
from campaigns.maps.selectors.pictures import picture_of

PIXELS_CUT_AT_ONCE = 4_000_000


def attach_picture(map: Map, data: bytes) -> None:
    """Raises BadFile. A large picture is queued for a worker, which reports any later error in `detail`."""
    if measure(data) <= PIXELS_CUT_AT_ONCE:
        _cut_at_once(map, data)
        return
    with transaction.atomic():
        picture = _new_upload(map)
        Original.objects.create(picture=picture, data=data)
        enqueue(cut_picture, picture)


def _cut_at_once(map: Map, data: bytes) -> None:
    image, id = decode(data), uuid.uuid4()
    lease = Lease(_new_upload(map, lease_id=id, leased_until=timezone.now() + LEASE_DURATION), id)
    try:
        with lease.held():
            cut(lease, image)
    except BaseException:
        lease.row.delete()
        raise


@transaction.atomic
def _new_upload(map: Map, **fields: object) -> Picture:
    lock_map(map)
    map.pictures.exclude(status=PictureStatus.READY).delete()
    return map.pictures.create(**fields)


def change_picture(map: Map, change: PictureChange) -> None:
    with announced(map):
        map.refresh_from_db()
        picture = picture_of(map)
        if not picture:
            raise Conflict("no_picture", "This map has no picture. Upload one first.")
        if change.id not in (None, picture.pk):
            raise Conflict("stale", "Someone has replaced the picture. Look at the new one first.")
        if change.alignment:
            if change.alignment.layout != map.grid:
                change_layout(map, change.alignment.layout)
            picture.grid = change.alignment.model_dump(mode="json")
        if change.safe is not None:
            picture.safe = change.safe
        if change.printed_numbers is not None:
            picture.printed_numbers = change.printed_numbers
        if picture.safe and not picture.grid:
            raise Conflict("not_aligned", "Align the grid before you show the picture to players.")
        picture.save(update_fields=["grid", "safe", "printed_numbers"])


def remove_picture(map: Map) -> None:
    with announced(map):
        map.pictures.all().delete()
