import pytest

from tests.rules.kit import barrier, path
from tests.rules.odnd.kit import morning, people, set_out

MODES = {"foot": 3, "wagon": 4, "horse": 5, "heavy_horse": 6, "medium_horse": 8, "light_horse": 10}
MODES |= {"raft": 10, "merchant_ship": 12, "boat": 15, "galley": 20, "efreet": 20, "dragon": 24}
MODES |= {"griffon": 30, "carpet": 30, "djinn": 30, "hippogriff": 40, "broom": 40, "roc": 48, "pegasus": 48}


@pytest.mark.parametrize(("mode", "mp"), MODES.items())
def test_the_mode_sets_the_days_mp(mode, mp):
    assert morning(party={"mode": mode}).now.party.mp == mp


def test_a_party_walks_until_the_referee_says_otherwise():
    trek = morning()
    assert (trek.now.party.mode, trek.now.party.weather) == ("foot", None)
    assert trek.do("adjust_party", mode="wagon").told == "The party now travels by wagon."
    assert "Did you mean wagon?" in trek.refuses("adjust_party", mode="waggon")


def test_a_lone_rider_goes_at_the_horses_own_pace():
    rider = [{"name": "Wren", "rides": "Swift"}, {"name": "Swift", "kind": "light_horse"}]
    assert morning(members=rider, party={"mode": "horse"}).now.party.mp == 10
    assert morning(members=[*rider, {"name": "Tor"}], party={"mode": "horse"}).now.party.mp == 5


@pytest.mark.parametrize(("size", "mp"), [(100, 3), (101, 2), (1000, 2), (1001, 1)])
def test_a_host_is_slower(size, mp):
    assert morning(members=people(size)).now.party.mp == mp


def test_load_slows_nobody():
    assert morning(members=[{"name": "Wren", "gear": 90}]).now.party.mp == 3


@pytest.mark.parametrize(
    ("terrain", "cost", "by_road"),
    [
        *[(terrain, 1, 1) for terrain in ("plains", "farmland")],
        *[(terrain, 2, 1) for terrain in ("forest", "wooded_hills", "jungle", "hills", "barrens", "tundra", "desert")],
        *[(terrain, 3, 2) for terrain in ("mountains", "peaks")],
        ("swamp", 3, 1),
    ],
)
def test_what_each_terrain_costs(terrain, cost, by_road):
    assert morning(terrain=terrain).go("s").party.mp == 3 - cost
    for kind in ("road", "trail"):
        assert morning(terrain=terrain, paths=[path(kind, "1010 1011")]).go("s").party.mp == 3 - by_road


@pytest.mark.parametrize(("crossing", "cost"), [(None, 3), ("ford", 2), ("ferry", 2), ("bridge", 2)])
@pytest.mark.parametrize("kind", ["river", "canyon"])
def test_an_unaided_crossing_costs_three_in_all(kind, crossing, cost):
    assert morning(terrain="forest", barriers=[barrier(kind, "1010 1011", crossing)]).go("s").party.mp == 3 - cost


def test_there_is_no_partial_movement():
    trek = morning(hexes={"1012": {"terrain": "mountains"}})
    step = trek.go("s s")
    assert (step.party.hex, step.party.mp, step.chart["1012"].terrain) == ("1011", 2, "mountains")
    assert trek.refuses("move", direction="s").startswith("too_dear")


def test_a_boat_keeps_to_water_and_rivers():
    trek = morning(party={"mode": "boat"}, paths=[path("river", "1010 1011")], hexes={"1012": {"terrain": "lake"}})
    assert (trek.go("s s").party.hex, trek.now.party.mp) == ("1012", 13)
    assert trek.go("s").party.hex == "1012"
    assert "cannot enter by boat" in trek.refuses("move", direction="s")


@pytest.mark.parametrize(("mode", "mp"), [("raft", 3), ("boat", 5), ("galley", 6)])
def test_swamp_slows_a_boat(mode, mp):
    assert morning(terrain="swamp", party={"mode": mode}).go("s").party.mp == mp - 1


def test_a_merchant_ship_cannot_enter_swamp():
    assert morning(terrain="swamp", party={"mode": "merchant_ship"}).go("s").party.hex == "1010"


def test_flyers_pay_one_a_hex_over_anything():
    trek = morning(terrain="peaks", party={"mode": "roc"}, hexes={"1012": {"terrain": "sea"}})
    assert (trek.go("s s s").party.hex, trek.now.party.mp) == ("1013", 45)


@pytest.mark.parametrize("order", ["scout", "force_march"])
def test_the_other_rulesets_orders_are_refused_and_not_offered(order):
    trek = morning()
    assert trek.refuses(order).startswith("not_in_ruleset")
    assert [action["type"] for action in trek.now.party.actions] == ["rest", "end_day"]
    assert trek.refuses("standing_orders", scout=["Wren"]).startswith("not_in_ruleset")


def test_a_party_sees_only_its_own_hex():
    assert set(morning().go("s").chart) == {"1010", "1011"}


def test_numbers_are_house_rules():
    assert set_out(rules={"modes": {"foot": {"mp": 7}}}).dawn().party.mp == 7
