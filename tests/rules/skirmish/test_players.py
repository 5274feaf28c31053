"""What players may do in a skirmish, and what they may know."""

import pytest

from rules.core.orders import Giver
from tests.rules.kit import PLAYER, set_out, walker
from tests.rules.skirmish.kit import moves, way, who

PIA, ROB = (Giver(referee=False, player=f"00000000-0000-0000-0000-00000000000{n}") for n in (1, 2))


def skirmish():
    """Ada is in 0405, and has the turn."""
    trek = set_out(members=[walker("Ada", hp=9, player=PIA.player), walker("Bo", hp=9)])
    trek.do("open_skirmish", rolls={"initiative": [20, 10]})
    trek.do("add_creature", name="Orc", hp=7, rolls={"initiative": 2})
    return trek


def test_players_move_their_own_characters_in_turn_and_defend_at_any_time():
    trek = skirmish()
    assert trek.refuses("step", by=ROB, creature="Ada", path=way("0505")).startswith("not_yours")
    assert trek.refuses("defend", by=PIA, creature="Orc").startswith("not_yours")
    assert trek.refuses("end_turn", by=ROB, creature="Bo").startswith("not_your_turn")
    assert trek.refuses("next_round", by=PIA).startswith("referees_only")
    trek.do("defend", by=ROB, creature="Bo")
    trek.do("step", by=PIA, creature="Ada", path=way("0505"))
    trek.do("end_turn", by=PIA, creature="Ada")
    assert trek.do("end_turn", by=ROB, creature="Bo").party.skirmish.turn == "Orc"


def test_players_get_the_hit_points_of_their_own_party_alone():
    step = skirmish().do("harm_creature", creature="Orc", hp=2)
    assert [creature["hp"] for creature in step.players.party.skirmish.creatures] == [9, 9, None]
    assert step.told == "Orc takes 2 damage."


def test_a_hidden_creature_leaves_no_trace():
    def heard(trek):
        for type, fields in [
            ("defend", {"by": PIA, "creature": "Ada"}),
            ("defend", {"by": PIA, "creature": "Ghoul"}),
            ("defend", {"by": PIA, "creature": "Ghoal"}),
            ("step", {"by": PIA, "creature": "Ada", "path": way("0505")}),
            ("end_turn", {"by": PIA, "creature": "Ada"}),
            ("next_round", {}),
            ("initiative", {"rolls": {"initiative": [5, 6]}}),
            ("add_creature", {"name": "Imp"}),
        ]:
            reach, step = moves(trek, by=PLAYER), trek.give(type, **fields)
            yield reach, step.players, step.detail

    haunted = skirmish()
    haunted.do("add_creature", name="Ghoul", hex="0505", hp=9, hidden=True, initiative_bonus=50)
    assert haunted.do("defend", creature="Ghoul").told == ""
    assert haunted.now.party.skirmish.turn == "Ghoul"
    assert list(heard(haunted)) == list(heard(skirmish()))


@pytest.mark.parametrize(("hidden", "seen"), [(1, 1), (1, 3), (3, 1), (3, 2), (2, 5)])
def test_newcomers_are_named_and_placed_as_if_nobody_were_hidden(hidden, seen):
    haunted = skirmish()
    haunted.do("add_creature", name="Wolf", count=hidden, hidden=True)
    one, other = (trek.do("add_creature", name="Wolf", count=seen) for trek in (haunted, skirmish()))
    assert one.players == other.players
    assert len({creature["name"] for creature in one.creatures}) == 3 + hidden + seen


def test_the_number_of_one_that_is_revealed_hints_at_no_others():
    trek = skirmish()
    trek.do("add_creature", name="Wolf", count=4, hidden=True)

    def reveal(name):
        return trek.do("reveal_creature", creature=name, renumber=True).told.removesuffix(" enters the skirmish.")

    assert [reveal("Wolf 3"), reveal("Wolf 4")] == ["Wolf", "Wolf 2"]
    assert len({creature["name"] for creature in trek.now.creatures}) == 3 + 4
    trek.do("remove_creature", creature="Wolf")
    trek.do("hide_creature", creature="Wolf 2")
    assert reveal("Wolf 2") == "Wolf 2"


def test_a_creature_flanks_once_it_is_revealed_and_until_it_hides():
    trek = skirmish()
    trek.do("add_creature", name="Ghoul", hex="0505", hidden=True)
    assert who(trek.do("reveal_creature", creature="Ghoul")).flanking == -1
    assert who(trek.do("hide_creature", creature="Ghoul")).flanking == 0


def test_an_ambush_opens_with_the_encounter_unannounced():
    trek = set_out()
    trek.do("encounter", name="Gorgon", number=300)
    assert "Gorgon" not in str(trek.do("open_skirmish", hidden=True).players)
