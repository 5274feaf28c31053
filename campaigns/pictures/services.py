"""Giving a map a picture, changing it, and taking it away."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.access.services import lock_campaign
from campaigns.maps.models import Map
from campaigns.pictures.announcing import announced
from campaigns.pictures.cutting import cut
from campaigns.pictures.decoding import decode, is_picture, measure
from campaigns.pictures.finding import picture_of
from campaigns.pictures.fitting import change_layout
from campaigns.pictures.models import Original, Picture, Stage
from campaigns.pictures.refusal import PictureRefused
from campaigns.pictures.schemas import PictureChange
from campaigns.pictures.tasks import cut_picture

__all__ = ["attach_picture", "change_picture", "is_picture", "remove_picture", "upload_to"]

PIXELS_CUT_AT_ONCE = 4_000_000
STALLED_AFTER = timedelta(minutes=1)


def attach_picture(map: Map, data: bytes) -> Picture:
    """Raises MapFileError. A large picture is left to a worker, and damage past its header shows as its `fault`."""
    image = decode(data) if measure(data) <= PIXELS_CUT_AT_ONCE else None
    with transaction.atomic():
        lock_campaign(map.campaign_id)
        map.pictures.exclude(stage=Stage.READY).delete()
        picture = map.pictures.create()
        if image is None:
            Original.objects.create(picture=picture, data=data)
            _nudge(picture)
    if image is not None:
        try:
            cut(picture, image)
        except BaseException:
            picture.delete()
            raise
    return picture


def upload_to(map: Map) -> Picture | None:
    """The upload that is being cut or has failed. Asking starts it again if its task died with a worker or broker."""
    upload = map.pictures.exclude(stage=Stage.READY).first()
    if upload and upload.stage == Stage.CUTTING and upload.touched < timezone.now() - STALLED_AFTER:
        stalled = map.pictures.filter(pk=upload.pk, stage=Stage.CUTTING)
        if not Original.objects.filter(picture=upload).exists():
            stalled.delete()
            return None
        stalled.update(touched=timezone.now())
        _nudge(upload)
    return upload


def change_picture(map: Map, change: PictureChange) -> None:
    with announced(map):
        map.refresh_from_db()
        picture = picture_of(map)
        if not picture:
            raise PictureRefused("no_picture", "This map has no picture. Upload one first.")
        if change.id not in (None, picture.pk):
            raise PictureRefused("stale", "Someone has replaced the picture. Look at the new one first.")
        if change.alignment:
            if change.alignment.layout != map.grid:
                change_layout(map, change.alignment.layout)
            picture.grid = change.alignment.model_dump(mode="json")
        if change.safe is not None:
            picture.safe = change.safe
        if picture.safe and not picture.grid:
            raise PictureRefused("not_aligned", "Align the grid before you show the picture to players.")
        picture.save(update_fields=["grid", "safe"])


def remove_picture(map: Map) -> None:
    with announced(map):
        map.pictures.all().delete()


def _nudge(picture: Picture) -> None:
    transaction.on_commit(lambda: cut_picture.apply_async((str(picture.pk),), queue="slow"), robust=True)
