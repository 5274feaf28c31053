from collections import Counter
from heapq import heappop, heappush
from random import Random

import pytest

from rules.core.hexes import Hex
from rules.core.routes import cheapest_route, haste

START, USUAL = Hex(0, 0), 3


def rough_country(seed, length):
    """The price of entering each hex of a strip, where None is water."""
    chance = Random(seed)
    prices = {Hex(q, r): chance.choice([1, 2, 3, 4, 4, None]) for q in range(-3, length + 4) for r in range(-8, 9)}
    return prices | {Hex(length, 0): 1}


def least_price(prices, goal):
    frontier, reached = [(0, START)], {}
    while goal not in reached:
        paid, here = heappop(frontier)
        if here not in reached:
            reached[here] = paid
            for there in filter(prices.get, here.neighbours()):
                heappush(frontier, (paid + prices[there], there))
    return reached[goal]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("length", "at_worst"), [(5, 1), (30, 1), (44, 1.3), (100, 2.5), (300, 4)])
def test_a_short_route_is_the_cheapest_and_a_long_one_is_within_its_bound(seed, length, at_worst):
    prices, goal = rough_country(seed, length), Hex(length, 0)
    route = cheapest_route(START, goal, lambda here, there, side: prices.get(there), USUAL)
    assert haste(length, USUAL) == pytest.approx(at_worst)
    assert sum(prices[hex] for hex in route) <= at_worst * least_price(prices, goal)


def test_a_search_prices_no_step_twice():
    prices, asked = rough_country(0, 200), Counter()

    def cost(here, there, side):
        asked[here, there] += 1
        return prices.get(there)

    assert cheapest_route(START, Hex(200, 0), cost, USUAL)
    assert set(asked.values()) == {1}
