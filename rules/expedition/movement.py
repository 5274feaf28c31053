"""How far a party goes in a day and what a hex costs it, whichever step decides that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from rules.core.fields import Amount, Positive
from rules.core.frozen import updated
from rules.core.hexes import opposite
from rules.core.members import Member
from rules.core.party import Exact
from rules.core.places import Crossing, Ground, Path
from rules.expedition.load import mounts
from rules.expedition.numbers import Mode, Numbers
from rules.expedition.scene import Scene
from rules.expedition.step import Step
from rules.expedition.turn import Turn
from rules.expedition.weather import sky


class Tariff(ABC):
    terms: Hashable
    """All about the party that its prices depend on. A planned route stands while this is the same."""
    parts: Exact = 1
    """How many parts a route's search counts in one unit of travel."""

    @abstractmethod
    def __call__(self, here: Ground, there: Ground, side: int) -> Exact | None:
        """What the party pays to go from one ground to another by a side. None is closed."""

    @property
    @abstractmethod
    def in_parts(self) -> Callable[[Ground, Ground, int], int | None]:
        """The same in whole parts, and at least one, since sums of fractions are slow."""

    def least_for_a_blank(self, here: Ground, side: int, terrains: Iterable[str]) -> Exact | None:
        """What a step into an uncharted hex costs at best, whichever of the ruleset's terrains that proves to be."""
        edge = (tuple([path.kind for path in here.paths if path.side == side]), here.barrier(side))
        if edge not in self._least:
            costs = (self(here, guessed_ground(here, side, terrain), side) for terrain in terrains)
            self._least[edge] = min((cost for cost in costs if cost is not None), default=None)
        return self._least[edge]

    @cached_property
    def _least(self) -> dict[Hashable, Exact | None]:
        """By what crosses the edge, which is all that a price takes from the hex that is left."""
        return {}


class Movement(Step):
    """The methods here serve a party that spends its day as one. `member_points` gives each member their own."""

    role = "movement"
    reads: ClassVar[tuple[str, ...]] = ()
    """Which of `modes` and `paces` it knows."""
    last_resort: ClassVar[str] = "Go another way, or make camp."
    """Advice for a party that has too little left, and cannot force the march."""

    forced_march: Amount = Field(0, validate_default=True, description="The share of the day that forcing it adds.")
    forced_marches: Positive = Field(1, le=24, description="How often in a day the march can be forced.")

    @abstractmethod
    def walkers_day(self, rules: Numbers) -> Exact: ...

    @abstractmethod
    def day(self, scene: Scene) -> Exact:
        """What the party has on an ordinary day."""

    @abstractmethod
    def tariff(self, scene: Scene) -> Tariff: ...

    @property
    def counts_load(self) -> bool:
        return False

    def stride(self, due: Exact, left: Exact) -> Exact | None:
        """What one move spends on a step that has this much to pay. None if the party cannot try it."""
        return due if due <= left else None

    @property
    def pays_in_parts(self) -> bool:
        """Whether a step can be begun with less than it costs, so that nothing of a day is wasted."""
        return self.stride(2, 1) is not None

    def unforced(self, scene: Scene) -> Exact:
        """Today's travel, in its wind and weather."""
        fortune = scene.today.fortune
        factor = fortune.factor_in(scene.mode_id) if fortune.by_mode else fortune.factor
        return max(0, self.day(scene) * factor + sky(scene).mp)

    def allowance(self, scene: Scene) -> Exact:
        """The whole of today's travel."""
        today = scene.party.today
        if not today or today.resting:
            return 0
        day = self.unforced(scene)
        return (day + day * self.forced_march * today.forced if today.forced else day) + today.fortune.extra

    def left(self, scene: Scene) -> Exact:
        today = scene.today
        return max(0, self.allowance(scene) - today.marched - max(today.spent.values(), default=0))

    def allowances(self, scene: Scene) -> Mapping[str, Exact]:
        """The whole of today's travel for each walker, by key."""
        return dict.fromkeys((member.key for member in walkers(scene)), self.allowance(scene))

    def speed_and_load(self, scene: Scene, member: Member) -> tuple[int, Fraction]:
        return int(self.day(scene)), member.gear

    def gait(self, scene: Scene) -> str:
        """The party's speed in words, if its load can change that overnight."""
        return ""

    def holding_back(self, scene: Scene) -> str:
        return ""

    def why_closed(self, scene: Scene, ground: Ground) -> str:
        mode = self.mode(scene)
        return f"which the party cannot enter {mode.name}" if mode else "which is closed on land"

    def ways_to_go_on(self, scene: Scene) -> str:
        """Advice for a party that has too little left."""
        can_force = self.forced_march and scene.today.forced < self.forced_marches
        return "Force the march, or make camp." if can_force else self.last_resort

    def mode(self, scene: Scene) -> Mode | None:
        return scene.mode


class Purses:
    """What each member has left, for jobs that they pay for themselves. A rider's is the mount's."""

    def __init__(self, scene: Scene) -> None:
        today = scene.today
        self._mounts, self.spent = mounts(scene.party.members), dict(today.spent)
        self._allowances, self._marched = movement(scene).allowances(scene), today.marched

    def left(self, member: Member) -> int:
        key = self._mounts.get(member.key, member).key
        return max(0, int(self._allowances[key] - self._marched) - self.spent.get(key, 0))

    def spend(self, member: Member, mp: int) -> None:
        if mp:
            key = self._mounts.get(member.key, member).key
            self.spent[key] = self.spent.get(key, 0) + mp

    def settle(self, turn: Turn) -> None:
        turn.set_today(updated(turn.today, spent=self.spent, acted=True))


def walkers(scene: Scene) -> list[Member]:
    """Those who march and do not ride."""
    riding = mounts(scene.party.members)
    return [member for member in scene.party.marching if member.key not in riding]


def movement(scene: Scene) -> Movement:
    return scene.ruleset.the(Movement)


def mp_left(scene: Scene) -> Exact:
    return movement(scene).left(scene)


def day_mp(scene: Scene) -> Exact:
    return movement(scene).day(scene)


def tariff(scene: Scene) -> Tariff:
    return movement(scene).tariff(scene)


def guessed_ground(here: Ground, side: int, terrain: str) -> Ground:
    """An uncharted neighbour, which must at least hold the paths that lead into it."""
    if not here.paths or not here.leads(side):
        return _bare_ground(terrain)
    return Ground(terrain=terrain, paths=tuple(Path(opposite(side), p.kind) for p in here.paths if p.side == side))


@lru_cache(maxsize=256)
def _bare_ground(terrain: str) -> Ground:
    return Ground(terrain=terrain)


def crossing(here: Ground, there: Ground, side: int) -> Crossing | Literal["unaided"] | None:
    """How a step gets over a river or canyon, if it has to. A barrier on the edge decides before a path does."""
    if barrier := here.barrier(side):
        return barrier.crossing or "unaided"
    if there.holds("river") and not here.leads(side, "river"):
        return "bridge" if here.leads(side, "road") else "ford" if here.leads(side, "trail") else "unaided"
    return None
