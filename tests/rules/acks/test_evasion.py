import pytest

from tests.rules.kit import PLAYER, morning, walker


def meeting(people=1, number=1, surprised="none"):
    trek = morning(members=[walker("Bess", kind="mule"), *(walker(f"Pilgrim {n}") for n in range(people))])
    trek.do("encounter", name="Ogres", number=number, surprised=surprised)
    return trek


@pytest.mark.parametrize(
    ("people", "targets"),
    [
        (4, {1: 11, 2: 7, 3: 7, 4: 3}),
        (5, {1: 14, 2: 11, 4: 9}),
        (12, {3: 14, 4: 11, 9: 11, 10: 9}),
        (13, {1: 16}),
        (24, {6: 16, 7: 13, 19: 11}),
        (25, {6: 19, 7: 16, 19: 14}),
    ],
)
def test_the_target_goes_by_the_partys_size_and_the_pursuers_share(people, targets):
    assert {number: meeting(people, number).now.party.encounter.evasion_target for number in targets} == targets


def test_surprise_settles_it_either_way():
    assert meeting(30, surprised="monsters").do("evade", rolls={"evasion": 1}).party.phase == "day"
    trek = meeting(surprised="party")
    assert trek.now.party.encounter.evasion_target is None
    assert trek.refuses("evade").startswith("surprised")


def test_there_is_one_try():
    trek = meeting(4)
    assert trek.do("evade", rolls={"evasion": 10}).party.phase == "encounter"
    assert trek.refuses("evade").startswith("already_tried")


def test_a_player_can_evade_what_has_been_announced():
    trek = meeting(surprised="monsters")
    trek.do("announce")
    assert trek.do("evade", by=PLAYER).told == "The party evades Ogres. The party may go on."


def test_these_rules_have_no_pursuit():
    assert meeting().refuses("flee").startswith("not_in_ruleset")
