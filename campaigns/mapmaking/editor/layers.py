"""A map as layers of values, which lets one procedure apply, undo and redo every kind of edit.

A place starts with a hex's column and row, or is only the id of a page or a picture.
`read` leaves out the places that cannot take a value just now.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, get_args
from uuid import UUID

from django.db.models import Q

from campaigns.common.batches import batched, delete_by_keys, with_keys
from campaigns.common.exceptions import InvalidField
from campaigns.mapmaking.editor.used_hexes import used_hexes
from campaigns.maps.areas import Area, Row
from campaigns.maps.bulk import inserting_values, updating
from campaigns.maps.models import Barrier, Feature, Map, MapHex, Path
from campaigns.maps.services.handouts import place_fields
from campaigns.maps.services.key import FEATURE_FIELDS, check_terrains, has_room_for_a_feature
from campaigns.maps.services.maps import add_bare_hexes
from campaigns.maps.services.pages import PAGE_FIELDS, put_pages
from campaigns.maps.services.regions import region_ids, set_tribes, vacant_regions
from rules.core.limits import HEXES_ON_A_MAP
from rules.core.places import PathKind

Place = tuple[Any, ...]

_COLUMNS_IN_A_QUERY = 100


class Layer(ABC):
    @abstractmethod
    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]: ...

    @abstractmethod
    def write(self, map: Map, values: Mapping[Place, Any]) -> None: ...


def by_value(values: Mapping[Place, Any]) -> dict[Any, list[Place]]:
    places = defaultdict(list)
    for place, value in values.items():
        places[value].append(place)
    return places


def _around(model: type[Row], map: Map, places: Iterable[Place], *fields: str) -> Iterator[tuple[Any, ...]]:
    """The column, row and fields of the rows at these places, and of some between them.

    To name just the places would take a query for each column, and a map can have as many columns as hexes.
    """
    rows_of = defaultdict(list)
    for place in places:
        rows_of[place[0]].append(place[1])
    for columns in batched(sorted(rows_of), _COLUMNS_IN_A_QUERY):
        rows = [row for column in columns for row in rows_of[column]]
        near = model._default_manager.filter(map=map, column__in=columns, row__range=(min(rows), max(rows)))
        yield from near.order_by().values_list("column", "row", *fields)


def _of_hexes(map: Map, places: Collection[Place], field: str) -> dict[Place, Any]:
    near = {(column, row): value for column, row, value in _around(MapHex, map, places, field)}
    return {place: near[place] for place in places if place in near}


def on_the_map(map: Map, places: Iterable[Place]) -> set[Place]:
    numbers = {place[:2] for place in places}
    return numbers.intersection(_around(MapHex, map, numbers))


def _whole_edges(map: Map, edges: Sequence[Place]) -> list[Place]:
    beyond = [map.grid.across(*edge) for edge in edges]
    there = on_the_map(map, [*edges, *beyond])
    return [edge for edge, other in zip(edges, beyond, strict=True) if edge[:2] in there and other in there]


@dataclass(frozen=True)
class HexField(Layer):
    field: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        return _of_hexes(map, places, self.field)

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        runs = ((value, map.pk, column, first, last) for value, column, first, last in _runs(values))
        updating(MapHex, self.field, ("map", "column", "row__gte", "row__lte"), runs).run()


def _runs(values: Mapping[Place, Any]) -> list[list[Any]]:
    """Hexes that lie one below another and get the same value: that value, their column, their first row and last."""
    runs: list[list[Any]] = []
    below = None
    for place in sorted(values):
        if place == below and values[place] == runs[-1][0]:
            runs[-1][3] = place[1]
        else:
            runs.append([values[place], *place, place[1]])
        below = place[0], place[1] + 1
    return runs


class Terrains(HexField):
    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        # Checked under the lock, since the terrain may have been removed from the house rules since planning.
        check_terrains(map.campaign, set(values.values()))
        super().write(map, values)


class Regions(Layer):
    """The value is the region's name, since its row is deleted with its last hex."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        return {place: name or "" for place, name in HexField("region__name").read(map, places).items()}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        regions = region_ids(map, filter(None, values.values()))
        HexField("region").write(map, {place: regions.get(name) for place, name in values.items()})


@dataclass(frozen=True)
class Tribes(Layer):
    """A place ends with the region's name."""

    of_vacant_regions: bool

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        tribes = dict(map.regions.values_list("name", "tribe"))
        barred = tribes.keys() - vacant_regions(map).values_list("name", flat=True) if self.of_vacant_regions else ()
        return {place: tribes.get(place[2], "") for place in places if place[2] not in barred}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        set_tribes(map, {place[2]: tribe for place, tribe in values.items()})


