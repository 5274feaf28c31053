import pytest

from tests.rules.skirmish.kit import CLIFF, ada, climb, fight, flyer, orc, who


def test_a_level_step_costs_one_of_six_ts():
    assert fight(ada()).walk("0506 0507").ts == 4


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("0504 0503 0502 0501 0601 0701 0801", "too_few_ts"),
        ("0506 0507", "solid_ground"),
        ("0504 0604", "occupied"),
        ("0503", "not_a_step"),
        ("0505", "not_a_step"),
        ("", "not_a_step"),
        ("0504 0503 0502 0501 0500", "off_the_board"),
        ("0505@1", "no_wall"),
        ("0506@1", "no_flight"),
        ("0505@-1", "solid_ground"),
    ],
)
def test_a_move_is_refused_whole(path, code):
    assert fight(ada(), orc("0604"), ground={"0506": 1}).balk(path) == code


def test_a_move_may_pass_through_a_creature_or_end_above_one():
    assert fight(ada(), orc("0506")).walk("0506 0507").hex == "0507"
    assert fight(flyer(), orc("0506")).walk("0506@1").height == 1


@pytest.mark.parametrize(
    ("path", "cost"),
    [("0506", 1), ("0505@6", 2), ("0506@6", 2), ("0505@4", 1), ("0506@4 0507@3", 1), ("0506@4 0507 0508@3 0508@2", 3)],
)
def test_flying_up_costs_double_and_down_half_rounded_up_once(path, cost):
    assert fight(flyer(height=5)).walk(path).ts == 6 - cost


def test_nothing_flies_past_a_hundred():
    assert fight(flyer(height=100)).balk("0505@101") == "out_of_bounds"


def test_with_flight_off_a_flyer_walks():
    assert fight(flyer(), rules={"flight": False}).balk("0506@1") == "no_flight"


def test_climbing_costs_two_a_unit_and_one_more_to_step_on_top():
    top = fight(ada(ts=13), **CLIFF).walk(climb("0505", range(1, 7)) + " 0506")
    assert (top.hex, top.height, top.ts) == ("0506", 6, 0)


def test_a_climber_goes_down_and_sideways_but_never_diagonally_or_past_the_wall():
    assert fight(ada(height=3), **CLIFF).walk("0605 0605@2").ts == 2
    assert fight(ada(height=3), **CLIFF).balk("0605@4") == "no_flight"
    assert fight(ada(height=3), **CLIFF).balk("0504") == "no_wall"
    assert fight(ada(height=6), **CLIFF).balk("0505@7") == "no_wall"


def test_going_over_a_climbable_edge_is_a_climb_only_if_the_next_step_is_down():
    lowered = fight(ada(hex="0506"), **CLIFF).walk("0505 0505@5")
    assert (lowered.height, lowered.ts, lowered.hp) == (5, 2, 20)
    assert fight(ada(hex="0506"), **CLIFF).walk("0505").height == 0


def test_with_climbing_off_no_wall_can_be_climbed():
    assert fight(ada(), rules={"climbing": False}, **CLIFF).balk("0505@1") == "no_climbing"


def test_a_jump_costs_one_and_needs_a_height_and_room_to_land():
    landed = who(fight(ada(height=3), **CLIFF).do("jump", creature="Ada"))
    assert (landed.height, landed.ts, landed.hp) == (0, 5, 20)
    for board, code in [
        (fight(ada()), "not_aloft"),
        (fight(ada(height=3, ts=0), **CLIFF), "too_few_ts"),
        (fight(ada(height=3), orc("0505"), **CLIFF), "occupied"),
    ]:
        assert board.refuses("jump", creature="Ada").startswith(code)


def test_burrowing_costs_one_a_unit_and_is_never_diagonal():
    mole = ada(traits=["burrowing"])
    assert fight(mole).walk("0505@-1 0506 0506@0").ts == 3
    assert fight(mole, ground={"0506": 4}).walk("0506 0507").ts == 4
    assert fight(mole).balk("0506@-1") == "solid_ground"


def test_the_costs_are_house_rules():
    assert fight(ada(), rules={"ts": 9, "costs": {"level": 2}}).walk("0506").ts == 7
