"""Sums and weights, as people read and type them."""

from fractions import Fraction

import pytest

from rules.core.prices import in_copper, read_prices, written
from rules.core.words import heft, load, money, weight


@pytest.mark.parametrize(
    ("copper", "words"),
    [(0, "0 gp"), (7, "7 cp"), (60, "6 sp"), (1250, "12 gp 5 sp"), (1_234_507, "12,345 gp 7 cp")],
)
def test_a_sum_reads_back_as_it_is_written(copper, words):
    assert money(copper) == words
    assert in_copper(words) == copper


@pytest.mark.parametrize(
    "typed",
    ["12gp5sp", "12 GP, 5 SP", "12 gold and 5 silver", "12g 5s", "12.5 gp", "12\u00a0gp + 50 cp", "12 gp. 5 sp."],
)
def test_a_sum_may_be_typed_in_many_ways(typed):
    assert in_copper(typed) == 1250


@pytest.mark.parametrize("typed", ["12 gp 5", "12 goats", "gold", "12 gp -5 sp", "1,5 gp"])
def test_what_is_no_sum_is_refused(typed):
    with pytest.raises(ValueError, match="250 gp"):
        in_copper(typed)


def test_a_price_list_is_written_in_coins_and_still_read_in_bare_copper():
    prices = {"cheap_rations": 112, "fodder": None}
    assert written(prices) == "cheap rations 1 gp 1 sp 2 cp; fodder not sold"
    assert read_prices(written(prices)) == read_prices("cheap rations 112; fodder not sold") == prices
    assert read_prices("fodder 101 gp") is read_prices("fodder 3 bales") is None


@pytest.mark.parametrize(
    ("amount", "words"),
    [(4.5, "4½"), (4.17, "4⅙"), ("7/6", "1⅙"), (Fraction(1, 3), "⅓"), (5.0, "5"), (0, "0"), (5.02, "5.02")],
)
def test_a_weight_reads_as_a_fraction_where_it_is_one(amount, words):
    assert weight(amount) == words


def test_a_weight_that_is_no_plain_fraction_is_told_to_the_next_sixth():
    amounts = (0, Fraction(1, 1000), Fraction(6, 100), Fraction(1, 4), 5.02)
    assert list(map(heft, amounts)) == ["0", "under ⅙", "under ⅙", "¼", "under 5⅙"]


def test_a_load_is_rounded_up_to_a_sixth():
    assert [load(each) for each in (4.5, 4.17, 4.67, 4.08, 5.01, 5, 0)] == ["4½", "4⅙", "4⅔", "4⅙", "5⅙", "5", "0"]
