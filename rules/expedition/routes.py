"""Routes over the party's own chart."""

from collections.abc import Hashable, Iterable
from itertools import pairwise

from rules.core.hexes import Hex, opposite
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
_PLANS_KEPT = 4_000
_CHANGES_IN_A_KEPT_PLAN = 60

Plans = dict[Hashable, list[Hex] | None]
"""Searches already made in one world, by all that they depended on."""


class Planner:
    def __init__(self, scene: Scene[Numbers], plans: Plans | None = None) -> None:
        self._scene = scene
        self._plans = {} if plans is None else plans
        self._tariff = scene.ruleset.tariff(scene)
        self._dead_ends = set(scene.party.dead_ends)
        self._guess = scene.rules.journeys.uncharted_terrain
        self._usual = self._tariff(_BLANK, guessed_ground(_BLANK, 0, self._guess), 0) or 1

    def cost(self, hex: Hex, side: int) -> int | None:
        """By the chart, or by a guess where it is blank."""
        beyond = hex.step(side)
        here, there = self._scene.charted(hex) or _BLANK, self._scene.charted(beyond)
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
        return [self.cost(a, a.side_towards(b) or 0) for a, b in pairwise([self._scene.party.believed_hex, *route])]

    def route(self, waypoints: Iterable[Hex]) -> list[Hex]:
        stops = [self._scene.party.believed_hex, *waypoints]
        if sum(start.distance(goal) for start, goal in pairwise(stops)) > _FARTHEST:
            raise Refusal("no_route", f"A route is limited to {_FARTHEST:,} hexes. Choose a nearer one.")
        return [hex for start, goal in pairwise(stops) for hex in self._between(start, goal)]

    def _between(self, start: Hex, goal: Hex) -> list[Hex]:
        side = start.side_towards(goal)
        if side is not None and self.cost(start, side):
            return [goal]
        route = self._recall(start, goal)
        if route is None:
            label = self._scene.label(goal)
            raise Refusal("no_route", f"The party's chart shows no way into {label}. Choose a hex that it can enter.")
        return route

    def _recall(self, start: Hex, goal: Hex) -> list[Hex] | None:
        party, changes = self._scene.party, self._scene.chart
        if len(changes) > _CHANGES_IN_A_KEPT_PLAN:
            return self._search(start, goal)
        drawn = frozenset((hex, new and (new.terrain, new.paths, new.barriers)) for hex, new in changes.items())
        key = (start, goal, drawn, party.dead_ends, tuple(member.status for member in party.members))
        if key not in self._plans:
            if len(self._plans) >= _PLANS_KEPT:
                self._plans.clear()
            self._plans[key] = self._search(start, goal)
        return self._plans[key]

    def _search(self, start: Hex, goal: Hex) -> list[Hex] | None:
        enterable = any(self.cost(goal.step(side), opposite(side)) for side in range(6))
        return cheapest_route(start, goal, self.cost, self._usual) if enterable or start == goal else None


class Itinerary:
    """A journey under way. Only the stretch in sight is planned again, since planning it all at each step is slow."""

    def __init__(self, scene: Scene[Numbers], waypoints: Iterable[Hex], plans: Plans) -> None:
        self._scene = scene
        self._plans = plans
        self._waypoints = list(waypoints)
        self._route: list[Hex] = []
        self._costs: list[int | None] = []

    @property
    def finished(self) -> bool:
        return set(self._waypoints) == {self._scene.party.believed_hex}

    def next_hex(self) -> Hex:
        """By the chart as it now is."""
        here, planner = self._scene.party.believed_hex, Planner(self._scene, self._plans)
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
