"""Writes what a merge has planned, in one transaction, unless the map has changed under the plan."""

from collections import Counter, defaultdict
from typing import Any

from django.db import IntegrityError
from django.db.models.functions import Greatest, Least

from campaigns.mapmaking.editor.layers import LAYERS, Place
from campaigns.maps.bulk import Statement, inserting, updating
from campaigns.maps.drafts import Draft, Number
from campaigns.maps.models import Feature, Located, Map, MapHex
from campaigns.maps.services.regions import delete_unused_regions, set_tribes


class MapChanged(Exception):
    """Someone edited the map between the planning of a merge and its writing."""


class Changes:
    """Make it before the map is read for the plan."""

    def __init__(self, map: Map, draft: Draft) -> None:
        self._map, self._draft, self._bounds = map, draft, draft.bounds()
        self.regions: dict[Place, str] = {}
        """Of the hexes that join one."""
        self.tribes: dict[str, str] = {}
        self._new: dict[type[Located], list[Located]] = defaultdict(list)
        self._updates: dict[tuple[type[Located], str], list[tuple[Any, ...]]] = defaultdict(list)
        self._sizes = self._census()

    def add(self, row: Located) -> None:
        self._new[type(row)].append(row)

    def update(self, model: type[Located], id: Any, name: str, old: Any, new: Any) -> None:
        self._updates[model, name].append((new, id, old))

    def statements(self) -> list[Statement]:
        """The SQL to run. Each update applies only if its field is unchanged since planning (optimistic locking)."""
        statements = [inserting(model, rows) for model, rows in self._new.items()]
        for (model, name), rows in self._updates.items():
            # SQLite compares JSON as text, in which equal prices may differ.
            where = ("id",) if name == "prices" else ("id", name)
            statements.append(updating(model, name, where, (row[: 1 + len(where)] for row in rows)))
        return statements

    def write(self, statements: list[Statement]) -> None:
        """Call it in a transaction that has locked the campaign."""
        grown = {name: (Least if name.startswith("first") else Greatest)(name, n) for name, n in self._bounds.items()}
        if self._census() != self._sizes or not Map.objects.filter(pk=self._map.pk).update(**grown):
            raise MapChanged
        try:
            if any(statement.run() < len(statement.rows) for statement in statements):
                raise MapChanged
        except IntegrityError as error:
            raise MapChanged from error
        self._write_regions()

    def _census(self) -> tuple[int, dict[Number, int]]:
        """The counts that the limits were checked on: the map's hexes, and the features where the file adds some."""
        features = Counter(Feature.objects.filter(map=self._map).order_by().values_list("column", "row"))
        hexes = self._draft.hexes
        at_stake = {number: count for number, count in features.items() if number in hexes and hexes[number].features}
        return MapHex.objects.filter(map=self._map).count(), at_stake

    def _write_regions(self) -> None:
        LAYERS["region"].write(self._map, self.regions)
        set_tribes(self._map, self.tribes)
        delete_unused_regions(self._map)
