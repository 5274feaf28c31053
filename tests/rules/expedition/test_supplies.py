import pytest

from tests.rules.kit import PLAYER, feature, food, morning, set_out


@pytest.mark.parametrize(
    ("kind", "prices"),
    [("rations", [5, 25, 40]), ("iron_rations", [10, 50, 80]), ("fodder", [5] * 3), ("containers", [3] * 3)],
)
def test_prices(kind, prices):
    for quality, price in zip(("cheap", "average", "expensive"), prices, strict=True):
        assert (
            set_out(party={"coins": 500}).do("buy", kind=kind, quality=quality, count=2).party.coins == 500 - 2 * price
        )


def test_a_short_purse_is_told_what_it_can_afford():
    assert "enough for 3" in set_out(party={"coins": 99}).refuses("buy", kind="rations", count=4)


def test_players_buy_only_at_a_market_that_they_have_found():
    hidden = feature("Thieves' Town", kind="town", found="never")
    trek = morning(party={"coins": 99}, hexes={"1010": hidden, "1011": feature("Ashby", kind="village")})
    assert trek.refuses("buy", by=PLAYER, kind="rations", count=1).startswith("no_market")
    trek.go("s")
    assert trek.do("buy", by=PLAYER, kind="rations", count=1).party.food == 201


@pytest.mark.parametrize(
    ("kind", "dungeon", "days"),
    [
        ("rations", False, 7),
        ("rations", True, 1),
        ("iron_rations", False, 60),
        ("iron_rations", True, 7),
        ("fodder", False, 60),
        ("fodder", True, 7),
    ],
)
def test_how_long_food_keeps(kind, dungeon, days):
    trek = set_out(party={"supplies": [food(100, kind)]})
    if days > 1:
        assert trek.do("stay", days=days - 1, dungeon=dungeon).party.food == 101 - days
    trek.dawn()
    evening = trek.do("end_day", dungeon=dungeon)
    assert (evening.party.food, evening.member().hungry_days) == (0, 0)


def test_days_above_and_below_ground_add_up_exactly():
    trek = set_out()
    assert trek.do("stay", days=6, dungeon=True).party.supplies[0]["spoils_in"] == 9
    assert [bool(trek.days(days).party.food) for days in (8, 1)] == [True, False]


def test_each_lot_has_its_own_age():
    trek = set_out(party={"supplies": [food(20, "rations")], "coins": 999})
    trek.days(3)
    trek.do("buy", kind="rations", count=10)
    assert trek.days(4).party.food == 10


@pytest.mark.parametrize(("count", "warned"), [(7, False), (9, True)])
def test_only_food_that_will_go_uneaten_is_said_to_spoil(count, warned):
    warnings = set_out(party={"supplies": [food(count, "rations")]}).days(6).party.warnings
    assert [text for text in warnings if "spoil" in text] == ["2 food will spoil after the next meal."] * warned


def test_days_of_food_allow_for_spoilage():
    assert set_out(party={"supplies": [food(50, "rations"), food(3)]}).now.party.food_days == 10


@pytest.mark.parametrize(("animals_eat_rations", "days"), [(True, 9), (False, 7)])
def test_days_of_food_allow_for_a_mule_that_eats_its_fodder_while_rations_spoil(animals_eat_rations, days):
    trek = set_out(
        members=[{"name": "Wren", "speed": 40}, {"name": "Bess", "kind": "mule"}],
        party={"supplies": [food(35, "rations"), food(28, "fodder"), food(10)]},
        rules={"meal": {"animals_eat_rations": animals_eat_rations}},
    )
    assert trek.now.party.food_days == days
    assert "28 food will spoil after the next meal." in trek.days(6).party.warnings
    assert trek.days(days - 6).member("Bess").hungry_days == 0
    assert trek.days(1).member("Bess").hungry_days == 1
