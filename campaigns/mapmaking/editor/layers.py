"""A map as layers of values, which lets one procedure apply, undo and redo every kind of edit.

A place starts with a hex's column and row, or is only the id of a page or a picture.
`read` leaves out the places that cannot take a value just now.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.common.batches import batched
from campaigns.common.exceptions import InvalidField
from campaigns.mapmaking.editor.used_hexes import used_hexes
from campaigns.maps.areas import Area, Row
from campaigns.maps.bulk import inserting, updating
from campaigns.maps.models import Barrier, Feature, Map, MapHex, Path
from campaigns.maps.services.handouts import place_fields
from campaigns.maps.services.key import FEATURE_FIELDS, check_terrains, has_room_for_a_feature
from campaigns.maps.services.maps import add_bare_hexes
from campaigns.maps.services.pages import put_pages
from rules.core.limits import HEXES_ON_A_MAP
from rules.core.places import PathKind

Place = tuple[Any, ...]

PAGE_FIELDS = ("name", "kind", "aliases", "text")
_IN_A_QUERY = 900


class Layer(ABC):
    @abstractmethod
    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]: ...

    @abstractmethod
    def write(self, map: Map, values: Mapping[Place, Any]) -> None: ...


def _by_value(values: Mapping[Place, Any]) -> Iterable[tuple[Any, list[Place]]]:
    places = defaultdict(list)
    for place, value in values.items():
        places[value].append(place)
    return places.items()


def rows_at(model: type[Row], map: Map, places: Iterable[Place]) -> Iterator[QuerySet[Row]]:
    """Fetches the rows in batches of a few hundred hexes, with queries that can use the index."""
    rows_of = defaultdict(set)
    for column, row, *_ in places:
        rows_of[column].add(row)
    # Columns with the same rows share a query, which is most of them in a large fill.
    columns_with = defaultdict(list)
    for column, rows in rows_of.items():
        columns_with[tuple(sorted(rows))].append(column)
    for wanted, columns in columns_with.items():
        for some in batched(wanted, _IN_A_QUERY):
            yield model._default_manager.filter(map=map, column__in=columns, row__in=some)


def _values(model: type[Row], map: Map, places: Iterable[Place], *fields: str) -> Iterator[tuple[Any, ...]]:
    for rows in rows_at(model, map, places):
        yield from rows.values_list("column", "row", *fields)


def on_the_map(map: Map, places: Iterable[Place]) -> set[Place]:
    return set(_values(MapHex, map, places))


def _whole_edges(map: Map, edges: Sequence[Place]) -> list[Place]:
    there = on_the_map(map, [*edges, *(map.grid.across(*edge) for edge in edges)])
    return [edge for edge in edges if edge[:2] in there and map.grid.across(*edge) in there]


def _by_side(model: type[Row], map: Map, edges: Sequence[Place]) -> Iterator[QuerySet[Row]]:
    for side in range(3):
        for rows in rows_at(model, map, (edge for edge in edges if edge[2] == side)):
            yield rows.filter(side=side)


@dataclass(frozen=True)
class HexField(Layer):
    field: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        return {(column, row): value for column, row, value in _values(MapHex, map, places, self.field)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for value, places in _by_value(values):
            for rows in rows_at(MapHex, map, places):
                rows.update(**{self.field: value})


class Texts(HexField):
    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        # The values are seldom alike, so one statement updates them all.
        rows = ((text, map.pk, *place) for place, text in values.items())
        updating(MapHex, self.field, ("map", "column", "row"), rows).run()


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
        regions = {name: map.regions.get_or_create(name=name)[0] for name in dict.fromkeys(values.values()) if name}
        HexField("region").write(map, {place: regions.get(name) for place, name in values.items()})


@dataclass(frozen=True)
class Tribes(Layer):
    """A place ends with the region's name."""

    of_vacant_regions: bool

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        regions = {place: map.regions.filter(name=place[2]).first() for place in places}
        return {
            place: region.tribe if region else ""
            for place, region in regions.items()
            if not (self.of_vacant_regions and region and region.hexes.exists())
        }

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for (*_, name), tribe in values.items():
            map.regions.update_or_create(name=name, defaults={"tribe": tribe})


@dataclass(frozen=True)
class Paths(Layer):
    """A place ends with a side, and the value says whether this kind of path crosses it."""

    kind: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        drawn = set(_values(Path, map, places, "side", "kind"))
        return {edge: (*edge, self.kind) in drawn for edge in _whole_edges(map, places)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for rows in _by_side(Path, map, [edge for edge, drawn in values.items() if not drawn]):
            rows.filter(kind=self.kind).delete()
        Path.objects.bulk_create(
            Path(map=map, column=column, row=row, side=side, kind=self.kind)
            for (column, row, side), drawn in values.items()
            if drawn
        )


class Barriers(Layer):
    """A place ends with a side. The value is None, or a barrier and its crossing: "river/ford", "canyon/"."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        rows = _values(Barrier, map, places, "side", "kind", "crossing")
        drawn = {row[:3]: "/".join(row[3:]) for row in rows}
        return {edge: drawn.get(edge) for edge in _whole_edges(map, places)}

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        for rows in _by_side(Barrier, map, list(values)):
            rows.delete()
        drawn = [(*edge, *value.split("/")) for edge, value in values.items() if value]
        Barrier.objects.bulk_create(
            Barrier(map=map, column=column, row=row, side=side, kind=kind, crossing=crossing)
            for column, row, side, kind, crossing in drawn
        )


def _features(map: Map, places: Sequence[Place]) -> dict[Place, dict[str, Any]]:
    rows = Feature.objects.filter(map=map, pk__in=[place[2] for place in places]).values("id", *FEATURE_FIELDS)
    by_id = {row.pop("id"): row for row in rows}
    return {place: fields for place in places if (fields := by_id.get(UUID(place[2])))}


class Features(Layer):
    """A place ends with a feature's id. The value is all its fields, or None."""

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        found: dict[Place, Any] = _features(map, places)
        there, held = on_the_map(map, places), Counter(_values(Feature, map, places))
        for place in places:
            # A deleted feature can be restored only if its hex is under the limit.
            if place not in found and place[:2] in there and has_room_for_a_feature(held[place[:2]]):
                held[place[:2]] += 1
                found[place] = None
        return found

    def write(self, map: Map, values: Mapping[Place, Any]) -> None:
        Feature.objects.filter(map=map, pk__in=[place[2] for place, fields in values.items() if not fields]).delete()
        rows = (
            Feature(id=id, map_id=map.pk, column=column, row=row, **fields)
            for (column, row, id), fields in values.items()
            if fields
        )
        inserting(Feature, rows).run()


@dataclass(frozen=True)
class FeatureField(Layer):
    field: str

    def read(self, map: Map, places: Sequence[Place]) -> dict[Place, Any]:
        return {place: fields[self.field] for place, fields in _features(map, places).items()}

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
        for terrain, places in _by_value(values):
            if terrain is None:
                for rows in rows_at(MapHex, map, places):
                    rows.delete()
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
    "zone": HexField("zone"),
    **{field: Texts(field) for field in ("description", "notes")},
    **{kind: Paths(kind) for kind in get_args(PathKind)},
    **{f"feature {field}": FeatureField(field) for field in FEATURE_FIELDS},
}
