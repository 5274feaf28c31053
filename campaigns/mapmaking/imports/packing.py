"""A draft as small parts of compressed JSON: first all but what is written in its hexes, and then that."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, repeat
from uuid import UUID

from pydantic import BaseModel, RootModel

from campaigns.common.batches import batched
from campaigns.maps.drafts import Draft, DraftHex, Number
from campaigns.maps.overviews import Strip, overview_of

_HEXES_IN_A_PART = 2_000
_QUICKEST = 1


class _Outline(BaseModel):
    draft: Draft
    """Without its hexes."""
    grounds: list[DraftHex]
    strips: list[Strip]
    revision: UUID | None = None


class _Keyed(RootModel[list[tuple[Number, DraftHex]]]):
    pass


def packed(draft: Draft, revision: UUID | None) -> Iterator[bytes]:
    """For a draft with no pictures, since JSON cannot say which feature is a picture's owner.

    `revision` is that of the map to merge on to, whose layout and hexes decide how a file is read.
    """
    ground = ("terrain", "terrain_words", "zone", "region")
    hexes = ((*number, hex.terrain, hex.terrain_words, hex.zone, hex.region) for number, hex in draft.hexes.items())
    overview = overview_of(hexes, lambda *values: dict(zip(ground, values, strict=True)))
    outline = {"draft": replace(draft, hexes={}, beneath=frozenset()), "revision": revision, **overview}
    yield _compressed(_Outline.model_validate(outline))
    numbered = draft.hexes.items()
    keyed = ((at, hex) for at, hex in numbered if hex.description or hex.notes or hex.features or hex.exported)
    for batch in batched(keyed, _HEXES_IN_A_PART):
        yield _compressed(_Keyed(batch))


def _compressed(part: BaseModel) -> bytes:
    return zlib.compress(part.model_dump_json().encode(), _QUICKEST)


def unpacked(parts: Sequence[bytes], revision: UUID | None) -> Draft | None:
    """None if it was read for another revision. Change none of its bare hexes: those that are alike are one object."""
    outline = _Outline.model_validate_json(zlib.decompress(parts[0]))
    if outline.revision != revision:
        return None
    hexes = outline.draft.hexes
    for strip in outline.strips:
        numbers = zip(repeat(strip.column), count(strip.first_row), strict=False)
        hexes.update(zip(numbers, (outline.grounds[index] for index in strip.hexes), strict=False))
    for part in parts[1:]:
        hexes.update(_Keyed.model_validate_json(zlib.decompress(part)).root)
    return outline.draft
