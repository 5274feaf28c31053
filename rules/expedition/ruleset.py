"""A ruleset as it is played: its file's numbers under a campaign's house rules, and its steps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from rules.core.members import Member
from rules.core.orders import Order
from rules.core.refusal import Refusal, unknown
from rules.core.tables import Starters, TableKind
from rules.core.words import spaced
from rules.expedition.numbers import Need, Numbers, Terrain

S = TypeVar("S")
P = ParamSpec("P")
Handlers = Mapping[type[Order], Callable[[Any, Any], None]]
"""Each takes a turn and an order."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """Steps are built on this class, so it knows them only by the type or the hook that a caller asks for."""

    id: str
    name: str
    rules: Numbers
    steps: Mapping[str, Any]
    """Those that are played, by name, in the order of the file."""
    moments: Mapping[str, tuple[Any, ...]]
    handlers: Handlers
    table_kinds: tuple[TableKind, ...]
    starters: Starters
    counts_water: bool
    feeds_animals: bool
    walkers_day: Fraction
    """How far an unladen person goes in an ordinary day."""
    worked_out: dict[object, tuple[tuple[object, ...], Any]] = field(default_factory=dict)
    """For `Scene.remembered`."""
    skies: dict[str | None, Any] = field(default_factory=dict)
    """For `weather.sky`."""
    _found: dict[object, Any] = field(default_factory=dict)

    def one(self, kind: Callable[..., S]) -> S | None:
        """The step of this class."""
        if kind not in self._found:
            assert isinstance(kind, type)
            self._found[kind] = next((step for step in self.steps.values() if isinstance(step, kind)), None)
        step: S | None = self._found[kind]
        return step

    def the(self, kind: Callable[..., S]) -> S:
        """The same, where the file would have been refused without it."""
        step: S | None = self._found.get(kind) or self.one(kind)
        assert step
        return step

    def having(self, hook: Callable[Concatenate[S, P], object]) -> tuple[S, ...]:
        """The steps that override one of `Step`'s methods."""
        if hook not in self._found:
            name = hook.__name__
            self._found[hook] = tuple(step for step in self.steps.values() if getattr(type(step), name) is not hook)
        steps: tuple[S, ...] = self._found[hook]
        return steps

    @property
    def terrains(self) -> Mapping[str, Terrain]:
        return self.rules.terrain

    @cached_property
    def fresh_water(self) -> frozenset[str]:
        return frozenset(id for id, terrain in self.terrains.items() if terrain.fresh)

    @property
    def modes(self) -> Mapping[str, str]:
        """The ways in which a party may travel, by id, if there is a choice. The first is the usual one."""
        return {id: mode.name for id, mode in self.rules.modes.items()}

    def checked_mode(self, mode: str) -> str:
        if mode not in self.modes:
            raise unknown("mode", mode, self.modes)
        return mode

    @property
    def speed_factor(self) -> Fraction:
        """Multiplies a table's speeds. Unless it is set, creatures keep step with a walker, who has 8 there."""
        factor = self.rules.encounters.table_speed_factor
        return Fraction(self.rules.encounters.walker_speed or self.walkers_day, 8) if factor is None else factor

    def day_at(self, speed: int) -> Fraction:
        """How far a creature goes in a day, to set against a party's."""
        walker = self.rules.encounters.walker_speed
        return speed * self.walkers_day / walker if walker else Fraction(speed)

    @property
    def staged_speed(self) -> int:
        speed = self.rules.encounters.staged_speed
        return round(8 * self.speed_factor) if speed is None else speed

    def need(self, member: Member) -> Need:
        return self._needs.get(member.kind) or self._needs["person"]

    @cached_property
    def _needs(self) -> dict[str, Need]:
        meal, none = self.rules.meal, Need(food=0, water=0)
        small, large = (Need(food=n.food, water=n.water * self.counts_water) for n in (meal.small, meal.large))
        appetites = {"small": small, "large": large} if self.feeds_animals else {}
        return {id: appetites.get(kind.appetite, none) for id, kind in self.rules.kinds.items()} | {"person": small}

    def takes(self, kind: type[Order]) -> bool:
        return kind in self.handlers

    def check_takes(self, kind: type[Order]) -> None:
        if not self.takes(kind):
            raise Refusal("not_in_ruleset", f"These {self.name} rules have no {spaced(kind.type_name())} order.")

    def play(self, turn: object, order: Order) -> None:
        self.handlers[type(order)](turn, order)
