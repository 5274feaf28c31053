import pytest

from tests.rules.kit import set_out
from tests.rules.skirmish.kit import ada, fight, flyer, orc, who


def test_a_new_round_refills_ts_and_nothing_carries_over():
    board = fight(ada(ts=8), orc("0101"))
    board.walk("0506")
    step = board.do("next_round")
    assert (who(step).ts, who(step, "Orc").ts, step.party.skirmish.round) == (8, 6, 2)


def test_turns_go_by_initiative_with_its_bonus_and_pass_over_the_downed():
    board = fight(ada(), orc("0101", initiative_bonus=3), orc("0202", name="Imp", hp=0))
    step = board.do("initiative", rolls={"initiative": [10, 8, 20]})
    assert [(each["name"], each["initiative"]) for each in step.creatures] == [("Imp", 20), ("Orc", 11), ("Ada", 10)]
    assert (step.party.skirmish.turn, step.rolled("initiative")[0].dice) == ("Orc", "2d10")
    assert board.do("end_turn", creature="Orc").party.skirmish.turn == "Ada"
    assert board.do("end_turn", creature="Ada").party.skirmish.turn is None
    assert board.do("next_round").party.skirmish.turn == "Orc"


@pytest.mark.parametrize(
    ("other", "flanking"),
    [
        (orc("0506"), -1),
        (orc("0507"), 0),
        (orc("0506", height=1, traits=["flight"]), -1),
        (orc("0505", height=2, traits=["flight"]), 0),
        (orc("0506", side="party"), 0),
        (orc("0506", hp=0), 0),
        (orc("0506", hidden=True), 0),
    ],
)
def test_only_a_standing_enemy_in_sight_within_one_unit_flanks(other, flanking):
    assert who(fight(ada(), other).now).flanking == flanking


def test_defence_is_2d10_with_the_bonus_less_one_for_each_enemy():
    board = fight(flyer(defence_bonus=3), orc("0506"), orc("0504", name="Imp"))
    (roll,) = board.do("defend", creature="Ada", rolls={"defence": 10}).rolled("defence")
    assert (roll.dice, roll.text) == ("2d10", "defence 10 +3 bonus -2 flanking = 11")
    assert who(board.do("switch_rules", flanking=False)).flanking == 0


def test_the_free_climb_roll_costs_nothing_and_needs_no_board():
    order = {"target": 12, "attribute": "Q", "bonus": 2, "rolls": {"climb": 10}}
    assert set_out().do("climb", creature="Wren", **order).told == "Wren makes the climb on [Q]: 12 against 12."
    assert who(fight(ada()).do("climb", creature="Ada", **order)).ts == 6
