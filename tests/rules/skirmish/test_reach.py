import pytest

from tests.rules.skirmish.kit import CLIFF, ada, fight, flyer, moves, orc, who


def ways_to(board, hex):
    return [(m.height, m.cost, m.fall and m.fall.dice) for m in moves(board).moves if m.hex == hex]


def test_a_walker_reaches_every_free_hex_within_its_ts():
    assert sorted(move.cost for move in moves(fight(ada(ts=2), orc("0506"))).moves) == [1] * 5 + [2] * 12


def test_a_fall_is_offered_with_its_dice_beside_the_safe_ways_down():
    assert ways_to(fight(ada(hex="0506", ts=4), **CLIFF), "0505") == [(0, 1, "8d4"), (5, 4, None)]
    assert ways_to(fight(ada(height=4, ts=2), **CLIFF), "0505") == [(0, 1, "2d4"), (3, 2, None), (5, 2, None)]


@pytest.mark.parametrize(
    "creature", [ada(hex="0506"), ada(height=5, ts=4), flyer(height=2, ts=2), ada(traits=["burrowing"], ts=2)]
)
def test_every_move_offered_can_be_made_at_its_cost(creature):
    board = fight(creature, orc("0405"), **CLIFF)
    start = who(board.now)
    for move in moves(board).moves[::3]:
        path = [dict(spot) for spot in move.path]
        after = who(board.do("step", creature="Ada", path=path) if path else board.do("jump", creature="Ada"))
        assert (after.hex, after.height, after.ts) == (move.hex, move.height, start.ts - move.cost)
        assert (after.hp < start.hp) == bool(move.fall and move.fall.dice)
        board.do("undo")


def test_the_search_stops_at_a_thousand_spaces():
    found = moves(fight(flyer(ts=10_000)))
    assert (len(found.moves), found.complete) == (1_000, False)
