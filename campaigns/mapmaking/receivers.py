"""Records edits to a hex's key in the editor's undo history."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from campaigns.access.models import Seat
from campaigns.mapmaking.editor.history import begin_edit
from campaigns.mapmaking.models import Patch
from campaigns.maps.models import MapHex
from campaigns.maps.services.key import Snapshot
from campaigns.maps.signals import key_edited


@receiver(key_edited)
def record_key_edit(hex: MapHex, by: Seat, summary: str, before: Snapshot, after: Snapshot, **_: Any) -> None:
    differences = [(layer, what, old, new) for layer, what, old, new in _compared(before, after) if old != new]
    if differences:
        edit = begin_edit(hex.map, by, summary)
        Patch.objects.bulk_create(
            Patch(edit=edit, layer=layer, places=[[hex.column, hex.row, *what]], before=old, after=new)
            for layer, what, old, new in differences
        )


def _compared(before: Snapshot, after: Snapshot) -> Iterator[tuple[str, list[str], Any, Any]]:
    for field, value in before.fields.items():
        yield field, [], value, after.fields[field]
    for name in before.tribes | after.tribes:
        layer = "tribe" if name in after.tribes else "last tribe"
        yield layer, [name], before.tribes.get(name, ""), after.tribes.get(name, "")
    for id in before.features | after.features:
        old, new = before.features.get(id), after.features.get(id)
        if old and new:
            yield from ((f"feature {field}", [id], old[field], new[field]) for field in old)
        else:
            yield "feature", [id], old, new
