from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Literal

from pydantic import Field

from rules.core.fields import Amount, Flag, Input, Positive, Small
from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.party import Exact
from rules.core.places import Ground
from rules.core.words import doing, listed, load
from rules.expedition.load import Train, flies, is_vehicle, mounts, unladen_speed
from rules.expedition.movement import Movement, Purses, Tariff, crossing, walkers
from rules.expedition.numbers import Numbers
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Column
from rules.expedition.turn import Turn
from rules.expedition.weather import sky
from rules.steps.weather_bands import WeatherBands, swelters


class Going(Input):
    cost: Positive = Field(description="MP to enter a hex.")
    by_road: Positive = Field(description="MP to enter it along a road or trail.")


class Crossings(Input):
    unaided: Small = Field(description="MP added for a river or canyon.")
    ford: Small = Field(description="MP added at a ford.")
    ferry: Small = Field(description="MP added at a ferry.")
    bridge: Small = Field(description="MP added at a bridge.")


class MemberPoints(Movement):
    """Each member has movement points by their load, and the party goes at the slowest's. A step is all or nothing."""

    kind = "member_points"
    last_resort = "Drop some load, or make camp."

    mp_per_foot: Amount = Field(description="A day's MP for each foot a round of speed.")
    flying: Positive = Field(description="MP a hex for a party that flies.")
    flying_very_high: Positive = Field(description="MP for it to enter very high terrain.")
    clear: Going
    rough: Going
    very_rough: Going
    crossing: Crossings

    def columns(self) -> Mapping[str, Column]:
        return {
            "going": Column(Literal["clear", "rough", "very_rough"], "Which movement cost it has."),
            "very_high": Column(Flag, "Flyers pay more.", False),
            "needs_road": Column(Flag, "Vehicles enter only by road.", False),
        }

    @property
    def counts_load(self) -> bool:
        return True

    def _ordinary(self, speed: int) -> int:
        return speed * self.mp_per_foot.numerator // self.mp_per_foot.denominator

    def walkers_day(self, rules: Numbers) -> Exact:
        return self._ordinary(rules.load.light.speed)

    def day(self, scene: Scene) -> int:
        return self._ordinary(_party_speed(scene))

    def own_allowance(self, scene: Scene, speed: int, *, hot: bool) -> int:
        mp, weather, today = self._ordinary(speed), sky(scene), scene.party.today
        if not mp or weather.halts or not today or today.resting:
            return 0
        mp = int(mp * today.fortune.factor)
        if weather.mp < 0:
            bands = scene.ruleset.one(WeatherBands)
            mp = max(mp + weather.mp, min(mp, bands.least_mp if bands else 0))
        elif not hot:
            mp += weather.mp
        return mp + (int(mp * self.forced_march * today.forced) if today.forced else 0) + int(today.fortune.extra)

    def allowances(self, scene: Scene) -> Mapping[str, Exact]:
        party, today = scene.party, scene.today
        facts = (party.weather, not party.today, today.hot, today.resting, today.forced, today.fortune)
        return scene.remembered(_allowances, facts, party.members, scene.burdens)

    def left(self, scene: Scene) -> Exact:
        """Steps ask for it often, and change it only by what they cost."""
        party, today = scene.party, scene.today
        # Those that change most often come first, since the comparison ends at the first that differs.
        facts = (today.spent, party.weather, not party.today, today.hot, today.resting, today.forced, today.fortune)
        return max(0, scene.remembered(_least_before_steps, facts, party.members, party.stores) - today.marched)

    def tariff(self, scene: Scene) -> "_Costs":
        return scene.remembered(_costs, scene.party.members)

    def speed_and_load(self, scene: Scene, member: Member) -> tuple[int, Fraction]:
        burden = scene.burdens[member.key]
        return burden.speed, burden.load

    def gait(self, scene: Scene) -> str:
        return f"{_party_speed(scene)} feet a round"

    def after_moving(self, turn: Turn, attempt: Attempt, *, entered: bool) -> None:
        """Scouts pay back what a road saved them."""
        discount = 0
        if turn.here.leads((attempt.side + 3) % 6, "road", "trail") and not self.tariff(turn).flying:
            going: Going = getattr(self, turn.column("going"))
            discount = max(0, going.cost - going.by_road)
        if discount != turn.today.road_discount:
            turn.set_today(updated(turn.today, road_discount=discount))

    def why_closed(self, scene: Scene, ground: Ground) -> str:
        terrain = scene.rules.terrain.get(ground.terrain or "")
        return "where wheels need a road" if terrain and not terrain.water else "which is closed on land"

    def ways_to_go_on(self, scene: Scene) -> str:
        if not _party_speed(scene):
            return f"{self.holding_back(scene)} {self.last_resort}".strip()
        return super().ways_to_go_on(scene)

    def holding_back(self, scene: Scene) -> str:
        """Who sets the pace, and why, if anyone is slower than they might be."""
        on_foot, burdens, speed = walkers(scene), scene.burdens, _party_speed(scene)
        if undrawn := [member.name for member in on_foot if burdens[member.key].undrawn]:
            return f"{doing(undrawn, 'has', 'have')} too small a team to move."
        if carried := _slowed_by_carrying(scene, speed):
            pace = f"slows the party to {speed} feet a round" if speed else "leaves the party unable to move"
            return f"Carrying {listed(carried)} {pace}."
        slowest = [member for member in on_foot if burdens[member.key].speed == speed]
        if laden := [member for member in slowest if speed < unladen_speed(scene.rules, member)]:
            pace = f"slowed to {speed} feet a round by" if speed else "unable to move under"
            loads = {member.name: f"{load(burdens[member.key].load)} stone" for member in laden}
            if len(set(loads.values())) > 1:
                return f"{listed(f'{name} ({load})' for name, load in loads.items())} are {pace} their loads."
            return f"{doing(loads, 'is', 'are')} {pace} {loads[laden[0].name]}{' each' * (len(laden) > 1)}."
        purses, mp = Purses(scene), self.left(scene)
        least = [member for member in on_foot if purses.left(member) == mp]
        if len(least) < len(on_foot) and (busy := [member for member in least if scene.today.spent.get(member.key)]):
            return f"{doing(_names(busy), 'has', 'have')} spent MP on foraging, hunting or scouting."
        if speed < scene.rules.load.light.speed and len(slowest) < len(on_foot):
            return f"{doing(_names(slowest), 'sets', 'set')} the pace, at {speed} feet a round."
        return ""


