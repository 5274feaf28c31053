"""A draft as small parts of compressed JSON: first all but what is written in its hexes, and then that."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, repeat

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


class _Keyed(RootModel[list[tuple[Number, DraftHex]]]):
    pass


def packed(draft: Draft) -> Iterator[bytes]:
    """For a draft with no pictures, since JSON cannot say which feature is a picture's owner."""
    ground = ("terrain", "terrain_words", "zone", "region")
    hexes = ((*number, hex.terrain, hex.terrain_words, hex.zone, hex.region) for number, hex in draft.hexes.items())
    overview = overview_of(hexes, lambda *values: dict(zip(ground, values, strict=True)))
    yield _compressed(_Outline.model_validate({"draft": replace(draft, hexes={}, beneath=frozenset()), **overview}))
    keyed = ((at, hex) for at, hex in draft.hexes.items() if hex.description or hex.notes or hex.features)
    for batch in batched(keyed, _HEXES_IN_A_PART):
        yield _compressed(_Keyed(batch))


def _compressed(part: BaseModel) -> bytes:
    return zlib.compress(part.model_dump_json().encode(), _QUICKEST)


def unpacked(first: bytes, others: Iterable[bytes]) -> Draft:
    """Change none of its hexes: those of the same bare ground are one object."""
    outline = _Outline.model_validate_json(zlib.decompress(first))
    hexes = outline.draft.hexes
    for strip in outline.strips:
        numbers = zip(repeat(strip.column), count(strip.first_row), strict=False)
        hexes.update(zip(numbers, (outline.grounds[index] for index in strip.hexes), strict=False))
    for part in others:
        hexes.update(_Keyed.model_validate_json(zlib.decompress(part)).root)
    return outline.draft
