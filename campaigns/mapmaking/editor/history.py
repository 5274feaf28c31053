"""Each referee's own undo and redo on a map. A value is reverted only if nobody has changed it since."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from campaigns.access.models import Seat
from campaigns.mapmaking.editor.layers import LAYERS, Place
from campaigns.mapmaking.editor.writer import PLACES_IN_A_BATCH, MapWriter
from campaigns.mapmaking.models import Edit, MergedNotes, Patch
from campaigns.maps.models import Map
from campaigns.maps.services.key import terrain_names
from campaigns.play.models import Order

STEPS_KEPT = 100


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
    writer = MapWriter(map)
    waiting = edit.patches.filter(undone=not undo)
    with writer.editing():
        for ids in _in_batches(waiting.reverse() if undo else waiting):
            patches = waiting.filter(pk__in=ids)
            for layer, alike in groupby(patches.reverse() if undo else patches, lambda patch: patch.layer):
                _apply_patches(writer, layer, list(alike), undo=undo)
        this = Edit.objects.filter(pk=edit.pk)
        if edit.patches.exists():
            this.update(undone=undo)
        else:
            this.delete()
    return writer


def _in_batches(patches: QuerySet[Patch]) -> Iterator[list[int]]:
    ids: list[int] = []
    places = 0
    for id, size in list(patches.values_list("pk", "size")):
        ids.append(id)
        places += size
        if places >= PLACES_IN_A_BATCH:
            yield ids
            ids, places = [], 0
    yield ids


def _apply_patches(writer: MapWriter, layer: str, patches: list[Patch], *, undo: bool) -> None:
    """An edit changes a place of a layer only once, so the layer is read and written once for all its patches."""
    found = LAYERS[layer].read(writer.map, [tuple(place) for patch in patches for place in patch.places])
    terrains = terrain_names(writer.map.campaign)
    values: dict[Place, Any] = {}
    turned: list[int] = []
    spent: list[int] = []
    for patch in patches:
        left, wanted = (patch.after, patch.before) if undo else (patch.before, patch.after)
        places = [tuple(place) for place in patch.places]
        retired = layer in ("terrain", "ground") and wanted and wanted not in terrains
        untouched = [] if retired else [place for place in places if place in found and found[place] == left]
        values |= dict.fromkeys(untouched, wanted)
        settled = {*untouched, *(place for place in places if place in found and found[place] == wanted)}
        writer.kept.update(place[:2] for place in places if place not in settled)
        (turned if untouched else spent).append(patch.pk)
        if 0 < len(untouched) < len(places):
            Patch.objects.filter(pk=patch.pk).update(places=untouched, size=len(untouched))
    if values:
        writer.write(layer, values)
    Patch.objects.filter(pk__in=turned).update(undone=undo)
    Patch.objects.filter(pk__in=spent).delete()
