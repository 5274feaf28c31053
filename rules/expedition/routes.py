"""Routes over the party's own chart."""

from collections.abc import Hashable, Iterable
from itertools import chain, pairwise, starmap
from typing import NamedTuple

from rules.core.hexes import Hex, opposite
from rules.core.party import Party
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.core.routes import cheapest_route
from rules.core.views import RouteView
from rules.expedition.numbers import Numbers
from rules.expedition.scene import Scene
from rules.expedition.steps import guessed_ground
from rules.expedition.supplies import daily_need

_BLANK = Ground()
_FARTHEST = 1_000
_HORIZON = 10
_CHARTS_KEPT = 1_000
_CHANGES_IN_A_KEPT_CHART = 60


class _Workings(NamedTuple):
    """What has been worked out on one state of the chart, by the two ends of each step and search."""

    steps: dict[tuple[Hex, Hex], int | None]
    searches: dict[tuple[Hex, Hex], list[Hex] | None]


Plans = dict[Hashable, _Workings]
"""Workings in one world, by all that they depended on, for the runs of a forecast to share."""


class Planner:
    """Good for as long as the ground on the chart and the party's `_footing` stay as they are."""

    def __init__(self, scene: Scene[Numbers], plans: Plans | None = None) -> None:
        self._scene = scene
        self._charted = scene.charted if scene.chart else scene.world.charted
        self._steps, self._searches = _Workings({}, {}) if plans is None else _workings(scene, plans)
        self._tariff = scene.ruleset.tariff(scene)
        self._dead_ends = set(scene.party.dead_ends)
        self._guess = scene.rules.journeys.uncharted_terrain
        self._usual = self._tariff(_BLANK, guessed_ground(_BLANK, 0, self._guess), 0) or 1

    def cost(self, hex: Hex, beyond: Hex, side: int) -> int | None:
        """By the chart, or by a guess where it is blank."""
        here, there = self._charted(hex) or _BLANK, self._charted(beyond)
        if there and there.terrain:
            return self._tariff(
                here if here.terrain else guessed_ground(there, opposite(side), self._guess), there, side
            )
        if beyond in self._dead_ends:
            return None
        if here is _BLANK:
            return self._usual
        return self._tariff(here, guessed_ground(here, side, self._guess), side) or self._usual

    def costs(self, route: Iterable[Hex]) -> list[int | None]:
        """Of each step along a route from the party's hex."""
        known, steps = self._steps, pairwise([self._scene.party.believed_hex, *route])
        return [known.get(step) or self._price(*step) for step in steps]

    def _price(self, hex: Hex, towards: Hex) -> int | None:
        side = hex.side_towards(towards) or 0
        cost = self._steps[hex, towards] = self.cost(hex, hex.step(side), side)
        return cost

    def route(self, waypoints: Iterable[Hex]) -> list[Hex]:
        stops = [self._scene.party.believed_hex, *waypoints]
        if sum(start.distance(goal) for start, goal in pairwise(stops)) > _FARTHEST:
            raise Refusal("no_route", f"A route is limited to {_FARTHEST:,} hexes. Choose a nearer one.")
        return list(chain.from_iterable(starmap(self._between, pairwise(stops))))

    def _between(self, start: Hex, goal: Hex) -> list[Hex]:
        side = start.side_towards(goal)
        if side is not None and self.cost(start, goal, side):
            return [goal]
        if (start, goal) not in self._searches:
            self._searches[start, goal] = self._search(start, goal)
        route = self._searches[start, goal]
        if route is None:
            label = self._scene.label(goal)
            raise Refusal("no_route", f"The party's chart shows no way into {label}. Choose a hex that it can enter.")
        return route

    def _search(self, start: Hex, goal: Hex) -> list[Hex] | None:
        enterable = any(self.cost(near, goal, opposite(side)) for side, near in enumerate(goal.neighbours()))
        return cheapest_route(start, goal, self.cost, self._usual) if enterable or start == goal else None


def _footing(party: Party) -> Hashable:
    """What a journey can change of the party that changes its routes."""
    return party.dead_ends, *[member.status for member in party.members]


def _workings(scene: Scene[Numbers], plans: Plans) -> _Workings:
    """Walking over charted land changes the chart, but not its ground, so the same workings serve."""
    if len(scene.redrawn) > _CHANGES_IN_A_KEPT_CHART:
        return _Workings({}, {})
    key = (frozenset(scene.redrawn.items()), _footing(scene.party))
    # The one used last goes to the end, so that the chart on which every run sets out is never the one to go.
    plans[key] = workings = plans.pop(key, None) or _Workings({}, {})
    if len(plans) > _CHARTS_KEPT:
        del plans[next(iter(plans))]
    return workings


class Itinerary:
    """A journey under way. Only the stretch in sight is planned again, since planning it all at each step is slow."""

    def __init__(self, scene: Scene[Numbers], waypoints: Iterable[Hex], plans: Plans) -> None:
        self._scene = scene
        self._plans = plans
        self._waypoints = list(waypoints)
        self._route: list[Hex] = []
        self._costs: list[int | None] = []
        self._latest: tuple[object, Planner] | None = None

    @property
    def finished(self) -> bool:
        return set(self._waypoints) == {self._scene.party.believed_hex}

    def next_hex(self) -> Hex:
        """By the chart as it now is."""
        here, planner = self._scene.party.believed_hex, self._planner()
        while self._waypoints[0] == here:
            del self._waypoints[0]
        if self._route[:1] == [here]:
            del self._route[0], self._costs[0]
        if not self._route or here.side_towards(self._route[0]) is None:
            self._plan(planner, self._waypoints[0], [])
        elif self._has_news(planner):
            ahead, beyond = self._route[:_HORIZON], self._route[_HORIZON:]
            if None in planner.costs(self._route[: _HORIZON + 1]):
                ahead, beyond = self._route, []
            self._plan(planner, ahead[-1], beyond)
        return self._route[0]

    def _planner(self) -> Planner:
        facts = (self._scene.redrawn.copy(), _footing(self._scene.party))
        if not self._latest or self._latest[0] != facts:
            self._latest = (facts, Planner(self._scene, self._plans))
        return self._latest[1]

    def _has_news(self, planner: Planner) -> bool:
        here = self._scene.charted(self._scene.party.believed_hex) or _BLANK
        return bool(here.paths) or planner.costs(self._route[:_HORIZON]) != self._costs[:_HORIZON]

    def _plan(self, planner: Planner, goal: Hex, beyond: list[Hex]) -> None:
        self._route = planner.route([goal]) + beyond
        self._costs = planner.costs(self._route)


def preview(scene: Scene[Numbers], waypoints: Iterable[Hex]) -> RouteView:
    """What a route should take in ordinary weather."""
    planner, ruleset, party = Planner(scene), scene.ruleset, scene.party
    route = planner.route(waypoints)
    costs = [cost or 0 for cost in planner.costs(route)]
    day_mp = ruleset.day_mp(scene)
    days, left = (1, ruleset.mp(scene)) if party.today else (0, 0)
    for cost in costs:
        if cost > left:
            days, left = days + 1, day_mp
        left = max(0, left - cost)
    days += ruleset.rest_days_within(scene, days) if party.standing_orders.rest else 0
    food, water = daily_need(scene)
    return RouteView(
        hexes=[scene.label(hex) for hex in route],
        mp=sum(costs),
        days=days,
        food=food * days,
        water=water * days,
        unknown=sum(not (charted := scene.charted(hex)) or not charted.terrain for hex in route),
    )
