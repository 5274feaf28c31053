import pytest

from tests.rules.kit import barrier, feature, morning, path, set_out, walker


def test_a_chart_holds_more_of_a_visited_hex_than_of_a_seen_one():
    key = {"description": "Wind in the grass."} | feature("Cairn")
    trek = morning(hexes={"1011": key}, paths=[path("trail", "1011 1012")], barriers=[barrier("canyon", "1011 1111")])
    assert {label: charted.known for label, charted in trek.now.chart.items()} == {"1010": "visited"}
    seen = trek.do("scout").chart["1011"]
    assert (seen.known, len(seen.paths), seen.barriers, seen.features, seen.description) == ("seen", 1, [], [], "")
    step = trek.go("s")
    assert (step.chart["1011"].known, len(step.chart["1011"].barriers), step.marks("1011")) == ("visited", 1, ["Cairn"])
    assert "Wind in the grass. The party finds Cairn." in step.told


def test_the_chart_keeps_what_was_there_until_the_party_looks_again():
    trek = morning(hexes={"1011": {"terrain": "forest"}})
    trek.do("scout")
    trek.game.world.place = set_out().game.world.place
    assert trek.now.chart["1011"].terrain == "forest"
    assert trek.do("scout").chart["1011"].terrain == "plains"


@pytest.mark.parametrize(
    ("sign", "reason", "code"), [("M", "needs more than the 2 MP", "too_dear"), ("o", "is closed", "closed")]
)
def test_a_step_is_blocked_by_what_the_party_does_not_know_and_refused_by_what_it_does(sign, reason, code):
    trek = morning(f"@ \n {sign}", members=[walker(speed=10)])
    step = trek.go("s")
    assert (step.party.hex, step.party.mp, step.chart["0102"].known) == ("0101", 2, "seen")
    assert step.players.events[0]["type"] == "blocked"
    assert reason in step.told
    assert trek.refuses("move", direction="s").startswith(code)


def test_a_step_is_refused_when_no_terrain_could_be_cheap_enough():
    trek = morning(members=[walker(speed=5)], paths=[path("road", "1010 1009")])
    assert "Entering 1011 costs at least 2 MP, and the party has 1 MP left." in trek.refuses("move", direction="s")
    assert trek.go("n").party.hex == "1009"


def test_only_the_first_blocked_step_from_a_hex_each_day_charts_anything():
    trek = morning(terrain="swamp", members=[walker(speed=10)])
    assert set(trek.go("s n").chart) == {"1010", "1011"}
    trek.camp()
    trek.dawn()
    assert "1009" in trek.go("n").chart


def test_off_the_map_is_closed_and_charts_nothing():
    step = morning("@").go("n")
    assert (step.told, list(step.chart)) == ("The way north is closed, and the party stays where it is.", ["0101"])


def test_a_lost_party_charts_what_blocked_it_at_the_intended_place():
    step = morning(hexes={"0911": {"terrain": "lake"}}).go("s", navigation=1, drift=1)
    assert (step.chart["1011"].terrain, "0911" in step.chart) == ("lake", False)


def test_a_far_hex_is_refused_with_the_near_ones():
    assert "1009, 1110, 1111, 1011, 0911, 0910" in morning().refuses("move", to="1013")


def test_each_order_has_its_time_of_day():
    trek = set_out()
    assert trek.refuses("move", direction="s").startswith("in_camp")
    trek.dawn()
    assert trek.refuses("start_day").startswith("day_under_way")
    assert trek.refuses("announce").startswith("no_encounter")


def test_a_referee_can_change_a_terrain_or_add_one():
    rules = {"terrain": {"plains": {"going": "rough"}, "ash_waste": {"like": "swamp"}}}
    trek = morning(rules=rules, hexes={"1012": {"terrain": "ash_waste"}})
    assert trek.go("s").party.mp == 5
    assert "(ash waste) for 4 MP" in trek.go("s").told
