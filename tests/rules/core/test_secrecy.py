import json

import pytest

from tests.rules.kit import PLAYER, feature, morning, path, set_out, walker


def test_secret_rolls_leave_no_trace():
    trek = morning(terrain="swamp", members=[walker(native=True)])
    step = trek.go("s", navigation=1, drift=1, hazard=6)
    assert {roll["name"] for roll in step.rolls} == {"navigation", "drift", "encounter", "hazard"}
    assert step.players == morning(terrain="swamp", members=[walker(native=True)]).go("s").players


def test_notes_regions_and_zones_never_reach_players():
    key = {"notes": "Cursed", "region": "Gloom", "zone": "borderlands"} | feature("Well", notes="Poisoned")
    seen = json.dumps(morning(hexes={"1010": key}).do("scout").players)
    assert "Well" in seen
    assert not [word for word in ("Cursed", "Gloom", "borderlands", "Poisoned") if word in seen]


def test_a_lost_party_that_bumps_twice_from_one_believed_hex_charts_what_any_party_would():
    def play(there, back, **dice):
        trek = morning(terrain="swamp", members=[walker(speed=10)], dice=dice)
        trek.go("ne", drift=there)
        trek.do("move", direction="s", override=True)
        trek.do("move", direction="n", override=True, rolls={"drift": back})
        trek.do("adjust_member", member="Wren", changes={"speed": 20})
        return trek.go("nw", drift=6)

    assert "stays where it is" in play(6, 6).told
    assert play(1, 3, navigation=1).players == play(6, 6).players


def test_a_party_that_drifts_onto_a_road_is_not_said_to_follow_one_that_its_chart_lacks():
    trek = morning(paths=[path("road", "1010 0911")])
    assert "road" not in trek.go("s", navigation=1, drift=1).told


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("undo", {}),
        ("reveal", {"hex": "0101"}),
        ("end_day", {"rolls": {"encounter": 1}}),
        ("end_day", {"fresh_dice": True}),
        ("move", {"direction": "s", "guided": True}),
        ("move", {"direction": "s", "override": True}),
    ],
)
def test_a_player_cannot_use_the_referees_hand(type, fields):
    assert morning().refuses(type, by=PLAYER, **fields).startswith("referees_only")


def test_a_player_gives_the_days_orders():
    trek = set_out()
    trek.do("start_day", by=PLAYER)
    assert trek.do("move", by=PLAYER, to="1011").players.party.hex == "1011"


def test_a_players_evasion_says_nothing_of_an_unannounced_encounter():
    def answer(surprised):
        trek = morning()
        trek.do("encounter", name="Ogre", surprised=surprised)
        return trek.refuses("evade", by=PLAYER), trek.now.players

    assert answer("party") == answer("monsters")
