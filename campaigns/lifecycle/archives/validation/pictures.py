"""Checks of the pictures in a file: tiles, handouts and recaps' trails."""

import math
from io import BytesIO

from campaigns.journal.models import Recap
from campaigns.lifecycle.archives.validation.base import require
from campaigns.mapmaking.pictures.tiles import top_level
from campaigns.mapmaking.schemas.pictures import TILE
from campaigns.maps.models import Handout, Picture, Tile
from rules.core import limits

BYTES_IN_A_RECAPS_PICTURE = 4_000_000


def size_at(picture: Picture, level: int) -> tuple[int, int]:
    return math.ceil(picture.width / 2**level), math.ceil(picture.height / 2**level)


def validate_tile(tile: Tile, picture: Picture) -> None:
    require(tile.level <= top_level(picture.width, picture.height), "its picture has no such level")
    width, height = size_at(picture, tile.level)
    size = (min(TILE, width - tile.x * TILE), min(TILE, height - tile.y * TILE))
    found = _size_of_webp(bytes(tile.webp), TILE, "it is too large a tile")
    require(found == size, "it is not the size of that part of its picture")


def validate_handout(handout: Handout) -> None:
    require(not handout.map_id or None not in (handout.column, handout.row), "it is on a map, but in no hex")
    require(not (handout.map_id and handout.page_id), "it is both on a map and on a page")
    for data, most in (
        (handout.thumbnail, limits.PIXELS_ALONG_A_THUMBNAIL),
        (handout.webp, limits.PIXELS_ALONG_A_HANDOUT),
    ):
        size = _size_of_webp(bytes(data), most, f"it is limited to {most:,} pixels along a side")
        # Only the plain kind, which is all that an export holds, has no room for metadata.
        plain = data[12:16] == b"VP8 " and len(data) <= 21 + int.from_bytes(data[16:20], "little")
        require(plain, "it is not a plain WebP picture")
    require(size == (handout.width, handout.height), "it is not the size that it says")


def validate_recap(recap: Recap) -> None:
    """Its picture is never decoded here, only served as a picture."""
    data = bytes(recap.picture)
    require(not data or data[:4] + data[8:12] == b"RIFFWEBP", "its picture is not a WebP picture")
    require(len(data) <= BYTES_IN_A_RECAPS_PICTURE, "its picture is larger than any that a recap has")


def _size_of_webp(data: bytes, longest_side: int, too_large: str) -> tuple[int, int]:
    from PIL import Image

    # Only this kind of WebP states a canvas, which the decoder would make before anyone could look at its size.
    if data[12:16] == b"VP8X":
        require(max(int.from_bytes(data[at : at + 3], "little") for at in (24, 27)) < longest_side, too_large)
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            require(max(image.size) <= longest_side, too_large)
            image.load()
            return image.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("it is not a whole WebP picture") from error
