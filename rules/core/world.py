from collections.abc import Iterator
from typing import Protocol
from uuid import UUID

from rules.core.calendar import Calendar
from rules.core.chart import Charted
from rules.core.hexes import Hex, Layout
from rules.core.outcome import Memory
from rules.core.places import Place
from rules.core.tables import Table, TableKind


class World(Protocol):
    """All that a ruleset may ask about one party's surroundings and past. The rules only read it."""

    @property
    def key(self) -> str:
        """Keys the map's weather dice."""

    @property
    def layout(self) -> Layout: ...

    @property
    def calendar(self) -> Calendar: ...

    def place(self, hex: Hex) -> Place | None:
        """None off the map."""

    def charted(self, hex: Hex) -> Charted | None: ...

    def expect(self, centre: Hex, radius: int) -> None:
        """A hint that these hexes will be asked for, so that a lazy world can fetch them at once."""

    def table(self, kind: TableKind, name: str) -> Table | None: ...

    def weather_on(self, date: int) -> int | None:
        """The weather roll that another party on this map had."""

    def elsewhere(self, *, id: UUID | None = None, key: str | None = None) -> "World | None":
        """The same party's world on another of the campaign's maps, named either way."""

    def history(self) -> Iterator[Memory]:
        """The party's legs that still stand, newest first."""
