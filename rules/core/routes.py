"""The cheapest way between two hexes."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from rules.core.hexes import Hex

_MOST_SEARCHED = 20_000
_EXACT_WITHIN = 30
_HASTIEST_FROM = 170

Cost = Callable[[Hex, Hex, int], int | None]
"""The price of leaving a hex for its neighbour, by that side: at least 1, or None if it is closed."""


def cheapest_route(start: Hex, goal: Hex, cost: Cost, usual: int) -> list[Hex] | None:
    """The hexes to enter, by A*, or None. `usual` is a common price.

    It is the cheapest if the goal is within `_EXACT_WITHIN` hexes. Otherwise it costs at most `haste` times the
    cheapest: the search may miss a far-off road, but its work grows with the distance instead of with its square.
    """
    weight = haste(start.distance(goal), usual)
    settled = set()
    paid = {start: 0}
    came_from: dict[Hex, Hex] = {}
    frontier = [(0.0, 0, 0, start)]
    goal_q, goal_r = goal
    line_q, line_r = goal_q - start.q, goal_r - start.r
    while frontier and len(paid) < _MOST_SEARCHED:
        _, _, so_far, here = heappop(frontier)
        if here == goal:
            return _trace(came_from, goal)
        if here in settled:
            continue
        # Searching on from a hex only once keeps the bound, though haste may later find a cheaper way to it.
        settled.add(here)
        for side, there in enumerate(here.neighbours()):
            before = paid.get(there, inf)
            if before <= so_far + 1 or there in settled:
                continue
            price = cost(here, there, side)
            if price is None or so_far + price >= before:
                continue
            paid[there] = total = so_far + price
            came_from[there] = here
            q, r = there.q - goal_q, there.r - goal_r
            left = (abs(q) + abs(r) + abs(q + r)) // 2
            off_line = abs(line_q * r - line_r * q)  # breaks ties, so that a route over even ground runs straight
            heappush(frontier, (total + left * weight, off_line, total, there))
    return None


def haste(distance: int, usual: int) -> float:
    """What a search expects each hex still to go to cost: from the least price, up to a little over the usual."""
    return 1 + usual * min(1, max(0, distance - _EXACT_WITHIN) / (_HASTIEST_FROM - _EXACT_WITHIN))


def _trace(came_from: dict[Hex, Hex], goal: Hex) -> list[Hex]:
    route = []
    while goal in came_from:
        route.append(goal)
        goal = came_from[goal]
    return route[::-1]
