"""Routes over the party's own chart."""

from collections.abc import Iterable
from itertools import pairwise

from rules.core.hexes import Hex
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


class Planner:
    def __init__(self, scene: Scene[Numbers]) -> None:
        self._scene = scene
        self._tariff = scene.ruleset.tariff(scene)
        self._dead_ends = set(scene.party.dead_ends)
        self._guess = scene.rules.journeys.uncharted_terrain
        self._usual = self._tariff(_BLANK, Ground(terrain=self._guess), 0) or 1

    def cost(self, hex: Hex, side: int) -> int | None:
        """By the chart, or by a guess where it is blank."""
        here, there = self._scene.charted(hex) or _BLANK, self._scene.charted(hex.step(side))
        if there and there.terrain:
            return self._tariff(here, there, side)
        if hex.step(side) in self._dead_ends:
            return None
        if here is _BLANK:
            return self._usual
        return self._tariff(here, guessed_ground(here, side, self._guess), side) or self._usual

    def route(self, waypoints: Iterable[Hex]) -> list[Hex]:
        stops = [self._scene.party.believed_hex, *waypoints]
        if sum(start.distance(goal) for start, goal in pairwise(stops)) > _FARTHEST:
            raise Refusal("no_route", f"A route is limited to {_FARTHEST:,} hexes. Choose a nearer one.")
        return [hex for start, goal in pairwise(stops) for hex in self._between(start, goal)]

    def _between(self, start: Hex, goal: Hex) -> list[Hex]:
        side = start.side_towards(goal)
        if side is not None and self.cost(start, side):
            return [goal]
        enterable = any(self.cost(goal.step(side), (side + 3) % 6) for side in range(6))
        route = cheapest_route(start, goal, self.cost, self._usual) if enterable or start == goal else None
        if route is None:
            label = self._scene.label(goal)
            raise Refusal("no_route", f"The party's chart shows no way into {label}. Choose a hex that it can enter.")
        return route


def preview(scene: Scene[Numbers], waypoints: Iterable[Hex]) -> RouteView:
    """What a route should take in ordinary weather."""
    planner, ruleset, party = Planner(scene), scene.ruleset, scene.party
    route = planner.route(waypoints)
    costs = [planner.cost(a, a.side_towards(b) or 0) or 0 for a, b in pairwise([party.believed_hex, *route])]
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
