"""One step of undo for a change that is too large to write through the layers, such as a merge."""

import json
from collections import defaultdict
from typing import Any

from campaigns.common.batches import batched
from campaigns.mapmaking.editor.layers import Place
from campaigns.mapmaking.editor.writer import PLACES_IN_A_BATCH
from campaigns.mapmaking.models import Edit, Patch
from campaigns.maps.bulk import inserting_plain

_COLUMNS = ("edit_id", "layer", "places", "size", "before", "after", "undone")
# Undo runs backwards. A hex must be empty before it can go, and a region must have its hexes before its tribe.
# A picture must leave its page before the page goes.
_TURN = {"ground": 0, "tribe": 2, "last tribe": 2, "handout": 2}


class Patches:
    """Collects and encodes patches before the lock is taken, so that saving them is one statement."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str | None, str | None], list[Place]] = defaultdict(list)
        self._rows: list[tuple[Any, ...]] = []

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, layer: str, place: Place, before: Any, after: Any) -> None:
        self._places[layer, _encoded(before), _encoded(after)].append(place)

    def prepare(self) -> None:
        for layer, before, after in sorted(self._places, key=lambda change: (_TURN.get(change[0], 1), change[0])):
            for part in batched(self._places[layer, before, after], PLACES_IN_A_BATCH):
                self._rows.append((layer, json.dumps(part), len(part), before, after, False))

    def save(self, edit: Edit) -> None:
        inserting_plain(Patch, _COLUMNS, ((edit.pk, *row) for row in self._rows)).run()


def _encoded(value: Any) -> str | None:
    return None if value is None else json.dumps(value)
