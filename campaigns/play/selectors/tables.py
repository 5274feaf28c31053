"""A campaign's tables of one kind, the starters included, and what each is used for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import get_args

from django.http import Http404

from campaigns.access.models import Campaign, Seat
from campaigns.maps.models import Region
from campaigns.play.schemas.tables import Origin
from rules.core.tables import Table, TableKind, table_key
from rules.core.words import spaced
from rules.tables import check_tables, starter_texts, table_texts
from rules.tables.reader import parse_table

KINDS: tuple[TableKind, ...] = get_args(TableKind)


@dataclass(frozen=True)
class ListedTable:
    kind: TableKind
    name: str
    title: str
    text: str
    origin: Origin
    terrains: list[str]
    regions: list[str]
    linked_from: list[str]

    @property
    def table(self) -> Table:
        return parse_table(self.kind, self.text)

    @property
    def version(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:16]


class TableSet:
    def __init__(self, campaign: Campaign, kind: TableKind) -> None:
        self.kind, self._campaign = kind, campaign
        self.own = dict(campaign.tables.filter(kind=kind).order_by("name").values_list("name", "text"))
        self.starters = starter_texts(kind, campaign.game.starters)
        self.texts = table_texts(kind, self.own, campaign.game.starters)

    def check(self, own: Mapping[str, str]) -> None:
        """Refuse these in place of its own, unless all their links and the starters' would work."""
        check_tables(self.kind, own, self._campaign.game.starters)

    @cached_property
    def tables(self) -> dict[str, ListedTable]:
        linkers: dict[str, list[str]] = {name: [] for name in sorted(self.texts)}
        # Only an encounter table leads to one of another kind.
        for table_set in [self] if self.kind == "encounter" else [self, TableSet(self._campaign, "encounter")]:
            for name, text in sorted(table_set.texts.items()):
                for kind, target in parse_table(table_set.kind, text).leads_to:
                    if kind == self.kind and target in linkers:
                        linkers[target].append(name)
        return {name: self._listed(name, linked_from) for name, linked_from in linkers.items()}

    @property
    def bare_regions(self) -> list[str]:
        """The regions with no table, where each hex uses its terrain's."""
        return [region for key, regions in self._regions.items() if key not in self.texts for region in regions]

    def origin(self, name: str) -> Origin:
        return "starter" if name not in self.own else "changed" if name in self.starters else "own"

    def _listed(self, name: str, linked_from: list[str]) -> ListedTable:
        regions = self._regions.get(name, [])
        title = regions[0] if regions else spaced(name).capitalize()
        terrains = self._terrains.get(name, [])
        if self.kind == "encounter" and name.endswith("_night") and not regions and not terrains:
            by_day = name.removesuffix("_night")
            regions, terrains = self._regions.get(by_day, []), self._terrains.get(by_day, [])
        return ListedTable(self.kind, name, title, self.texts[name], self.origin(name), terrains, regions, linked_from)

    @cached_property
    def _regions(self) -> dict[str, list[str]]:
        if self.kind == "other":
            return {}
        regions = Region.objects.filter(map__campaign=self._campaign, map__whole=True)
        found: dict[str, list[str]] = {}
        for name in regions.order_by("name").values_list("name", flat=True).distinct():
            found.setdefault(table_key(name), []).append(name)
        return found

    @cached_property
    def _terrains(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        if self.kind == "other":
            return found
        for id, terrain in self._campaign.game.terrains.items():
            found.setdefault(table_key(id) if table_key(id) in self.texts else terrain.like, []).append(terrain.name)
        return found


def table_set_for(referee: Seat, kind: str) -> TableSet:
    for known in KINDS:
        if kind == known:
            return TableSet(referee.campaign, known)
    raise Http404


def table_for(referee: Seat, kind: str, name: str) -> ListedTable:
    table = table_set_for(referee, kind).tables.get(table_key(name))
    if table is None:
        raise Http404
    return table
