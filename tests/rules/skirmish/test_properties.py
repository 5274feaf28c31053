"""What holds for any run of orders on a board."""

from hypothesis import given
from hypothesis import strategies as st

from rules.core.outcome import Outcome
from rules.core.party import Party
from rules.rulesets import read_order
from rules.skirmish.board import Board
from tests.rules.skirmish.kit import CLIFF, ada, fight, flyer, moves, orc
from tests.rules.test_properties import STORED, seeded

hexes = st.sampled_from(["0505", "0506", "0605", "0405", "0504"])
heights = st.integers(-3, 9)
names = st.sampled_from(["Ada", "Bat", "Orc"])


def order(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


orders = st.one_of(
    order("paint", hexes=st.lists(hexes, min_size=1), height=heights, climbable=st.booleans()),
    order("switch_rules", flight=st.booleans(), climbing=st.booleans()),
    order("edit_creature", creature=names, changes=st.fixed_dictionaries({"hex": hexes, "height": heights})),
    order("step", creature=names, path=st.lists(st.fixed_dictionaries({"hex": hexes, "height": heights}), max_size=2)),
    *(order(type, creature=names, hp=st.sampled_from([3, "4d8"])) for type in ("harm_creature", "heal_creature")),
    *(order(type, creature=names) for type in ("jump", "defend", "end_turn", "hide_creature", "reveal_creature")),
    order("next_round"),
)


@seeded
@given(st.lists(orders | names, min_size=8, max_size=16), st.randoms(use_true_random=False))
def test_nobody_is_left_in_rock_or_thin_air_and_undo_restores_everything(plays, random):
    """A bare name stands for one of the moves in that creature's reach."""
    board = fight(ada(), flyer(name="Bat", hex="0605", ts=2), orc("0405", ts=2, traits=["burrowing"]), **CLIFF)
    game, past = board.game, []
    for play in plays:
        offered = isinstance(play, str)
        if offered and not (reach := moves(board, play).moves):
            continue
        if offered:
            path = [dict(spot) for spot in random.choice(reach).path]
            play = {"creature": play} | ({"type": "step", "path": path} if path else {"type": "jump"})
        before = game.party
        if isinstance(game.give(read_order(play)), Outcome):
            past.append(before)
        else:
            assert not offered
        ground = Board(game.party.skirmish)
        assert all(ground.holds(each, each.spot) and min(each.ts, each.hp) >= 0 for each in ground.skirmish.creatures)
        assert STORED[Party].validate_json(STORED[Party].dump_json(game.party)) == game.party
    for before in reversed(past):
        game.give(read_order({"type": "undo"}))
        assert game.party == before
