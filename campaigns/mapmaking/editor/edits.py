"""Applies an edit to a map, and records the patches that undo it."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from campaigns.access.models import Seat
from campaigns.common.exceptions import InvalidField
from campaigns.mapmaking.editor.flood_fill import flood
from campaigns.mapmaking.editor.history import begin_edit
from campaigns.mapmaking.editor.layers import LAYERS, Place, by_value, on_the_map, refuse_too_many
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.editor.writer import MapWriter
from campaigns.mapmaking.schemas import editor
from campaigns.maps.areas import Area
from campaigns.maps.models import Map
from campaigns.maps.services.key import check_terrains, terrain_names
from campaigns.maps.services.regions import vacant_regions
from rules.core.hexes import format_label, opposite, parse_label
from rules.core.limits import HIGHEST_HEX_NUMBER
from rules.core.words import counted


class LayerChange(NamedTuple):
    layer: str
    places: Sequence[Place]
    over: Callable[[Any], Any]
    """The value to leave, given the one that is there."""


def draw(map: Map, author: Seat, edit: editor.Drawing) -> MapWriter:
    summary, changes = _plan(map, edit)
    writer, patches = MapWriter(map), Patches()

    def apply(layer: str, places: Sequence[Place], over: Callable[[Any], Any]) -> None:
        values: dict[Place, Any] = {}
        for before, alike in by_value(LAYERS[layer].read(map, places)).items():
            if (after := over(before)) != before:
                values |= dict.fromkeys(alike, after)
                patches.add_alike(layer, alike, before, after)
        if values:
            writer.write(layer, values)

    with writer.editing():
        for change in changes:
            apply(*change)
        if "region" in writer.layers:
            names, first = vacant_regions(map).exclude(tribe="").values_list("name", flat=True), min(writer.changed)
            apply("last tribe", [(*first, name) for name in names], lambda _: "")
        if patches:
            patches.prepare()
            patches.save(begin_edit(map, author, summary))
    return writer


def _plan(map: Map, edit: editor.Drawing) -> tuple[str, list[LayerChange]]:
    match edit:
        case editor.Paint():
            return _paint(map, edit, _numbers(map, edit.hexes, "hexes"))
        case editor.Fill():
            layers = [*edit.colours, *["terrain"] * edit.same_terrain]
            (start,) = _numbers(map, [edit.hex], "hex")
            return _paint(map, edit, flood(map, start, layers))
        case editor.DrawPath():
            change = LayerChange(edit.kind, _edges(map, edit.edges), lambda _: not edit.erase)
            return f"{'erase' if edit.erase else 'draw'} a {edit.kind}", [change]
        case editor.DrawBarrier():
            change = LayerChange(
                "barrier", _edges(map, edit.edges), lambda old: edit.kind and f"{edit.kind}/{_part(old, 1)}"
            )
            return f"draw a {edit.kind} along edges" if edit.kind else "erase a barrier", [change]
        case editor.DrawCrossing():
            return _cross(map, edit)
        case editor.Grow():
            return _grow(map, edit)


def _part(barrier: str | None, index: int) -> str:
    return (barrier or "/").split("/")[index]


def _always(value: str) -> Callable[[Any], str]:
    return lambda _: value


def _paint(map: Map, edit: editor.Colours, numbers: Sequence[Place]) -> tuple[str, list[LayerChange]]:
    words = {layer: value or f"no {layer}" for layer, value in edit.colours.items()}
    check_terrains(map.campaign, [edit.terrain])
    if edit.terrain:
        words["terrain"] = terrain_names(map.campaign)[words["terrain"]]
    summary = f"paint {counted(len(numbers), 'hex', 'hexes')} with {', '.join(words.values())}"
    places = sorted(numbers)
    return summary, [LayerChange(layer, places, _always(value)) for layer, value in edit.colours.items()]


def _cross(map: Map, edit: editor.DrawCrossing) -> tuple[str, list[LayerChange]]:
    edges = _edges(map, edit.edges)
    if not any(LAYERS["barrier"].read(map, edges).values()):
        raise InvalidField("edges", "A crossing goes on a barrier, and there is none there. Draw the barrier first.")
    change = LayerChange("barrier", edges, lambda old: old and f"{_part(old, 0)}/{edit.kind or ''}")
    return f"add a {edit.kind}" if edit.kind else "erase a crossing", [change]


def _grow(map: Map, edit: editor.Grow) -> tuple[str, list[LayerChange]]:
    check_terrains(map.campaign, [edit.terrain])
    terrain = edit.terrain or ""
    columns, rows = Area.of_map(map)
    sideways = edit.side in ("east", "west")
    refuse_too_many(map, edit.count * len(rows if sideways else columns))
    old = columns if sideways else rows
    first = old.start - edit.count if edit.side in ("north", "west") else old.stop
    new = range(first, first + edit.count)
    if max(abs(new[0]), abs(new[-1])) > HIGHEST_HEX_NUMBER:
        raise InvalidField("count", f"Column and row numbers go up to {HIGHEST_HEX_NUMBER:,}.")
    places = list(product(new, rows) if sideways else product(columns, new))
    summary = f"add {counted(edit.count, 'column' if sideways else 'row')} to the {edit.side}"
    return summary, [LayerChange("ground", places, lambda old: terrain if old is None else old)]


def _numbers(map: Map, labels: Sequence[str], field: str) -> list[tuple[int, int]]:
    numbers = {parse_label(label) for label in labels}
    if missing := numbers - on_the_map(map, numbers):
        raise InvalidField(field, f"There is no hex {format_label(*min(missing))} on this map. Grow the map first.")
    return list(numbers)


def _edges(map: Map, pairs: Sequence[Sequence[str]]) -> list[Place]:
    _numbers(map, [label for pair in pairs for label in pair], "edges")
    edges = set()
    for one, other in pairs:
        side = map.grid.parse(one).side_towards(map.grid.parse(other))
        if side is None:
            raise InvalidField("edges", f"{one} and {other} are not neighbours.")
        edges.add((*parse_label(one), side) if side < 3 else (*parse_label(other), opposite(side)))
    return sorted(edges)
