import pytest

from rules.core.prices import read_prices, written
from rules.expedition.scene import Scene
from rules.forecast.knowledge import as_players_know_it
from rules.forecast.question import Question
from rules.rulesets import OrderError, read_order
from tests.rules.kit import EMPTY_HANDED, PLAYER, feature, set_out

PRICES = {"percent": 150, "cheap_iron_rations": 7, "average_iron_rations": None}


def in_town(prices=PRICES, party=(), members=None, **details):
    hexes = {"1010": feature("Ford", kind="town", prices=prices, **details)}
    return set_out(hexes=hexes, members=members, party={"coins": 10_000, **dict(party)})


@pytest.mark.parametrize(
    ("kind", "quality", "price"), [("iron_rations", "cheap", 7), ("rations", "average", 38), ("containers", "cheap", 5)]
)
def test_a_good_costs_its_own_price_or_the_markets_percentage_rounded_up(kind, quality, price):
    assert in_town().do("buy", by=PLAYER, kind=kind, quality=quality, count=2).party.coins == 10_000 - 2 * price


def test_what_is_not_sold_is_refused():
    assert "Ford does not sell average iron rations" in in_town().refuses("buy", kind="iron_rations", count=1)


def test_a_hidden_market_has_no_prices_until_it_is_found():
    trek = in_town(found="scouting")
    assert trek.do("buy", kind="rations", count=1).party.coins == 10_000 - 25
    trek.do("reveal", hex="1010", feature="Ford")
    assert trek.do("buy", kind="rations", count=1).party.coins == 10_000 - 25 - 38


def advice(trek):
    game = trek.game
    scene = as_players_know_it(Scene(game.ruleset, game.world, game.party), game.world.chart)
    return Question(scene=scene, goal=scene.layout.parse("1016"), runs=10, referee=False).answer().advice


def test_the_forecast_advises_what_the_market_sells_at_what_it_then_costs():
    trek = in_town(party=EMPTY_HANDED)
    advised = advice(trek)
    for each in advised.purchases:
        trek.do("buy", kind=each.kind, quality=each.quality, count=each.count)
    assert (advised.purchases[0].quality, advised.obstacle) == ("cheap", None)
    assert advised.price == 10_000 - trek.now.party.coins
    assert advice(in_town({"containers": None}, EMPTY_HANDED)).obstacle == "Ford does not sell containers."


def test_a_price_list_reads_as_it_was_written():
    assert read_prices(written(PRICES)) == PRICES
    assert read_prices("beer 3") is None


def test_treasure_slows_the_party_until_it_is_sold():
    trek = in_town(party=EMPTY_HANDED, members=[{"name": "Wren"}])
    assert trek.do("add_cargo", name="Chest", weight=4, coins=2_000, coin="sp", value="5 gp").party.day_mp == 6
    after = trek.do("sell", by=PLAYER, cargo=["Chest"]).party
    assert (after.coins, after.cargo, after.day_mp) == (10_000 + 20_000 + 500, [], 8)


def test_only_the_referee_names_a_price_or_sells_in_the_wild():
    trek = set_out()
    trek.do("add_cargo", name="Idol")
    assert trek.refuses("sell", by=PLAYER, cargo=["Idol"]).startswith("no_market")
    assert trek.refuses("sell", by=PLAYER, cargo=["Idol"], price=0).startswith("referees_only")
    assert trek.refuses("sell", cargo=["Idol"]).startswith("no_value")
    assert trek.do("sell", cargo=["Idol"], price="1,200 gp 5sp").party.coins == 120_050


def test_unlike_things_of_one_name_are_told_apart():
    trek = set_out()
    trek.do("add_cargo", name="Gem", value=10)
    trek.do("add_cargo", name="Gem", value=500)
    assert trek.do("sell", cargo=["Gem (2)"]).party.coins == 500


@pytest.mark.parametrize("value", ["lots", "1,5 gp", "-3", "0.5 cp", "3 4", True])
def test_a_sum_that_is_unclear_is_refused(value):
    with pytest.raises(OrderError, match="value"):
        read_order({"type": "add_cargo", "name": "Gem", "value": value})
