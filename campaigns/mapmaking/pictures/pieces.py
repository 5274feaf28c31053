"""The pieces of a safe picture that players get: one for each hex that they have seen, and not a pixel more."""

import math
import uuid
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from campaigns.mapmaking.pictures.tiles import Box, read_box
from campaigns.mapmaking.schemas.pictures import PIECE
from campaigns.maps.alignment import Alignment
from campaigns.maps.selectors.pictures import players_picture_of
from campaigns.parties.charts import sources_of
from campaigns.parties.models import Party
from rules.core.hexes import Hex

if TYPE_CHECKING:
    from PIL.Image import Image

_HALF_HEIGHT = math.sqrt(3) / 2
# A piece's outline is a little wide, so that no seam shows between two.
_OVERLAP = 1.02
# Left, top, right and bottom, in radii from the hex's centre.
_NUMBER_BOXES = {
    "top": (-0.55, -1.0, 0.55, -0.35),
    "bottom": (-0.55, 0.35, 0.55, 1.0),
    "left": (-1.0, -0.55, -0.35, 0.55),
    "right": (0.35, -0.55, 1.0, 0.55),
    "centre": (-0.55, -0.3, 0.55, 0.3),
}


def pieces_for(party: Party, numbers: Iterable[tuple[int, int]]) -> dict[tuple[int, int], bytes]:
    """WebP files, for those of these columns and rows that are on the party's chart."""
    picture = players_picture_of(party.map)
    if not picture or not (alignment := picture.alignment):
        return {}
    size = (picture.width, picture.height)
    sources = sources_of(party, numbers)
    pieces = {at: _piece(picture.pk, size, alignment, picture.printed_numbers, true) for at, true in sources.items()}
    return {at: piece for at, piece in pieces.items() if piece}


@lru_cache(maxsize=2048)
def _piece(picture_id: uuid.UUID, size: tuple[int, int], alignment: Alignment, printed: str, hex: Hex) -> bytes | None:
    """Pixels outside the hex are dropped first, since scaling and compression both mix neighbours together."""
    from PIL import Image, ImageStat

    (x, y), (wide, tall) = alignment.centre(hex), alignment.radii
    left, top, right, bottom = math.floor(x - wide), math.floor(y - tall), math.ceil(x + wide), math.ceil(y + tall)
    box = (max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1]))
    if box[0] >= box[2] or box[1] >= box[3]:
        return None
    inside = _pixels_inside(box, (x, y), (wide, tall), alignment.layout.flat)
    if number := _NUMBER_BOXES.get(printed):  # a lost party would read its true hex there
        west, east = (round(x - box[0] + wide * part) for part in number[::2])
        north, south = (round(y - box[1] + tall * part) for part in number[1::2])
        inside.paste(0, (west, north, east, south))
    if not inside.getbbox():
        return None
    ground = read_box(picture_id, 0, box)
    # The hex's own colour stands in for its neighbours, its number, and any of it that hangs over the picture's edge.
    kept = Image.new("RGB", (right - left, bottom - top), tuple(ImageStat.Stat(ground, inside).median))
    kept.paste(ground, (box[0] - left, box[1] - top), inside)
    frame = (x - wide - left, y - tall - top, x + wide - left, y + tall - top)
    piece = kept.resize((PIECE, PIECE), Image.Resampling.BICUBIC, frame)
    piece.putalpha(_outline(alignment.layout.flat))
    file = BytesIO()
    piece.save(file, "WEBP", quality=80, method=1)
    return file.getvalue()


def _pixels_inside(box: Box, centre: tuple[float, float], radii: tuple[float, float], flat: bool) -> "Image":
    """A mask of the pixels whose centres are in a hex. Pillow's polygons would take in some beyond the edge."""
    from PIL import Image

    left, top, right, bottom = box
    mask = Image.new("L", (right - left, bottom - top))
    for row in range(top, bottom):
        down = abs(row + 0.5 - centre[1]) / radii[1]
        if down >= (_HALF_HEIGHT if flat else 1):
            continue
        reach = radii[0] * (1 - down / math.sqrt(3) if flat else min(_HALF_HEIGHT, (1 - down) * math.sqrt(3)))
        start, end = math.floor(centre[0] - reach + 0.5), math.ceil(centre[0] + reach - 0.5)
        if start < end:
            mask.paste(255, (start - left, row - top, end - left, row - top + 1))
    return mask


@lru_cache(maxsize=2)
def _outline(flat: bool) -> "Image":
    radius = PIECE / 2 * _OVERLAP
    return _pixels_inside((0, 0, PIECE, PIECE), (PIECE / 2, PIECE / 2), (radius, radius), flat)
