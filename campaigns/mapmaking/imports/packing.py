"""A draft as small parts of compressed JSON: all but its hexes, and then those."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter

from campaigns.common.batches import batched
from campaigns.maps.drafts import Draft, DraftHex, Number

_HEXES_IN_A_PART = 2_000
_QUICKEST = 1


@cache
def _adapters() -> tuple[TypeAdapter[Draft], TypeAdapter[list[tuple[Number, DraftHex]]]]:
    return TypeAdapter(Draft), TypeAdapter(list[tuple[Number, DraftHex]])


def packed(draft: Draft) -> Iterator[bytes]:
    """For a draft with no pictures, since JSON cannot say which feature is a picture's owner."""
    whole, hexes = _adapters()
    yield zlib.compress(whole.dump_json(replace(draft, hexes={}, beneath=frozenset())), _QUICKEST)
    for batch in batched(draft.hexes.items(), _HEXES_IN_A_PART):
        yield zlib.compress(hexes.dump_json(batch, exclude_defaults=True), _QUICKEST)


def unpacked(first: bytes, others: Iterable[bytes]) -> Draft:
    whole, hexes = _adapters()
    draft = whole.validate_json(zlib.decompress(first))
    for part in others:
        draft.hexes.update(hexes.validate_json(zlib.decompress(part)))
    return draft
