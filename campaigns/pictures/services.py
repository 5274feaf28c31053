"""Giving a map a picture, and taking it away."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.access.services import lock_campaign
from campaigns.maps.models import Map
from campaigns.pictures.announcing import announced
from campaigns.pictures.cutting import cut
from campaigns.pictures.decoding import decode, is_picture, measure
from campaigns.pictures.models import Original, Picture, Stage
from campaigns.pictures.tasks import cut_picture

__all__ = ["attach_picture", "is_picture", "remove_picture", "upload_to"]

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


def remove_picture(map: Map) -> None:
    with announced(map):
        map.pictures.all().delete()


def _nudge(picture: Picture) -> None:
    transaction.on_commit(lambda: cut_picture.delay(str(picture.pk)), robust=True)
