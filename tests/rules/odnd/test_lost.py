import pytest

from tests.rules.kit import path
from tests.rules.odnd.kit import morning

HORSED = {"mode": "light_horse"}


def test_only_the_days_first_move_rolls():
    trek = morning()
    assert [len(trek.go("s").rolled("lost")) for _ in range(3)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("kind", "option", "rolls"), [("road", True, [0, 1]), ("trail", True, [1, 0]), ("road", False, [1, 0])]
)
def test_a_road_puts_the_roll_off(kind, option, rolls):
    trek = morning(paths=[path(kind, "1010 1011")], rules={"lost": {"roads_put_it_off": option}})
    assert [len(trek.go("s").rolled("lost")) for _ in range(2)] == rolls


@pytest.mark.parametrize(("die", "hex"), list(enumerate(["1009", "1110", "1111", "1011", "0911", "0910"], 1)))
def test_the_die_picks_the_way_and_the_players_are_told(die, hex):
    step = morning().go("s", lost=1, direction=die)
    assert step.party.hex == step.players.party.hex == hex
    assert "The party is lost, and must go" in step.told


def test_on_pointy_hexes_the_die_counts_from_north_east():
    assert "must go north-east" in morning(layout="odd-r").go("e", lost=1, direction=1).told


def test_a_lost_party_turns_once_and_is_free_again_next_day():
    trek = morning(party=HORSED)
    trek.go("n", lost=1, direction=4)
    assert trek.go("s se se").party.steps.keys() == {"se"}
    assert "Go south-east, or make camp" in trek.refuses("move", direction="s")
    assert trek.camp().party.lost is False
    trek.dawn()
    assert trek.go("n s n").party.mp == 7


def test_a_party_sent_into_the_sea_stays_and_may_turn():
    trek = morning(party=HORSED, hexes={"1009": {"terrain": "sea"}, "1011": {"terrain": "sea"}})
    assert trek.go("se", lost=1, direction=1).party.hex == "1010"
    assert trek.go("s se").party.hex == "1111"
    assert trek.refuses("move", direction="ne").startswith("lost")


def test_the_referee_can_set_a_lost_party_right():
    trek = morning(party=HORSED)
    assert trek.go("n", lost=1, direction=4).players.party.heading == "s"
    trek.do("orient")
    assert (trek.go("n s n").party.heading, trek.now.party.lost) == (None, False)
