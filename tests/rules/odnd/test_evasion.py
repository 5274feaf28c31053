import pytest

from tests.rules.odnd.kit import meet, morning, people

TABLE = {(1, 3): (11, 7, 3), (4, 9): (15, 11, 7), (10, 24): (18, 15, 11), (25, 90): (20, 17, 14)}


def target(members=1, terrain="plains", rules=(), **encounter):
    trek = morning(members=people(members), terrain=terrain, rules=rules)
    return meet(trek, **encounter).party.encounter.evasion_target


@pytest.mark.parametrize(("sizes", "row"), TABLE.items())
def test_the_table_at_its_edges(sizes, row):
    for size in sizes:
        targets = [target(size, number=number, appearing="d100") for number in (25, 26, 60, 61)]
        assert targets == [row[0], row[1], row[1], row[2]]


def test_only_people_count():
    members = [*people(3), {"name": "Bess", "kind": "mule"}]
    assert meet(morning(members=members)).party.encounter.evasion_target == 7


def test_the_most_that_dice_can_give_includes_their_multiplier():
    assert target(number=75, appearing="3d10x10") == 11


@pytest.mark.parametrize(("speed", "wanted"), [(1, 2), (2, 7), (5, 7), (6, 12)])
def test_speed_counts_when_it_is_double(speed, wanted):
    assert target(speed=speed) == wanted


@pytest.mark.parametrize(("written", "mp"), [(0, 0), (4, 2), (8, 3), (12, 5), (16, 6)])
def test_a_tables_speeds_are_brought_to_this_scale_where_a_walker_has_three(written, mp):
    trek = morning(tables={"encounter": {"plains": f"Strangers | 1d10 | {written} | They wave."}})
    assert trek.camp(encounter=6).party.encounter.speed == mp


def test_a_staged_creature_with_no_speed_keeps_pace_with_a_walker():
    trek = morning()
    assert trek.do("encounter", name="Drovers").party.encounter.speed == trek.now.party.day_mp


def test_eight_people_evade_eleven_of_twenty_in_woods_three_times_in_four():
    encounter = meet(morning(members=people(8), terrain="forest"), number=11, appearing="2d10").party.encounter
    assert (encounter.evasion_target, encounter.evasion_percent) == (6, 75)


@pytest.mark.parametrize(("terrain", "wanted"), [("forest", 2), ("wooded_hills", 2), ("jungle", 2), ("hills", 7)])
def test_woods_hide_the_party(terrain, wanted):
    assert target(terrain=terrain) == wanted


def test_surprising_the_monsters_halves_the_target_last_or_doubles_the_chance():
    hard = {"members": 5, "number": 1, "speed": 6, "terrain": "forest", "surprised": "monsters"}
    assert target(**hard) == 7
    assert target(**hard, rules={"evasion": {"double_the_chance": True}}) == 9


def test_a_surprised_party_has_a_chance_only_in_woods():
    assert target(surprised="party") is None
    assert target(surprised="party", terrain="forest", speed=1) == 19


def test_the_target_is_not_clamped():
    assert target(number=10, terrain="forest", speed=1) == -7
    trek = morning(members=people(30))
    assert meet(trek, number=1, speed=6).party.encounter.evasion_target == 25
    assert trek.do("evade", rolls={"evasion": 20}).party.phase == "encounter"


def test_the_card_says_how_the_odds_were_reached():
    trek = morning(members=people(6), terrain="forest")
    encounter = meet(trek, number=6, appearing="2d6", speed=9).party.encounter
    assert (encounter.evasion_target, encounter.evasion_percent) == (11, 50)
    assert encounter.evasion_reasons == [
        "a party of 6 against 6 of at most 12 (50%): 11+",
        "woods: -5",
        "they are faster, 9 to 3: +5",
    ]


def test_there_is_one_try():
    trek = morning()
    meet(trek)
    trek.do("evade", rolls={"evasion": 6})
    assert trek.refuses("evade").startswith("already_tried")
