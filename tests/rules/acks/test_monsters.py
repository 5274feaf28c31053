import pytest

from tests.rules.kit import morning, set_out, walker

BAND = [walker(), walker("Tor"), walker("Ulf")]


def checks(step):
    return len(step.rolled("encounter"))


@pytest.mark.parametrize(
    ("terrains", "target"),
    [
        ("plains farmland", 6),
        ("forest hills wooded_hills", 5),
        ("barrens tundra desert jungle swamp mountains peaks", 4),
    ],
)
def test_a_check_is_against_the_terrain_of_the_true_hex(terrains, target):
    for terrain in terrains.split():
        trek = morning(hexes={"0911": {"terrain": terrain}}, dice={"navigation": 1, "drift": 1})
        assert trek.go("s", encounter=target - 1).party.phase == "day"
        trek.do("undo")
        assert trek.go("s", encounter=target).party.phase == "encounter"


def test_the_wilderness_is_checked_in_each_hex_or_else_once_at_dusk():
    trek = morning()
    assert [checks(trek.go("s")), checks(trek.go("s")), checks(trek.camp()), checks(trek.days(1))] == [1, 1, 0, 1]
    trek.dawn()
    trek.do("rest")
    assert checks(trek.camp()) == 1


def test_a_blocked_step_enters_no_hex():
    trek = morning("@ \n ~")
    assert [checks(trek.go("s")), checks(trek.camp())] == [0, 1]


@pytest.mark.parametrize(("zone", "every"), [("borderlands", 7), ("civilized", 30)])
def test_settled_land_is_checked_by_the_count_of_days(zone, every):
    trek = set_out(zone=zone)
    assert [day for day in range(1, 2 * every + 1) if checks(trek.days(1))] == [every, 2 * every]


@pytest.mark.parametrize("zone", ["borderlands", "civilized"])
def test_in_settled_land_neither_a_step_nor_foraging_brings_a_check(zone):
    trek = morning(zone=zone)
    trek.do("assign", forage=["Wren"])
    assert [checks(trek.go("s")), checks(trek.camp())] == [0, 0]


def test_the_count_survives_leaving():
    trek = set_out(zone="borderlands", hexes={"1011": {"zone": "civilized"}})
    trek.days(6)
    assert [checks(trek.days(1, "s")), checks(trek.days(1, "n"))] == [0, 1]


@pytest.mark.parametrize(("zone", "at_dusk"), [("civilized", 1), ("borderlands", 1), ("wilderness", 2)])
def test_scouting_and_hunting_add_a_check_in_any_zone(zone, at_dusk):
    trek = morning(zone=zone, members=BAND)
    trek.do("assign", hunt=["Tor", "Ulf"])
    assert [checks(trek.do("scout")), checks(trek.do("scout")), checks(trek.camp())] == [1, 1, at_dusk]


@pytest.mark.parametrize(("roll", "alone"), [(3, []), (4, ["Tor"])])
def test_a_detachment_meets_an_encounter_alone_on_four_or_more(roll, alone):
    trek = morning(members=BAND)
    trek.do("assign", forage=["Tor"])
    assert trek.go("s", encounter=6, separated=roll).party.encounter.separated == alone


@pytest.mark.parametrize(("pick", "alone"), [(1, ["Wren"]), (2, ["Tor"]), (3, ["Ulf"])])
def test_one_of_several_detachments_is_picked_at_random(pick, alone):
    trek = morning(members=BAND)
    trek.do("assign", forage=["Wren"], hunt=["Tor"])
    step = trek.do("scout", scouts=["Ulf"], rolls={"encounter": 6, "separated": 6, "detachment": pick})
    assert step.party.encounter.separated == alone


def test_the_whole_party_is_no_detachment():
    trek = morning(members=BAND)
    trek.do("assign", forage=["Wren", "Tor", "Ulf"])
    assert not trek.do("scout", rolls={"encounter": 6}).rolled("separated")


def test_scouts_have_rejoined_by_the_next_hex():
    trek = morning(members=BAND)
    trek.do("scout", scouts=["Tor"])
    assert not trek.go("s", encounter=6).rolled("separated")
