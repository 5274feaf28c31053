import pytest

from tests.rules.kit import feature, food, morning, path, set_out, walker

FAR = {"hex": "1001"}


def test_travel_plays_whole_days_and_arrives_with_the_day_open():
    party = set_out(party=FAR).do("travel", to="1011").party
    assert (party.hex, party.day, party.phase, party.mp, party.food) == ("1011", 3, "day", 4, 198)


def test_travel_goes_on_with_a_day_under_way():
    trek = morning()
    trek.go("s s s")
    assert trek.do("travel", to="1015").party.day == 2


@pytest.mark.parametrize("route", [["1011", "1111", "1010"], ["1011", "1010", "1010"]])
def test_a_route_passes_through_each_of_its_hexes(route):
    party = set_out().do("travel", route=route).party
    assert (party.trail, party.day) == (["1010", *dict.fromkeys(route)], 1)


@pytest.mark.parametrize(
    ("scenario", "rolls", "hex", "reason"),
    [
        ({}, {"encounter": [1, 6]}, "1003", "something is afoot"),
        ({"hexes": {"1003": {"terrain": "swamp"}}}, {"hazard": 6}, "1003", "a hazard has struck"),
        ({"hexes": {"1003": feature("Hut")}}, {}, "1003", "the party has found something"),
        ({"hexes": {"1003": {"terrain": "sea"}}}, {}, "1002", "the way is blocked"),
        ({"hexes": {"1005": {"terrain": "mountains"}}}, {}, "1004", "the next hex costs more than is left today"),
        ({}, {"navigation": 1, "drift": [1, 6, 6, 6]}, "0905", "the party must choose its way again"),
        ({"party": FAR | {"supplies": [food(3)]}}, {}, "1009", "there is food for only 1 day"),
        ({"party": FAR | {"water": 7}}, {}, "1005", "there is not enough water for another day"),
        ({"members": [walker(speed=5)]}, {}, "1001", "the next hex costs more than the party's 1 MP"),
    ],
)
def test_travel_stops_for_a_decision(scenario, rolls, hex, reason):
    step = set_out(**{"party": FAR} | scenario).do("travel", to="1020", rolls=rolls)
    assert step.party.hex == hex
    assert step.told.endswith(f"The journey to 1020 stops: {reason}.")


def test_travel_never_stops_because_the_party_is_secretly_lost():
    step = set_out(dice={"navigation": 1, "drift": 3}).do("travel", to="1016")
    assert (step.players.party.hex, step.party.hex) == ("1016", "1004")


def test_travel_waits_out_very_bad_weather_and_can_be_given_a_number_of_days():
    party = set_out(party=FAR).do("travel", to="1020", days=2, rolls={"weather": 2}).party
    assert (party.hex, party.phase) == ("1005", "camp")


@pytest.mark.parametrize(("rest", "days"), [(True, 8), (False, 7)])
def test_standing_orders_say_whether_to_rest_when_it_is_due(rest, days):
    trek = set_out(members=[walker(speed=10)])
    trek.do("standing_orders", rest=rest)
    step = trek.do("travel", to="1017")
    assert (step.party.day, step.member().fatigued) == (days, not rest)


def test_standing_orders_say_who_forages_hunts_and_scouts():
    trek = set_out(members=[walker(speed=20), walker("Tor"), walker("Ulf", speed=60), walker("Vi")])
    trek.do("standing_orders", forage=["Tor"], hunt=["Ulf"], scout=["Vi"])
    step = trek.do("travel", to="1013")
    assert (step.party.day, len(step.rolled("forage")), len(step.rolled("hunt"))) == (2, 1, 1)
    assert [step.chart[label].known for label in ("1011", "1012", "1013")] == ["scouted"] * 3


def test_impossible_standing_orders_are_refused():
    trek = set_out(members=[walker(), walker("Bess", kind="mule")])
    assert "so Bess cannot" in trek.refuses("standing_orders", scout=["Bess"])
    trek.do("standing_orders", forage=["Wren"])
    assert "not both" in trek.refuses("standing_orders", hunt=["Wren"])


def test_a_party_can_be_told_to_camp_when_a_hex_proves_too_dear():
    trek = set_out(terrain="hills")
    trek.do("standing_orders", camp_when_blocked=True)
    assert trek.do("travel", to="1015").party.hex == "1015"


def test_the_order_to_camp_says_that_it_holds_for_a_closed_way_too():
    trek = set_out(hexes={"1012": {"terrain": "lake"}})
    assert "too dear or closed" in trek.do("standing_orders", camp_when_blocked=True).told
    step = trek.do("travel", to="1014")
    assert (step.party.hex, "is closed" in step.told) == ("1014", True)


def test_travel_goes_round_what_its_scouts_see():
    trek = morning(hexes={"1013": {"terrain": "lake"}})
    trek.do("standing_orders", scout=["Wren"])
    step = trek.do("travel", to="1016")
    assert (step.party.hex, "blocked" in step.told) == ("1016", False)


def test_travel_takes_a_road_that_it_comes_upon():
    trek = set_out(terrain="hills", paths=[path("road", "1011 1112 1113 1114 1014")])
    trek.do("reveal", hex="1114", radius=1)
    trek.do("standing_orders", camp_when_blocked=True)
    assert "1113" in trek.do("travel", to="1014").party.trail


def test_travel_to_where_the_party_is_or_with_nobody_is_refused():
    assert set_out().refuses("travel", to="1010").startswith("already_there")
    assert set_out(members=[]).refuses("travel", to="1012").startswith("nobody_marching")


def test_a_stay_in_the_wild_is_days_of_rest_with_their_checks():
    step = set_out(members=[walker(hp=1, max_hp=20)], dice={"healing": 2}).do("stay", days=6)
    party = step.party
    assert (party.day, party.rest_owed, party.food, step.member().hp, len(step.rolled("encounter"))) == (
        6,
        0,
        194,
        13,
        6,
    )


def test_an_encounter_cuts_a_stay_short():
    assert "stops on day 2 of 9" in set_out().do("stay", days=9, rolls={"encounter": [1, 6]}).told


def test_a_stay_in_a_dungeon_has_no_checks():
    step = set_out().do("stay", days=3, dungeon=True)
    assert (step.party.food, step.rolled("encounter")) == (197, [])


def test_a_settlement_feeds_and_shelters_while_rations_age():
    party = {"supplies": [food(4), food(4, "rations")], "water": 0}
    trek = set_out(
        members=[walker(hp=1, max_hp=20)],
        party=party,
        hexes={"1010": feature("Ashby", kind="town")},
        dice={"weather": 2, "healing": 1},
    )
    step = trek.do("stay", days=7)
    assert (step.party.food, step.party.water, step.member().hp, step.rolled("encounter")) == (4, 400, 8, [])
