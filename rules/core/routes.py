"""The cheapest way between two hexes, by A*, and the estimates that keep the search narrow."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate, islice
from math import inf

from rules.core.hexes import SIDES, Hex, opposite

_MOST_SURVEYED = 10_000
_GREED = 1_000
_HEAD_START = 200
"""Hexes. Most searches end within so many, and then need no second one."""

Cost = Callable[[Hex, Hex, int], int | None]
"""The price of leaving a hex for its neighbour, by that side: at least 1, or None if it is closed."""

Estimate = Callable[[Hex], int]
"""The least that it can cost to reach the goal from a hex. No step may lower it by more than that step's price."""


class _Search:
    """Iterating settles one hex at a time, the most promising first."""

    def __init__(self, start: Hex, goal: Hex, cost: Cost, estimate: Estimate) -> None:
        self._start, self._goal, self._cost, self._estimate = start, goal, cost, estimate
        self.settled: dict[Hex, int] = {}
        """What it costs to reach each."""
        self._came_from: dict[Hex, Hex] = {}

    def __iter__(self) -> Iterator[Hex]:
        start, cost, estimate, settled = self._start, self._cost, self._estimate, self.settled
        goal_q, goal_r = self._goal
        line_q, line_r = goal_q - start.q, goal_r - start.r
        paid: dict[tuple[int, int], int] = {start: 0}
        frontier = [(0, 0, 0, start)]
        while frontier:
            _, _, so_far, here = heappop(frontier)
            if here in settled:
                continue
            settled[here] = so_far
            yield here
            for side, (across, down) in enumerate(SIDES):
                # Most neighbours have been reached as cheaply already, so no `Hex` is made for those.
                q, r = here.q + across, here.r + down
                before = paid.get((q, r), inf)
                if before <= so_far + 1 or (q, r) in settled:
                    continue
                there = Hex(q, r)
                price = cost(here, there, side)
                if price is None or so_far + price >= before:
                    continue
                paid[there] = total = so_far + price
                self._came_from[there] = here
                # Breaks ties, so that a route over even ground runs straight.
                off_line = abs(line_q * (r - goal_r) - line_r * (q - goal_q))
                heappush(frontier, (total + estimate(there), off_line, total, there))

    def route_to(self, hex: Hex) -> list[Hex]:
        route = []
        while hex in self._came_from:
            route.append(hex)
            hex = self._came_from[hex]
        return route[::-1]


def cheapest_route(start: Hex, goal: Hex, cost: Cost, estimate: Estimate) -> list[Hex] | None:
    """The hexes to enter, or None if there is no way.

    Uncharted land has no end, so a search for a goal that is shut in would have none either. A second search
    therefore heads back from the goal, in step with the first, until they meet or it has nowhere left to go.
    """
    search, met = _Search(start, goal, cost, estimate), False
    way_back = iter(_Search(goal, start, backwards(cost), lambda hex: _GREED * hex.distance(start)))
    for settled, here in enumerate(search):
        if here == goal:
            return search.route_to(goal)
        if not met and settled >= _HEAD_START:
            behind = next(way_back, None)
            if behind is None:
                return None
            met = behind in search.settled
    return None


def backwards(cost: Cost) -> Cost:
    """The prices for a search that starts at the goal."""
    return lambda here, there, side: cost(there, here, opposite(side))


def by_rings(goal: Hex, tolls: Iterable[int]) -> Estimate:
    """Every route must cross each ring of hexes around its goal. `tolls` are the cheapest crossings, inmost first."""
    sums = [0, *accumulate(tolls)]
    rings, (goal_q, goal_r) = len(sums) - 1, goal

    def estimate(hex: Hex) -> int:
        q, r = hex.q - goal_q, hex.r - goal_r
        ring = (abs(q) + abs(r) + abs(q + r)) // 2
        return sums[ring] if ring <= rings else sums[rings] + ring - rings

    return estimate


class Survey:
    """One search back from a goal, which makes later searches for it short, though the ground changes meanwhile."""

    def __init__(self, start: Hex, goal: Hex, cost: Cost, rough: Estimate, from_start: Estimate) -> None:
        """`rough` is the least from a hex to the goal, and `from_start` the least from the start to a hex."""
        search, last = _Search(goal, start, backwards(cost), from_start), goal
        for last in islice(search, _MOST_SURVEYED):
            if last == start:
                break
        self._from_start, self._rough, self._exact = from_start, rough, search.settled
        self._reach = search.settled[last] + from_start(last)
        self._least = cache(self._least)  # type: ignore[method-assign]
        self._around = cache(self._around)  # type: ignore[method-assign]

    def estimate(self, changed: Iterable[Hex]) -> Estimate:
        """A route over changed ground may be any price up to there, but from the last change on it is as surveyed."""
        cap, least = min(map(self._around, changed), default=None), self._least
        return least if cap is None else lambda hex: min(cap, least(hex))

    def _least(self, hex: Hex) -> int:
        if hex in self._exact:
            return self._exact[hex]
        # Were it any cheaper, the search would have settled it.
        return max(self._reach - self._from_start(hex), self._rough(hex))

    def _around(self, hex: Hex) -> int:
        return min(map(self._least, (hex, *hex.neighbours())))
