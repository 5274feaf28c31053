"""Each referee's own undo and redo on a map. A value is reverted only if nobody has changed it since."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.access.models import Seat
from campaigns.common.batches import delete_by_keys
from campaigns.mapmaking.editor.layers import LAYERS, Place
from campaigns.mapmaking.editor.writer import MapWriter
from campaigns.mapmaking.models import Edit, MergedNotes, Patch
from campaigns.maps.bulk import updating
from campaigns.maps.models import Map
from campaigns.maps.services.key import terrain_names
from campaigns.play.models import Order

STEPS_KEPT = 100


class _Turn(NamedTuple):
    """A patch, the way that it is to be applied."""

    id: int
    layer: str
    places: list[Place]
    left: Any
    wanted: Any


def _edits(map: Map, author: Seat) -> QuerySet[Edit]:
    return Edit.objects.filter(map=map, author=author)


def next_step(map: Map, author: Seat, *, undo: bool) -> Edit | None:
    edits = _edits(map, author).filter(undone=not undo)
    return edits.last() if undo else edits.first()


def begin_edit(map: Map, author: Seat, summary: str, order: Order | None = None) -> Edit:
    edits = _edits(map, author)
    MergedNotes.objects.filter(edit__in=edits.filter(undone=True)).delete()
    edits.filter(undone=True).delete()
    edits.filter(pk__in=list(edits.reverse().values_list("pk", flat=True)[STEPS_KEPT - 1 :])).delete()
    return Edit.objects.create(map=map, author=author, summary=summary, order=order)


def undo_or_redo_patches(map: Map, edit: Edit, *, undo: bool) -> MapWriter:
    """Undoes or redoes an edit. Parts that cannot be applied are dropped from the history, so redo skips them too."""
    writer, this = MapWriter(map), Edit.objects.filter(pk=edit.pk, undone=not undo)
    turns = _turns(edit, undo=undo)  # before the lock is taken, since it is half the work
    with writer.editing():
        if not this.exists():  # the same referee's other request came first
            return writer
        for layer, alike in groupby(turns, attrgetter("layer")):
            _apply(writer, layer, list(alike))
        if edit.patches.update(undone=undo):
            this.update(undone=undo)
        else:
            this.delete()
    return writer


def _turns(edit: Edit, *, undo: bool) -> list[_Turn]:
    patches = edit.patches.filter(undone=not undo).order_by("-id" if undo else "id")
    rows = patches.values_list("id", "layer", "places", *(("after", "before") if undo else ("before", "after")))
    return [_Turn(id, layer, list(map(tuple, places)), *values) for id, layer, places, *values in rows.iterator()]


def _apply(writer: MapWriter, layer: str, turns: list[_Turn]) -> None:
    """An edit changes a place of a layer only once, so the layer is read and written once for all its patches."""
    found = LAYERS[layer].read(writer.map, [place for turn in turns for place in turn.places])
    terrains = terrain_names(writer.map.campaign)
    values: dict[Place, Any] = {}
    narrowed: dict[int, list[Place]] = {}
    for id, _, places, left, wanted in turns:
        retired = layer in ("terrain", "ground") and wanted and wanted not in terrains
        untouched = [] if retired else [place for place in places if place in found and found[place] == left]
        values |= dict.fromkeys(untouched, wanted)
        if len(untouched) < len(places):
            narrowed[id] = untouched
            others = (place for place in places if place not in values)
            writer.kept.update(place[:2] for place in others if place not in found or found[place] != wanted)
    if values:
        writer.write(layer, values)
    delete_by_keys(Patch, (id for id, places in narrowed.items() if not places))
    updating(Patch, "places", ("id",), ((places, id) for id, places in narrowed.items() if places)).run()
    updating(Patch, "size", ("id",), ((len(places), id) for id, places in narrowed.items() if places)).run()
