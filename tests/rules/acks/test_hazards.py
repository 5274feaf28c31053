import pytest

from tests.rules.kit import morning, walker

SURVEYOR = {"proficiencies": ["land_surveying"]}


def in_the_swamp(*members, **scenario):
    return morning(terrain="swamp", members=list(members) or None, dice={"hazard": 6, "hazard_save": 20}, **scenario)


def victim(step):
    return step.told.partition(" meets a hazard")[0].split()[-1] if "meets a hazard" in step.told else None


@pytest.mark.parametrize(
    ("terrains", "rolls"), [("desert jungle swamp peaks", 1), ("plains forest mountains tundra", 0)]
)
def test_only_hazardous_terrain_is_checked(terrains, rolls):
    assert {len(morning(terrain=terrain).go("s").rolled("hazard")) for terrain in terrains.split()} == {rolls}


def test_a_hazard_needs_a_six():
    assert victim(in_the_swamp().go("s", hazard=5)) is None


def test_it_strikes_the_lowest_level_person_who_has_not_lately_met_one():
    trek = in_the_swamp(walker(level=3), walker("Tor", level=2), walker("Bess", kind="mule"))
    trek.do("force_march")
    assert [victim(trek.go("s")) for _ in range(3)] == ["Tor", "Wren", None]


def test_ties_are_broken_at_random():
    assert [victim(in_the_swamp(walker(), walker("Tor")).go("s", hazard_victim=n)) for n in (1, 2)] == ["Wren", "Tor"]


def test_a_victim_is_spared_for_seven_days():
    trek, struck = in_the_swamp(), []
    for day in range(1, 10):
        struck += [day] * bool(victim(trek.go("s")))
        trek.camp()
        trek.dawn()
    assert struck == [1, 8]


@pytest.mark.parametrize(("native", "struck"), [(True, "Tor"), ("Reedfolk", "Tor"), ("Hillfolk", "Wren")])
def test_natives_are_spared(native, struck):
    fen = {"hexes": {"1011": {"region": "Fen"}}, "regions": {"Fen": {"tribe": "Reedfolk"}}}
    assert victim(in_the_swamp(walker(native=native), walker("Tor", level=5), **fen).go("s")) == struck


@pytest.mark.parametrize(("throws", "struck"), [([10, 10], "Wren"), ([11, 1], None), ([1, 11], None)])
def test_the_victim_and_the_guide_each_survey(throws, struck):
    members = walker(**SURVEYOR), walker("Tor", level=2, **SURVEYOR), walker("Ulf", level=2, **SURVEYOR)
    step = in_the_swamp(*members, party={"guide": "Tor"}).go("s", survey=throws)
    assert (len(step.rolled("survey")), victim(step)) == (2, struck)


def test_a_guide_who_is_the_victim_throws_once_and_an_avoided_hazard_counts_as_met():
    trek = in_the_swamp(walker(**SURVEYOR), party={"guide": "Wren"})
    assert [len(trek.go("s", survey=11).rolled("survey")) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("proficiencies", "hp"), [([], 6), (["survival"], 9)])
def test_survival_adds_four_to_the_save(proficiencies, hp):
    trek = in_the_swamp(walker(hp=9, proficiencies=proficiencies))
    assert trek.go("s", hazard_save=8, hazard_damage=3).member().hp == hp


def test_flyers_meet_no_hazards():
    assert not in_the_swamp(walker(flies=True)).go("s").rolled("hazard")
