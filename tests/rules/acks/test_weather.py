import pytest

from tests.rules.kit import feature, morning, set_out, walker


@pytest.mark.parametrize(
    ("rolls", "weather", "mp"),
    [((2,), "very_bad", 0), ((3, 5), "bad", 6), ((6, 8), "normal", 8), ((9, 11), "good", 10), ((12,), "very_good", 10)],
)
def test_the_roll_gives_the_weather_and_the_days_mp(rolls, weather, mp):
    for roll in rolls:
        party = set_out().dawn(weather=roll).party
        assert (party.weather, party.mp) == (weather, mp)


@pytest.mark.parametrize(("speed", "weather", "mp"), [(10, 3, 1), (5, 3, 1), (0, 3, 0), (0, 9, 0)])
def test_bad_weather_leaves_one_mp_and_no_weather_moves_the_immobile(speed, weather, mp):
    assert morning(weather=weather, members=[walker(speed=speed)]).now.party.mp == mp


@pytest.mark.parametrize(
    ("type", "fields"), [("move", {"direction": "s"}), ("assign", {"hunt": ["Wren"]}), ("scout", {}), ("rest", {})]
)
def test_very_bad_weather_stops_nearly_everything(type, fields):
    assert "very bad weather" in morning(weather=2).refuses(type, **fields)


def test_foraging_is_free_in_very_bad_weather():
    assert morning(weather=2).do("assign", forage=["Wren"]).member().job == "forage"


def test_only_a_shelter_that_has_been_found_gives_rest_in_very_bad_weather():
    trek = morning(hexes={"1010": feature("Cave", shelter=True, found="scouting")}, weather=2)
    trek.refuses("rest")
    trek.do("reveal", hex="1010", feature="Cave")
    assert trek.do("rest").party.resting


@pytest.mark.parametrize(("terrain", "mps"), [("desert", [10, 8, 8]), ("jungle", [10, 8, 8]), ("swamp", [10, 10, 10])])
def test_heavy_armour_gains_no_mp_in_hot_terrain(terrain, mps):
    members = [walker(armour, armour=armour) for armour in ("leather", "chain", "plate")]
    assert [member["mp"] for member in morning(terrain=terrain, weather=9, members=members).now.party.members] == mps


def test_heat_goes_by_where_the_day_starts_and_spares_nobody_bad_weather():
    trek = morning("@ \n d", weather=9, members=[walker(armour="plate")])
    assert trek.go("s").party.mp == 7
    trek.camp()
    assert trek.dawn(weather=3).party.mp == 6


def test_heavy_armour_gets_no_free_rest_in_hot_terrain():
    trek = set_out(terrain="desert", members=[walker(), walker("Tor", armour="chain")])
    trek.days(5)
    trek.dawn(weather=12)
    evening = trek.camp()
    assert (evening.member().owes_rest, evening.member("Tor").owes_rest) == (False, True)


def test_a_party_takes_the_weather_that_another_had_on_that_date():
    trek = set_out(dice={"weather": None})
    trek.game.world.weather_on = {0: 12}.get
    assert trek.dawn().party.weather == "very_good"
