"""Rectangles of printed numbers: the unit in which a map is read."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from campaigns.maps.models import Located, Map
from rules.core.hexes import format_label

BLOCK = 32
_COLUMNS_IN_A_LIST = 500
_BLOCK_NAME = re.compile(r"(-?\d{1,6}),(-?\d{1,6})", re.ASCII)

Row = TypeVar("Row", bound=Located)


class Area(NamedTuple):
    columns: range
    rows: range

    @classmethod
    def at(cls, column: int, row: int) -> "Area":
        return cls(range(column, column + 1), range(row, row + 1))

    @classmethod
    def around(cls, numbers: Iterable[tuple[int, int]]) -> "Area":
        """The smallest that holds these columns and rows."""
        return cls(*(range(min(axis), max(axis) + 1) for axis in zip(*numbers, strict=True)))

    @classmethod
    def of_map(cls, map: Map) -> "Area":
        return cls.around([(map.first_column, map.first_row), (map.last_column, map.last_row)])

    @classmethod
    def of_block(cls, name: str) -> "Area | None":
        """The block called "bx,by", or None if that is no block's name."""
        match = _BLOCK_NAME.fullmatch(name)
        if not match:
            return None
        column, row = (int(half) * BLOCK for half in match.groups())
        return cls(range(column, column + BLOCK), range(row, row + BLOCK))

    @property
    def corners(self) -> tuple[str, str]:
        """The labels of its first hex and its last."""
        return format_label(self.columns[0], self.rows[0]), format_label(self.columns[-1], self.rows[-1])

    def blocks(self) -> list[str]:
        """The names of those that it touches."""
        across, down = (range(axis[0] // BLOCK, axis[-1] // BLOCK + 1) for axis in self)
        return [f"{x},{y}" for x in across for y in down]

    def widened(self, margin: int) -> "Area":
        """Holds every hex within `margin` steps, since a step changes a column or row by one at most."""
        return Area(*(range(span.start - margin, span.stop + margin) for span in self))

    def select(self, model: type[Row], map: Map) -> QuerySet[Row]:
        rows = model._default_manager.filter(map=map, row__range=(self.rows.start, self.rows.stop - 1))
        # Listing the columns lets the index seek each one; a range of columns would scan the map's whole height.
        if len(self.columns) <= _COLUMNS_IN_A_LIST:
            return rows.filter(column__in=self.columns)
        return rows.filter(column__range=(self.columns.start, self.columns.stop - 1))
