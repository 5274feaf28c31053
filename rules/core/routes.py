"""The cheapest way between two hexes."""

from collections.abc import Callable
from heapq import heappop, heappush

from rules.core.hexes import Hex

_MOST_SEARCHED = 20_000
_EXACT_WITHIN = 30

Cost = Callable[[Hex, Hex, int], int | None]
"""The price of leaving a hex for its neighbour, by that side. None is closed."""


def cheapest_route(start: Hex, goal: Hex, cost: Cost, usual: int) -> list[Hex] | None:
    """The hexes to enter, by A*, or None. `usual` is a common price.

    Beyond `_EXACT_WITHIN` hexes the search expects the usual price rather than the least. It may then miss a
    far-off road, but its work grows with the route's length instead of with its square.
    """
    paid = {start: 0}
    came_from: dict[Hex, Hex] = {}
    frontier = [(0, 0, 0, start)]
    goal_q, goal_r = goal
    line_q, line_r = goal_q - start.q, goal_r - start.r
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
            price = cost(here, there, side)
            if price is None or (before is not None and so_far + price >= before):
                continue
            paid[there] = total = so_far + price
            came_from[there] = here
            q, r = there.q - goal_q, there.r - goal_r
            left = (abs(q) + abs(r) + abs(q + r)) // 2
            guess = left if left <= _EXACT_WITHIN else left + (left - _EXACT_WITHIN) * usual
            off_line = abs(line_q * r - line_r * q)  # breaks ties, so that a route over even ground runs straight
            heappush(frontier, (total + guess, off_line, total, there))
    return None


def _trace(came_from: dict[Hex, Hex], goal: Hex) -> list[Hex]:
    route = []
    while goal in came_from:
        route.append(goal)
        goal = came_from[goal]
    return route[::-1]
