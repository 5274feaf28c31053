"""The cheapest way between two hexes."""

from collections.abc import Callable
from heapq import heappop, heappush

from rules.core.hexes import Hex

_MOST_SEARCHED = 20_000
_EXACT_WITHIN = 30


def cheapest_route(start: Hex, goal: Hex, cost: Callable[[Hex, int], int | None], usual: int) -> list[Hex] | None:
    """The hexes to enter, by A*, or None. `cost` prices leaving a hex by a side, and `usual` is a common price.

    Beyond `_EXACT_WITHIN` hexes the search expects the usual price rather than the least. It may then miss a
    far-off road, but its work grows with the route's length instead of with its square.
    """
    paid = {start: 0}
    came_from: dict[Hex, Hex] = {}
    frontier = [(0, 0, 0, start)]
    while frontier and len(paid) < _MOST_SEARCHED:
        _, _, so_far, here = heappop(frontier)
        if here == goal:
            return _trace(came_from, goal)
        if so_far > paid[here]:
            continue
        for side, there in enumerate(here.neighbours()):
            before = paid.get(there)
            if before is not None and before <= so_far:
                continue
            price = cost(here, side)
            if price is None or (before is not None and so_far + price >= before):
                continue
            paid[there], came_from[there] = so_far + price, here
            left = there.distance(goal)
            guess = left + max(0, left - _EXACT_WITHIN) * usual
            heappush(frontier, (paid[there] + guess, _off_line(start, goal, there), paid[there], there))
    return None


def _off_line(start: Hex, goal: Hex, hex: Hex) -> int:
    """Breaks ties, so that a route over even ground runs straight."""
    return abs((goal.q - start.q) * (hex.r - start.r) - (goal.r - start.r) * (hex.q - start.q))


def _trace(came_from: dict[Hex, Hex], goal: Hex) -> list[Hex]:
    route = []
    while goal in came_from:
        route.append(goal)
        goal = came_from[goal]
    return route[::-1]
