"""The rules' `World`, filled from the database a window at a time, so that a map's size costs nothing."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property
from typing import Generic, TypeVar
from uuid import UUID

from campaigns.access.models import Campaign
from campaigns.maps.areas import Area
from campaigns.maps.cache import cached_places
from campaigns.maps.selectors.areas import region_of
from campaigns.parties.caches import read_caches
from campaigns.parties.charts import on_map, read_chart, write_chart
from campaigns.parties.models import Parties, Party
from campaigns.parties.services import load_party, next_number
from campaigns.play.history import memories
from campaigns.play.models import KeyUse, Weather
from campaigns.play.redos import read_redo
from campaigns.play.selectors.calendar import read_reminders, read_wanderers
from rules.core.caches import Cache
from rules.core.calendar import Calendar, Months, default_calendar
from rules.core.chart import ChartChanges, Charted
from rules.core.hexes import Hex, Layout
from rules.core.outcome import Memory, Outcome
from rules.core.places import Place
from rules.core.reminders import Reminder
from rules.core.tables import Table, TableKind
from rules.core.wanderers import Wanderer
from rules.core.world import Other
from rules.expedition.scene import Scene
from rules.tables import find_table, table_names

T = TypeVar("T")

_FIRST_RADIUS = 4
_WIDEST_RADIUS = 8
_TILE = 16
_DEFAULT_CALENDAR = default_calendar().calendar()


class _Windows(Generic[T]):
    """Hexes fetched in squares around those asked for. A wide search goes on by tiles, which do not overlap."""

    def __init__(self, layout: Layout, fetch: Callable[[Area], dict[Hex, T]]) -> None:
        self._layout, self._fetch = layout, fetch
        self._radius = _FIRST_RADIUS
        self.fetched: dict[Hex, T | None] = {}
        self._squares: list[Area] = []
        self._tiles: set[tuple[int, int]] = set()

    def get(self, hex: Hex) -> T | None:
        try:
            return self.fetched[hex]
        except KeyError:
            column, row = self._layout.offset(hex)
        if not self._is_read(column, row):
            if self._radius <= _WIDEST_RADIUS:
                self._read_square(Area.at(column, row).widened(self._radius))
                self._radius += _FIRST_RADIUS
            else:
                self._read(Area(*(range(n - n % _TILE, n - n % _TILE + _TILE) for n in (column, row))))
                self._tiles.add((column // _TILE, row // _TILE))
        return self.fetched.setdefault(hex, None)

    def expect(self, centre: Hex, radius: int) -> None:
        unknown = (self._layout.offset(hex) for hex in centre.within(radius) if hex not in self.fetched)
        if not all(self._is_read(*number) for number in unknown):
            self.within(centre, max(radius, _FIRST_RADIUS))

    def within(self, centre: Hex, radius: int) -> Mapping[Hex, T | None]:
        area = Area.at(*self._layout.offset(centre)).widened(radius)
        if area not in self._squares:
            self._read_square(area)
        return self.fetched

    def _is_read(self, column: int, row: int) -> bool:
        in_a_tile = (column // _TILE, row // _TILE) in self._tiles
        return in_a_tile or any(column in area.columns and row in area.rows for area in self._squares)

    def _read_square(self, area: Area) -> None:
        self._read(area)
        self._squares.append(area)

    def _read(self, area: Area) -> None:
        for hex, found in self._fetch(area).items():
            self.fetched.setdefault(hex, found)


class StoredWorld:
    def __init__(
        self, party: Party, *, any_caches: bool = True, any_reminders: bool = True, any_wanderers: bool = True
    ) -> None:
        """A caller who knows that there are none of something saves the queries for it."""
        self.party = party = copy(party)  # its own, since an order can move the party to another map
        self.key = str(party.map.number)
        self.layout, self.labels, self.miles = party.map.grid, party.map.naming, party.map.miles
        self.calendar = calendar_of(party.campaign)
        self._places = _Windows(self.layout, lambda area: cached_places(party.map, area))
        self._chart = _Windows(self.layout, lambda area: read_chart(party, area))
        self._caches: dict[Hex, list[Cache]] | None = {} if any_caches else None
        self._tables: dict[TableKind, dict[str, str]] = {}
        self._any_reminders, self._any_wanderers = any_reminders, any_wanderers

    @cached_property
    def reminders(self) -> list[Reminder]:
        return read_reminders(self.party.campaign_id) if self._any_reminders else []

    @cached_property
    def wanderers(self) -> list[Wanderer]:
        return read_wanderers(self.party.map) if self._any_wanderers else []

    def place(self, hex: Hex) -> Place | None:
        return self._places.get(hex)

    def charted(self, hex: Hex) -> Charted | None:
        return self._chart.get(hex)

    def chart_within(self, centre: Hex, radius: int) -> Mapping[Hex, Charted | None]:
        return self._chart.within(centre, radius)

    def expect(self, centre: Hex, radius: int) -> None:
        self._places.expect(centre, radius)

    def region(self, name: str, most: int) -> list[Hex]:
        return region_of(self.party.map, name, most)

    def table(self, kind: TableKind, name: str) -> Table | None:
        return find_table(kind, name, self._own_tables(kind), self.party.campaign.game.starters)

    def table_names(self, kind: TableKind) -> list[str]:
        return table_names(kind, self._own_tables(kind), self.party.campaign.game.starters)

    def _own_tables(self, kind: TableKind) -> dict[str, str]:
        if kind not in self._tables:
            self._tables[kind] = dict(self.party.campaign.tables.filter(kind=kind).values_list("name", "text"))
        return self._tables[kind]

    def was_used(self, hex: Hex) -> bool:
        column, row = self.layout.offset(hex)
        return KeyUse.objects.filter(map=self.party.map, column=column, row=row).exists()

    def weather_on(self, date: int) -> int | None:
        others = Weather.objects.filter(map=self.party.map, date=date).exclude(entry__party=self.party)
        return others.values_list("total", flat=True).last()

    def elsewhere(self, *, id: UUID | None = None, key: str | None = None) -> "StoredWorld | None":
        maps = self.party.campaign.maps
        map = (maps.filter(pk=id) if id else maps.filter(number=int(key or 0))).first()
        return StoredWorld(on_map(self.party, map)) if map else None

    def history(self) -> Iterator[Memory]:
        return memories(self.party)

    def undone(self) -> Outcome | None:
        return read_redo(self.party)

    def remembers(self, id: str) -> bool:
        try:
            return self.party.entries.filter(id=UUID(id)).exists()
        except ValueError:
            return False

    def caches(self, hex: Hex) -> list[Cache]:
        if self._caches is None:
            return []
        if hex not in self._caches:
            self._caches[hex] = read_caches(self.party.map, hex)
        return self._caches[hex]

    def has_handout(self, id: UUID) -> bool:
        return self.party.campaign.handouts.filter(pk=id).exists()

    def other(self, *, id: UUID | None = None, key: str | None = None) -> Other | None:
        others = self._others()
        row = (others.filter(pk=id) if id else others.filter(number=int(key or 0))).first()
        return Other(StoredWorld(row), load_party(row)) if row else None

    def towns(self) -> list[Other]:
        return [Other(StoredWorld(row), load_party(row)) for row in self._others().towns()]

    def vacancy(self) -> str:
        return str(next_number(self.party.campaign))

    def _others(self) -> Parties:
        return self.party.campaign.parties.listed().exclude(pk=self.party.pk).select_related("map")

    def on(self, key: str) -> "StoredWorld":
        """This world or another, which the rules have found to exist."""
        world = self if key == self.key else self.elsewhere(key=key)
        assert world
        return world

    def redraw(self, changes: ChartChanges) -> None:
        write_chart(self.party, changes)
        self._chart.fetched.update(changes)


def calendar_of(campaign: Campaign) -> Calendar:
    return calendar_sheet_of(campaign).calendar() if campaign.calendar or campaign.almanac else _DEFAULT_CALENDAR


def calendar_sheet_of(campaign: Campaign) -> Months:
    """The default week and moon go with the default months, so a calendar of the first release has neither."""
    if not campaign.calendar and not campaign.almanac:
        return default_calendar()
    return Months.model_validate({**campaign.almanac, "months": campaign.calendar or default_calendar().months})


def scene_of(party: Party) -> Scene:
    campaign = party.campaign
    return Scene(campaign.game, StoredWorld(party), load_party(party))
