"""A warband, a caravan or a dragon, whose place depends on the date alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.calendar import DateNumber
from rules.core.fields import Amount, DiceText, Input, Name
from rules.core.hexes import Hex, nearest_hex
from rules.core.limits import HEXES_IN_A_ROUTE, WAYPOINTS_IN_A_ROUTE
from rules.core.reminders import Words

Course = Literal["there_and_back", "loop", "once"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanderer:
    key: str
    name: str
    waypoints: tuple[Hex, ...]
    course: Course = "there_and_back"
    hexes_a_day: Fraction = Fraction(1)
    date: int = 0
    """It is at its first waypoint then, and nowhere before."""
    last_date: int | None = None
    appearing: str = ""
    text: str = ""

    @property
    def path(self) -> tuple[Hex, ...]:
        return path_through(self.waypoints, self.course)

    def hex_on(self, date: int) -> Hex | None:
        """Where that day's march ends."""
        return self._after(self._steps_by(date)) if self._is_abroad(date) else None

    def hexes_on(self, date: int) -> set[Hex]:
        """That hex, and those that it passes through on the way."""
        if not self._is_abroad(date):
            return set()
        last = self._steps_by(date)
        first = max(0, min(last, self._steps_by(date - 1) + 1))
        return {self._after(steps) for steps in range(first, last + 1)}

    def _is_abroad(self, date: int) -> bool:
        return self.date <= date and (self.last_date is None or date <= self.last_date)

    def _steps_by(self, date: int) -> int:
        return (date - self.date) * self.hexes_a_day.numerator // self.hexes_a_day.denominator

    def _after(self, steps: int) -> Hex:
        path = self.path
        length = len(path) - 1
        if self.course == "once" or not length:
            return path[min(steps, length)]
        return path[steps % length if self.course == "loop" else length - abs(steps % (2 * length) - length)]


@lru_cache(maxsize=256)
def path_through(waypoints: tuple[Hex, ...], course: Course) -> tuple[Hex, ...]:
    """Straight from each to the next. One given twice in a row is a halt as long as a step."""
    path = [waypoints[0]]
    for start, end in _legs(waypoints, course):
        steps = start.distance(end) or 1
        path += [_part_way(start, end, step / steps) for step in range(1, steps + 1)]
    return tuple(path)


def why_too_long(waypoints: Sequence[Hex], course: Course) -> str:
    length = sum(start.distance(end) or 1 for start, end in _legs(waypoints, course))
    return f"A route is limited to {HEXES_IN_A_ROUTE:,} hexes, and this has {length:,}." * (length > HEXES_IN_A_ROUTE)


def _legs(waypoints: Sequence[Hex], course: Course) -> list[tuple[Hex, Hex]]:
    homeward = [waypoints[0]] * (course == "loop" and waypoints[0] != waypoints[-1])
    return list(pairwise([*waypoints, *homeward]))


def _part_way(start: Hex, end: Hex, share: float) -> Hex:
    """The hex nearest to that point of the line. The nudge settles a line that runs along an edge."""
    q, r = nearest_hex((end.q - start.q) * share + 1e-6, (end.r - start.r) * share + 2e-6)
    return Hex(start.q + q, start.r + r)


Pace = Annotated[Amount, Field(gt=0, le=100)]
Route = Annotated[list[Name], Field(min_length=1, max_length=WAYPOINTS_IN_A_ROUTE)]


class WandererSheet(Input):
    name: Name = Field(description="If a table has a creature of this name, its speed and the rest are used.")
    route: Route = Field(description="Waypoints: hexes, or features' names. It goes straight from each to the next.")
    course: Course = Field("there_and_back", description="After going `once`, it stays at the last waypoint.")
    hexes_a_day: Pace = Field(1, validate_default=True)
    date_number: DateNumber = Field(0, description="It is at the first waypoint on this date, and nowhere before.")
    last_date_number: DateNumber | None = Field(None, description="After this date it is gone.")
    appearing: DiceText | None = Field(None, description="How many are met: a number, or dice.")
    text: Words = Field("", description="For the referee's encounter card.")

    @model_validator(mode="after")
    def _ends_after_it_begins(self) -> Self:
        if self.last_date_number is not None and self.last_date_number < self.date_number:
            raise ValueError("its last day is before it sets out")
        return self

    def wanderer(self, key: str, waypoints: tuple[Hex, ...]) -> Wanderer:
        return Wanderer(
            key=key,
            name=self.name,
            waypoints=waypoints,
            course=self.course,
            hexes_a_day=self.hexes_a_day,
            date=self.date_number,
            last_date=self.last_date_number,
            appearing=self.appearing or "",
            text=self.text,
        )
