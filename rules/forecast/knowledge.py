"""The world and the party as players know them. Like `secrecy`, it names what it takes, so a new field stays out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any
from uuid import UUID

from rules.core.chart import Charted, Mark
from rules.core.hexes import Hex, opposite
from rules.core.members import Member
from rules.core.outcome import Memory
from rules.core.party import Encounter, Party, Today
from rules.core.places import Feature, Path, Place
from rules.core.prices import Prices
from rules.core.tables import Table, TableKind
from rules.core.world import Alone
from rules.expedition.boats import known_boat
from rules.expedition.markets import own_prices
from rules.expedition.ruleset import Ruleset
from rules.expedition.scene import Scene
from rules.expedition.voyages import guessed_terrain
from rules.tables import find_table, table_names

_OF_A_PARTY = "name stores coins guide mode pace standing_orders set_out day weather weather_before dead_ends"
_OF_TODAY = "hot resting forced acted moved entered marched spent jobs drinks heading turns found_water modes fortune"
_OF_A_MEMBER = (
    "key name kind hireling level hp max_hp gear speed damage flies rides status sheet tracks hungry_days thirsty_days"
)


class ChartWorld(Alone):
    """A world in which the chart is right, and every blank is the same guess."""

    key = "chart"
    reminders = wanderers = ()

    def __init__(self, scene: Scene, chart: Mapping[Hex, Charted]) -> None:
        self.layout, self.calendar, self.miles = scene.layout, scene.world.calendar, scene.world.miles
        self.labels = scene.world.labels
        self._chart = {hex: _as_shown(hex, charted) for hex, charted in chart.items()}
        self._starters = scene.ruleset.starters
        self._dead_ends, self._guess = scene.party.dead_ends, guessed_terrain(scene)
        self.markets: dict[Hex, Prices] = {}
        """Only the one where the party stands has prices that it knows."""
        self.place = cache(self.place)  # type: ignore[method-assign]
        self.table = cache(self.table)  # type: ignore[method-assign]

    def place(self, hex: Hex) -> Place | None:
        charted = self._chart.get(hex)
        marks, prices = charted.features if charted else (), self.markets.get(hex, {})
        features = tuple(Feature(mark.key, mark.name, mark.kind, prices=prices) for mark in marks)
        if charted and charted.terrain:
            return Place(terrain=charted.terrain, paths=charted.paths, barriers=charted.barriers, features=features)
        if hex in self._dead_ends:
            return None
        beside = [(side, self._chart[near]) for side, near in enumerate(hex.neighbours()) if near in self._chart]
        paths = [Path(side, path.kind) for side, near in beside for path in near.paths if path.side == opposite(side)]
        return Place(terrain=self._guess, paths=tuple(paths), features=features)

    def charted(self, hex: Hex) -> Charted | None:
        return self._chart.get(hex)

    def chart_within(self, centre: Hex, radius: int) -> Mapping[Hex, Charted]:
        return self._chart

    def expect(self, centre: Hex, radius: int) -> None:
        pass

    def region(self, name: str, most: int) -> list[Hex]:
        """A chart shows none."""
        return []

    def table(self, kind: TableKind, name: str) -> Table | None:
        """The starter tables, since the campaign's own are secret."""
        return find_table(kind, name, {}, self._starters)

    def table_names(self, kind: TableKind) -> list[str]:
        return table_names(kind, {}, self._starters)

    def weather_on(self, date: int) -> None:
        """What another party has rolled is not this one's to know."""

    def elsewhere(self, *, id: UUID | None = None, key: str | None = None) -> None:
        """A route stays on one map."""

    def history(self) -> Iterator[Memory]:
        return iter(())

    def remembers(self, id: str) -> bool:
        return False


def _as_shown(hex: Hex, charted: Charted) -> Charted:
    """A mark's own key could show that two on the chart are one, and so that the party is lost."""
    marks = tuple(Mark(f"{hex.q},{hex.r}/{n}", mark.name, mark.kind) for n, mark in enumerate(charted.features))
    return Charted(
        known=charted.known,
        date=0,
        terrain=charted.terrain,
        paths=charted.paths,
        barriers=charted.barriers,
        features=marks,
    )


def known_party(ruleset: Ruleset, party: Party) -> Party:
    today, met = party.today, party.encounters[0] if party.encounters else None
    return Party(
        key="",
        map=ChartWorld.key,
        hex=party.believed_hex,
        members=tuple(Member(**_fields(member, _OF_A_MEMBER)) for member in party.members),
        today=today and Today(**_fields(today, _OF_TODAY), navigated=today.openly_lost),
        boat=known_boat(party, ChartWorld.key),
        underway=party.underway and replace(party.underway, true_side=party.underway.side),
        delay=party.delay,
        encounters=(_as_announced(met),) if met and met.announced else (),
        counts={
            name: party.counts[name]
            for step in ruleset.steps.values()
            for name in step.open_counts
            if name in party.counts
        },
        **_fields(party, _OF_A_PARTY),
    )


def _as_announced(met: Encounter) -> Encounter:
    return Encounter(name=met.name, number=met.number, appearing="", speed=0, fled=met.fled, caught=met.caught)


def _fields(state: object, names: str) -> dict[str, Any]:
    return {name: getattr(state, name) for name in names.split()}


def as_players_know_it(scene: Scene, chart: Mapping[Hex, Charted]) -> Scene:
    party = known_party(scene.ruleset, scene.party)
    world = ChartWorld(scene, chart)
    world.markets[party.hex] = own_prices(scene)
    return Scene(scene.ruleset, world, party)
