"""Collects the patches of one step of undo."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from campaigns.common.batches import batched
from campaigns.mapmaking.editor.layers import Place
from campaigns.mapmaking.models import Edit, Patch
from campaigns.maps.bulk import inserting_plain

_PLACES_IN_A_PATCH = 2_000
_CHARACTERS_IN_A_CHANGE = 500
_COLUMNS = ("edit_id", "layer", "places", "size", "before", "after", "undone")
# Undo runs backwards. A hex must be empty before it can go, and a region must have its hexes before its tribe.
# A picture must leave its page before the page goes.
_TURN = {"ground": 0, "tribe": 2, "last tribe": 2, "handout": 2}


class Patches:
    """They can be encoded by `prepare` before the lock is taken, and saving them is one statement."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str | None, str | None], list[Place]] = defaultdict(list)
        self._rows: list[tuple[Any, ...]] = []

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, layer: str, place: Place, before: Any, after: Any) -> None:
        self.add_alike(layer, [place], before, after)

    def add_alike(self, layer: str, places: Iterable[Place], before: Any, after: Any) -> None:
        self._places[layer, _encoded(before), _encoded(after)].extend(places)

    def weight(self) -> int:
        """In changes of a plain value, each of which takes about as long to write, undo or redo."""
        regions = {name for layer, *names in self._places if layer == "region" for name in names}
        return 2 * len(regions) + sum(
            len(places) * ((3 if layer == "feature" else 1) + len(f"{before}{after}") // _CHARACTERS_IN_A_CHANGE)
            for (layer, before, after), places in self._places.items()
        )

    def prepare(self) -> None:
        for layer, before, after in sorted(self._places, key=lambda change: (_TURN.get(change[0], 1), change[0])):
            for part in batched(self._places[layer, before, after], _PLACES_IN_A_PATCH):
                self._rows.append((layer, json.dumps(part), len(part), before, after, False))

    def save(self, edit: Edit) -> None:
        inserting_plain(Patch, _COLUMNS, ((edit.pk, *row) for row in self._rows)).run()


def _encoded(value: Any) -> str | None:
    return None if value is None else json.dumps(value)
