"""Routes over the party's own chart."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise
from math import ceil

from rules.core.hexes import Hex, around
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.core.routes import Estimate
from rules.core.schemas import RouteView
from rules.expedition.boats import in_mode
from rules.expedition.movement import day_mp, movement, mp_left, tariff
from rules.expedition.planner import Planner, Plans
from rules.expedition.resting import Resting
from rules.expedition.scene import Scene
from rules.expedition.supplies import daily_need
from rules.expedition.voyages import Stage, amphibious, carried_mode, guessed_terrain, route_tariff, voyage
from rules.expedition.watches import daylight

_FARTHEST = 1_000


class Itinerary:
    """A journey under way, which keeps to the cheapest route as the chart changes."""

    def __init__(self, scene: Scene, waypoints: Iterable[Hex], plans: Plans, *, stepwise: bool = False) -> None:
        self._scene, self._plans, self._stepwise = scene, plans, stepwise
        self._waypoints = list(waypoints)
        self._last_waypoint = scene.party.believed_hex
        self._first_chart = dict(scene.chart)
        self._route: list[Hex] = []
        """From the hex in which a step was last asked for. The three below are as they were then."""
        self._footing: Hashable = None
        self._ground: dict[Hex, Hashable] = {}
        self._ahead: Ground | None = None
        self._modes: list[str | None] = []
        """For each step of a ship's route."""

    @property
    def finished(self) -> bool:
        return set(self._waypoints) == {self._scene.party.believed_hex}

    @property
    def waypoints_left(self) -> int:
        return len(self._waypoints)

    def next_hex(self) -> Hex:
        """By the chart as it now is."""
        scene, here = self._scene, self._scene.party.believed_hex
        while self._waypoints[0] == here:
            self._last_waypoint = self._waypoints.pop(0)
        if self._route[1:2] == [here]:
            del self._route[0], self._modes[:1]
        both = amphibious(scene)
        ship = both.boat if both and not both.portable else None
        footing = (self._waypoints[0], scene.party.dead_ends, (both or tariff(scene)).terms, ship)
        if self._route[:1] != [here] or footing != self._footing or self._has_news():
            self._plan(here, self._waypoints[0], by_ship=bool(ship))
        self._footing, self._ground, self._ahead = footing, dict(scene.redrawn), scene.charted(self._route[1])
        return self._route[1]

    def next_mode(self) -> str | None:
        """For the step that `next_hex` gave, if the party has a choice."""
        if self._modes:
            return self._modes[0]
        both = amphibious(self._scene)
        return carried_mode(self._scene, both, *self._route[:2]) if both else None

    def _plan(self, here: Hex, goal: Hex, *, by_ship: bool) -> None:
        if by_ship:
            stages = voyage(self._scene, [goal], self._plans, stepwise=self._stepwise)
            self._route, self._modes = [here, *(hex for hex, _ in stages)], [mode for _, mode in stages]
        else:
            hexes = planner_for(self._scene, self._plans).leg(here, goal, self._estimate, stepwise=self._stepwise)
            self._route, self._modes = [here, *hexes], []

    def _has_news(self) -> bool:
        """Bare terrain underfoot is none, since no route enters the hex in which it begins."""
        scene, here = self._scene, self._route[0]
        if scene.redrawn == self._ground:
            return False
        if {**scene.redrawn, here: None} != {**self._ground, here: None}:
            return True
        near = filter(None, chain([self._ahead], map(scene.charted, around(here, 1))))
        return any(ground.paths or ground.barriers for ground in near)

    def _estimate(self, start: Hex, goal: Hex) -> Estimate:
        """Once the chart is changing, a survey of it as it first was saves searching all of it at each change."""
        scene, surveys, ends = self._scene, self._plans.surveys, (self._last_waypoint, goal)
        if not scene.redrawn:
            return planner_for(scene).estimate(start, goal)
        key = (ends, _terms(scene))
        if key not in surveys:
            outset = Scene(scene.ruleset, scene.world, replace(scene.party, dead_ends=(), underway=None))
            outset.chart = self._first_chart
            surveys[key] = planner_for(outset).survey(*ends)
        return surveys[key].estimate(scene.redrawn)


