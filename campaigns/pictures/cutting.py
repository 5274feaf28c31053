"""Cutting an upload into tiles, and putting it in place of the map's picture."""

import uuid
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.access.services import lock_campaign
from campaigns.maps.drafts import MapFileError
from campaigns.pictures.announcing import announced
from campaigns.pictures.decoding import decode
from campaigns.pictures.finding import picture_of
from campaigns.pictures.models import Original, Picture, Stage, Tile
from campaigns.pictures.tiles import cut_tiles

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_TRIES = 3


def cut_original(picture_id: uuid.UUID) -> None:
    """Running twice does no harm."""
    waiting = Picture.objects.filter(pk=picture_id, stage=Stage.CUTTING)
    waiting.update(tries=F("tries") + 1, touched=timezone.now())
    picture, original = waiting.select_related("map").first(), Original.objects.filter(pk=picture_id).first()
    if not picture or not original:
        return
    try:
        if picture.tries > MOST_TRIES:
            raise MapFileError("The server stopped each time it read this picture. Try a smaller one.")
        cut(picture, decode(bytes(original.data)))
    except MapFileError as error:
        with transaction.atomic():
            if waiting.update(stage=Stage.FAILED, fault=str(error)):
                Original.objects.filter(pk=picture_id).delete()
                picture.tiles.all().delete()


def cut(picture: Picture, image: "Image") -> None:
    """In short transactions, so that tables in play can write between them. A newer upload ends it."""
    waiting = Picture.objects.filter(pk=picture.pk, stage=Stage.CUTTING)
    for row, percent in cut_tiles(picture.pk, image):
        with transaction.atomic():
            if not waiting.update(percent=percent, touched=timezone.now()):
                return
            Tile.objects.bulk_create(row, ignore_conflicts=True)
    with transaction.atomic():
        lock_campaign(picture.map.campaign_id)
        if waiting.exists():
            _put_in_place(picture, image.size)


def _put_in_place(picture: Picture, size: tuple[int, int]) -> None:
    """A retouched picture keeps its grid, but nobody has yet said that it is safe."""
    with announced(picture.map):
        if old := picture_of(picture.map):
            picture.grid = old.grid if (old.width, old.height) == size else None
            old.delete()
        picture.stage, (picture.width, picture.height) = Stage.READY, size
        picture.save(update_fields=["stage", "width", "height", "grid"])
        Original.objects.filter(pk=picture.pk).delete()
