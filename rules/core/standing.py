"""What a ruleset says about a party as it stands. All of it follows from what the party knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core.members import Value
from rules.core.schemas import BoatView


class Action(NamedTuple):
    type: str
    label: str
    bare: bool = True
    fields: Mapping[str, str] = {}


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """One member's part in the march."""

    mp: int = 0
    speed: int = 0
    load: Fraction = Fraction(0)
    fatigue: int = 0
    owes_rest: bool = False
    job: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    mp: int
    day_mp: int
    """A whole day's MP in ordinary weather."""
    rest_owed: int
    weather_name: str
    weather_words: str
    mode: str | None
    boat: BoatView | None
    pace: str | None
    watch: str | None
    unit: str
    one_unit: str
    food_unit: str | None
    water_unit: str | None
    left: str
    distance_unit: str
    sheets: Mapping[str, Mapping[str, Value | None]]
    """The ruleset's own fields, by member's key."""
    tracks: tuple[str, ...]
    stock: Mapping[str, str]
    """The names of the ruleset's own supplies, by id."""
    paces: Mapping[str, Pace]
    holding_back: str
    warnings: tuple[str, ...]
    actions: tuple[Action, ...]
    steps: Mapping[int, int | None]
    """The sides that may be tried, with their cost where the chart gives it."""
    food_days: int | None
    water_days: int | None
    days_to_spoil: tuple[int, ...]
    """For each of the party's lots."""
    at_market: bool
    destination_name: str
    """What the chart calls it, if anything."""
    flanking: Mapping[str, int]
    """For each creature in a skirmish, by name."""


@dataclass(frozen=True, slots=True)
class Odds:
    """What one die must show, and how that was reached."""

    target: int
    reasons: tuple[str, ...]
    sides: int = 20
    under: bool = False
    """The target is the most that it may show, and not the least."""

    @property
    def percent(self) -> int:
        ways = self.target if self.under else self.sides + 1 - self.target
        return 100 * min(self.sides, max(0, ways)) // self.sides