@dataclass(frozen=True)
class Paths(Layer):
    """A place ends with a side, and the value says whether this kind of path crosses it."""

    kind: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        drawn = set(_around(Path, map, places, "side", "kind"))
        return {edge: (*edge, self.kind) in drawn for edge in _whole_edges(map, places)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        near = _around(Path, map, (edge for edge, drawn in values.items() if not drawn), "side", "kind", "id")
        delete_by_keys(Path, [row[4] for row in near if row[3] == self.kind and row[:3] in values])
        rows = ((map.pk, *edge, self.kind) for edge, drawn in values.items() if drawn)
        inserting_values(Path, ("map", "column", "row", "side", "kind"), rows).run()


class Barriers(Layer):
    """A place ends with a side. The value is None, or a barrier and its crossing: "river/ford", "canyon/"."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        rows = _around(Barrier, map, places, "side", "kind", "crossing")
        drawn = {row[:3]: "/".join(row[3:]) for row in rows}
        return {edge: drawn.get(edge) for edge in _whole_edges(map, places)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        delete_by_keys(Barrier, [row[3] for row in _around(Barrier, map, values, "side", "id") if row[:3] in values])
        rows = ((map.pk, *edge, *value.split("/")) for edge, value in values.items() if value)
        inserting_values(Barrier, ("map", "column", "row", "side", "kind", "crossing"), rows).run()


def _features(map: Map, places: Sequence[Place], *fields: str) -> dict[Place, dict[str, Any]]:
    by_id = {UUID(place[2]): place for place in places}
    return {
        by_id[id]: dict(zip(fields, values, strict=True))
        for rows in with_keys(Feature, by_id)
        for id, is_here, *values in rows.annotate(is_here=Q(map=map)).values_list("id", "is_here", *fields)
        if is_here
    }


class Features(Layer):
    """A place ends with a feature's id. The value is all its fields, or None."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        found: dict[Place, Any] = _features(map, places, *FEATURE_FIELDS)
        missing = [place for place in places if place not in found]
        there, held = on_the_map(map, missing), Counter(_around(Feature, map, missing))
        for place in missing:
            # A deleted feature can be restored only if its hex is under the limit.
            if place[:2] in there and has_room_for_a_feature(held[place[:2]]):
                held[place[:2]] += 1
                found[place] = None
        return found

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        delete_by_keys(Feature, sorted(place[2] for place, fields in values.items() if not fields))
        facts = itemgetter(*FEATURE_FIELDS)
        rows = ((map.pk, *place, *facts(fields)) for place, fields in values.items() if fields)
        inserting_values(Feature, ("map", "column", "row", "id", *FEATURE_FIELDS), rows).run()


@dataclass(frozen=True)
class FeatureField(Layer):
    field: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        return {place: fields[self.field] for place, fields in _features(map, places, self.field).items()}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        rows = ((value, map.pk, place[2]) for place, value in values.items())
        updating(Feature, self.field, ("map", "id"), rows).run()


class Ground(Layer):
    """Whether a hex exists. The value is None, or the terrain of a hex that is otherwise empty and on no chart."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        terrains = HexField("terrain").read(map, places)
        used = used_hexes(map, Area.around(places)) if terrains else set()
        return {place: terrains.get(place) for place in places if not (place in terrains and place in used)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for terrain, places in by_value(values).items():
            if terrain is None:
                delete_by_keys(MapHex, _of_hexes(map, places, "id").values())
            else:
                refuse_too_many(map, len(places))
                check_terrains(map.campaign, [terrain])
                add_bare_hexes(map, places, terrain)


class Pages(Layer):
    """The value is all a page's fields, or None."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        rows = map.campaign.pages.filter(pk__in=[id for (id,) in places]).values("id", *PAGE_FIELDS)
        found = {(str(row.pop("id")),): row for row in rows}
        return {place: found.get(place) for place in places}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        put_pages(map.campaign, {UUID(id): fields for (id,), fields in values.items()})


class Handouts(Layer):
    """Where a picture is: None, a page's id, or a column, a row and a feature's key."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        handouts = map.campaign.handouts.filter(pk__in=[id for (id,) in places]).filter(Q(map=map) | Q(map=None))
        rows = handouts.values_list("id", "page", "map", "column", "row", "feature_key")
        return {(str(id),): str(page) if page else at if on else None for id, page, on, *at in rows}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for (id,), place in values.items():
            fields = place_fields(map.campaign.pages.filter(pk=place).first() if isinstance(place, str) else None)
            if isinstance(place, list | tuple):
                fields |= dict(zip(("map_id", "column", "row", "feature_key"), (map.pk, *place), strict=True))
            map.campaign.handouts.filter(pk=id).update(**fields)


def refuse_too_many(map: Map, more: int) -> None:
    total = MapHex.objects.filter(map=map).count() + more
    if total > HEXES_ON_A_MAP:
        raise InvalidField("count", f"A map holds {HEXES_ON_A_MAP:,} hexes at most, and that would make {total:,}.")


LAYERS: dict[str, Layer] = {
    "ground": Ground(),
    "region": Regions(),
    "tribe": Tribes(of_vacant_regions=False),
    "last tribe": Tribes(of_vacant_regions=True),
    "barrier": Barriers(),
    "feature": Features(),
    "page": Pages(),
    "handout": Handouts(),
    "terrain": Terrains("terrain"),
    **{field: HexField(field) for field in ("zone", "description", "notes")},
    **{kind: Paths(kind) for kind in get_args(PathKind)},
    **{f"feature {field}": FeatureField(field) for field in FEATURE_FIELDS},
}
