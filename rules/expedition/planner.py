"""The search for the cheapest hexes between two, over the party's own chart and at one tariff."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from rules.core.hexes import Hex, opposite
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.core.routes import Cost, Estimate, Survey, backwards, by_rings, cheapest_route
from rules.expedition.movement import Tariff, guessed_ground, tariff
from rules.expedition.scene import Scene

_BLANK = Ground()
_NEAR = 4
"""A search of so few hexes is over before an estimate could pay for itself."""
_OFFSHORE = 6
"""A wary boat would go so many hexes rather than try a blank beside charted land, with no river into it."""
_CHARTS_KEPT = 1_000
_CHANGES_IN_A_KEPT_CHART = 60

_Searches = dict[tuple[Hex, Hex], list[Hex] | None]


@dataclass
class Plans:
    """A cache for journeys that set out on one chart, such as the runs of a forecast."""

    searches: dict[Hashable, _Searches] = field(default_factory=dict)
    """By what has changed since, and then by their two ends."""
    surveys: dict[Hashable, Survey] = field(default_factory=dict)

    def searches_on(self, scene: Scene, terms: Hashable) -> _Searches:
        """Walking over charted land changes the chart, but not its ground, so the same searches serve."""
        if len(scene.redrawn) > _CHANGES_IN_A_KEPT_CHART:
            return {}
        key = (frozenset(scene.redrawn.items()), scene.party.dead_ends, terms)
        # The one used last goes to the end, so that the chart on which every run sets out is never the one to go.
        self.searches[key] = searches = self.searches.pop(key, {})
        if len(self.searches) > _CHARTS_KEPT:
            del self.searches[next(iter(self.searches))]
        return searches


def water_for(scene: Scene) -> str | None:
    """A terrain that the party's boat enters, open water first, if it is afloat."""
    if not scene.afloat or not (mode := scene.mode):
        return None
    water = [id for id, terrain in scene.rules.terrain.items() if terrain.water and id in (mode.enters or [id])]
    return water[-1] if water else next(iter(mode.enters), None)


def _credit(scene: Scene, prices: Tariff) -> tuple[Hex, int, int] | None:
    """The hex and side of a step that is underway, and the parts of it that are paid."""
    underway = scene.party.underway
    return (scene.party.believed_hex, underway.side, int(underway.paid * prices.parts)) if underway else None


class Planner:
    """Good for as long as the ground on the chart, the party's dead ends and its tariff's terms stay as they are."""

    def __init__(
        self,
        scene: Scene,
        plans: Plans | None = None,
        prices: Tariff | None = None,
        *,
        wary: bool = False,
        guess: str = "",
    ) -> None:
        self._scene, self._wary, prices = scene, wary, prices or tariff(scene)
        self._charted = scene.charted if scene.chart else scene.world.charted
        self._tariff, self._credit = prices.in_parts, _credit(scene, prices)
        self._guess = guess or water_for(scene) or scene.rules.journeys.uncharted_terrain
        self._searches = plans.searches_on(scene, (prices.terms, self._credit, self._guess, wary)) if plans else {}
        self._dead_ends = set(scene.party.dead_ends)
        self.usual = self._tariff(_BLANK, guessed_ground(_BLANK, 0, self._guess), 0) or 1
        self.cost: Cost = self._less_credit if self._credit else self._whole_cost
        """In the tariff's parts: by the chart, or by a guess where it is blank."""

    def _less_credit(self, hex: Hex, beyond: Hex, side: int) -> int | None:
        if self._credit and (hex, side) == self._credit[:2]:
            cost = self._whole_cost(hex, beyond, side)
            return cost and max(1, cost - self._credit[2])
        return self._whole_cost(hex, beyond, side)

    def _whole_cost(self, hex: Hex, beyond: Hex, side: int) -> int | None:
        here, there = self._charted(hex) or _BLANK, self._charted(beyond)
        if there and there.terrain:
            return self._tariff(
                here if here.terrain else guessed_ground(there, opposite(side), self._guess), there, side
            )
        if beyond in self._dead_ends:
            return None
        if here is _BLANK:
            return self.usual
        cost = self._tariff(here, guessed_ground(here, side, self._guess), side) or self.usual
        return cost * _OFFSHORE if self._wary and self._is_inland(here, side) else cost

    def _is_inland(self, here: Ground, side: int) -> bool:
        terrain = self._scene.rules.terrain.get(here.terrain or "")
        return terrain is not None and not terrain.water and not here.leads(side, "river")

    def leg(self, start: Hex, goal: Hex, estimate: Callable[[Hex, Hex], Estimate], *, stepwise: bool) -> list[Hex]:
        side = start.side_towards(goal)
        if stepwise and side is not None and self.cost(start, goal, side):
            return [goal]
        if (start, goal) not in self._searches:
            to_go = goal.distance if start.distance(goal) <= _NEAR else estimate(start, goal)
            self._searches[start, goal] = cheapest_route(start, goal, self.cost, to_go)
        route = self._searches[start, goal]
        if route is None:
            label = self._scene.hex_name(goal)
            raise Refusal("no_route", f"The party's chart shows no way into {label}. Choose a hex that it can enter.")
        return route

    def estimate(self, start: Hex, goal: Hex) -> Estimate:
        """It is exact where the chart is blank, so a search goes straight across there."""
        return by_rings(goal, self._tolls(goal, start.distance(goal), outwards=False))

    def survey(self, start: Hex, goal: Hex) -> Survey:
        from_start = by_rings(start, self._tolls(start, start.distance(goal), outwards=True))
        return Survey(start, goal, self.cost, self.estimate(start, goal), from_start)

    def _tolls(self, centre: Hex, rings: int, *, outwards: bool) -> list[int]:
        """The least that a step can cost between each ring of hexes around `centre` and the next, inmost first."""
        scene, inwards = self._scene, backwards(self.cost) if outwards else self.cost
        tolls = dict.fromkeys(range(rings), self.usual)

        def lower(ring: int, price: int | None) -> None:
            if price and price < tolls.get(ring, 0):
                tolls[ring] = price

        for hex, ground in {**scene.world.chart_within(centre, rings), **scene.chart}.items():
            ring = centre.distance(hex)
            # No step costs less than 1, and on a chart with roads most rings are soon found to have such a step.
            if not ground or tolls.get(ring, 1) == tolls.get(ring - 1, 1) == 1:
                continue
            lower(ring - 1 if outwards else ring, self._tariff(_BLANK, ground, 0))
            # Only along a path or over a barrier does a step's price depend on the hex that it leaves.
            for side in {each.side for each in ground.paths + ground.barriers}:
                near = hex.step(side)
                if (beside := centre.distance(near)) < ring:
                    lower(beside, inwards(hex, near, side))
                elif beside > ring:
                    lower(ring, inwards(near, hex, opposite(side)))
        return list(tolls.values())