def _costs(scene: Scene) -> "_Costs":
    return scene.remembered(_Costs, scene.builds)


def _allowances(scene: Scene) -> dict[str, Exact]:
    points, burdens, hot_day, allowances = scene.ruleset.the(MemberPoints), scene.burdens, scene.today.hot, {}
    # An army has only a few gaits, so each is worked out once.
    by_gait: dict[tuple[int, bool], Exact] = {}
    for member in walkers(scene):
        gait = speed, hot = burdens[member.key].speed, hot_day and swelters(scene, member)
        if gait not in by_gait:
            by_gait[gait] = points.own_allowance(scene, speed, hot=hot)
        allowances[member.key] = by_gait[gait]
    return allowances


def _least_before_steps(scene: Scene) -> Exact:
    spent, allowances = scene.today.spent, scene.ruleset.the(MemberPoints).allowances(scene)
    return min([mp - spent.get(key, 0) for key, mp in allowances.items()], default=0)


def _party_speed(scene: Scene) -> int:
    return scene.remembered(_least_speed, scene.burdens)


def _least_speed(scene: Scene) -> int:
    return min((burden.speed for burden in scene.burdens.values()), default=0)


def _slowed_by_carrying(scene: Scene, speed: int) -> list[str]:
    """Those who are carried, if the rest would be faster without them."""
    members, stores = scene.party.members, scene.party.stores
    if not (carried := [member.name for member in members if member.status == "carried"]):
        return []
    without = Train(scene.rules, scene.party.marching, stores.cargo).share(stores)
    return carried if min((burden.speed for burden in without.values()), default=0) > speed else []


def _names(members: Iterable[Member]) -> list[str]:
    return [member.name for member in members]


class _Costs(Tariff):
    """What steps cost this party, with its wings or wheels."""

    def __init__(self, scene: Scene) -> None:
        rules, marching, riding = scene.rules, scene.party.marching, mounts(scene.party.members)
        self._rules, self._points = rules, scene.ruleset.the(MemberPoints)
        self.flying = bool(marching) and all(flies(rules, member, riding) for member in marching)
        self.wheeled = any(is_vehicle(rules, member) for member in marching)
        self.terms = (self.flying, self.wheeled)
        self._by_terrain: dict[str | None, tuple[int | None, int | None]] = {}

    def __call__(self, here: Ground, there: Ground, side: int) -> int | None:
        overland, by_road = self._by_terrain.get(there.terrain) or self._look_up(there.terrain)
        if self.flying or not (here.paths or here.barriers or there.paths):
            return overland
        cost = by_road if here.leads(side, "road", "trail") else overland
        if cost is None or not (how := crossing(here, there, side)):
            return cost
        toll: int = getattr(self._points.crossing, how)
        return cost + toll

    @property
    def in_parts(self) -> Callable[[Ground, Ground, int], int | None]:
        return self.__call__

    def _look_up(self, id: str | None) -> tuple[int | None, int | None]:
        """A terrain's cost overland and by road."""
        movement, terrain = self._points, self._rules.terrain.get(id or "")
        costs: tuple[int | None, int | None] = (None, None)
        if terrain and self.flying:
            costs = (movement.flying_very_high if terrain.column("very_high") else movement.flying,) * 2
        elif terrain and not terrain.water:
            going: Going = getattr(movement, terrain.column("going"))
            costs = (None if self.wheeled and terrain.column("needs_road") else going.cost, going.by_road)
        self._by_terrain[id] = costs
        return costs