def _terms(scene: Scene) -> Hashable:
    return route_tariff(scene).terms


def planner_for(scene: Scene, plans: Plans | None = None) -> Planner:
    return Planner(scene, plans, route_tariff(scene), guess=guessed_terrain(scene))


def plan(scene: Scene, waypoints: Iterable[Hex], plans: Plans | None = None, *, stepwise: bool = False) -> list[Stage]:
    """The quickest route through them all. With `stepwise`, a waypoint beside the last is entered straight from it."""
    legs = list(pairwise([scene.party.believed_hex, *waypoints]))
    if sum(start.distance(goal) for start, goal in legs) > _FARTHEST:
        raise Refusal("no_route", f"A route is limited to {_FARTHEST:,} hexes. Choose a nearer one.")
    both = amphibious(scene)
    if both and not both.portable:
        return voyage(scene, [goal for _, goal in legs], plans or Plans(), stepwise=stepwise)
    planner = planner_for(scene, plans)
    hexes = chain.from_iterable(planner.leg(*ends, planner.estimate, stepwise=stepwise) for ends in legs)
    steps = pairwise([scene.party.believed_hex, *hexes])
    return [Stage(there, carried_mode(scene, both, here, there) if both else None) for here, there in steps]


def reckon(scene: Scene, waypoints: Iterable[Hex], plans: Plans | None = None) -> RouteView:
    """A route, with a rough count of its days from nothing but the cost of its steps."""
    stages, party, march, parts = plan(scene, waypoints, plans), scene.party, movement(scene), tariff(scene).parts
    route = [stage.hex for stage in stages]
    scenes = {mode: in_mode(scene, mode) if mode else scene for mode in {stage.mode for stage in stages}}
    prices = {mode: Planner(each).cost for mode, each in scenes.items()}
    steps = zip([party.believed_hex, *route], stages, strict=False)
    own_costs = [prices[mode](here, there, here.side_towards(there) or 0) or 0 for here, (there, mode) in steps]
    # Days are counted in the party's present mode, so a step in another costs the same share of a day.
    rates = {mode: Fraction(day_mp(scene)) / (day_mp(each) or 1) for mode, each in scenes.items() if each is not scene}
    costs = [cost * rates.get(stage.mode, 1) for cost, stage in zip(own_costs, stages, strict=True)]
    day = int(daylight(scene) * parts)
    days, left = (1, int(max(0, mp_left(scene) - day_mp(scene) + daylight(scene)) * parts)) if party.today else (0, 0)
    if day and march.pays_in_parts:
        days += ceil(Fraction(max(0, sum(costs) - left)) / day)
    else:
        for cost in costs:
            if cost > left:
                days, left = days + 1, day
            left = max(0, left - ceil(cost))
    resting = scene.ruleset.one(Resting)
    days += resting.days_within(scene, days) if resting and party.standing_orders.rest else 0
    afloat = [hex for hex, mode in stages if scenes[mode].afloat]
    return describe_route(scene, route, afloat, ceil(Fraction(sum(own_costs)) / parts), days, rough=True)


def describe_route(
    scene: Scene, route: list[Hex], afloat: Iterable[Hex], mp: int, days: int, *, rough: bool
) -> RouteView:
    food, water = daily_need(scene)
    return RouteView(
        hexes=[scene.label(hex) for hex in route],
        afloat=[scene.label(hex) for hex in afloat],
        mp=mp,
        days=days,
        food=food * days,
        water=water * days,
        unknown=sum(not (charted := scene.charted(hex)) or not charted.terrain for hex in route),
        rough=rough,
    )
