import pytest

from tests.rules.skirmish.kit import CLIFF, ada, fight, flyer, who


def leap(units, rules=(), **rolls):
    board = fight(ada(height=units - 100, hp=10**6), ground={"0505": -100}, rules=rules)
    return board.give("jump", creature="Ada", rolls=rolls)


@pytest.mark.parametrize(("units", "dice"), [(3, []), (4, ["2d4"]), (5, ["4d4"]), (10, ["128d4"]), (13, ["1024d4"])])
def test_the_dice_double_for_each_unit_past_three(units, dice):
    step = leap(units)
    assert [roll.dice for roll in step.rolled("fall")] == dice
    assert who(step).hp == 10**6 - sum(sum(roll.faces) for roll in step.rolled("fall"))


def test_past_1024_dice_the_average_is_used():
    assert who(leap(14)).hp == 10**6 - 5120
    assert leap(200).rolled("fall")[0].total == 5 * 2**196
    assert who(leap(200)).hp == 0


def test_a_supplied_total_is_used_if_the_dice_can_show_it():
    assert who(leap(14, fall=2048)).hp == 10**6 - 2048
    assert leap(200, fall=9).code == "impossible_roll"


def test_a_step_off_a_ledge_falls_and_ends_the_move():
    fallen = fight(ada(), ground={"0505": 4}).walk("0506 0507 0508", rolls={"fall": 7})
    assert (fallen.hex, fallen.height, fallen.ts, fallen.hp) == ("0506", 0, 5, 13)


def test_a_flyer_steps_off_a_ledge_into_the_air():
    assert fight(flyer(), ground={"0505": 4}).walk("0506").height == 4


@pytest.mark.parametrize("creature", [ada(height=5), flyer(height=5)])
def test_a_climber_or_flyer_at_0_hp_falls(creature):
    step = fight(creature, **CLIFF).do("harm_creature", creature="Ada", hp=20)
    assert (who(step).height, step.rolled("fall")[0].dice) == (0, "4d4")


def test_with_falling_off_a_fall_does_no_harm():
    step = leap(50, rules={"falling": False})
    assert (who(step).height, who(step).hp, step.rolls) == (-100, 10**6, [])
