import pytest

from rules.core.orders import Stay
from rules.expedition.scene import Scene
from rules.expedition.stays import larder_after
from tests.rules.kit import feature, food, set_out, walker

TOWN = {"1010": feature("Ford", kind="town")}


def test_a_month_in_town_is_a_line_a_day_and_a_summary():
    trek = set_out(hexes=TOWN, members=[walker(hp=1, max_hp=4)], dice={"healing": 2})
    lines = [event["text"] for event in trek.do("stay", days=30).players.events]
    assert len(lines) == 31
    assert lines[0] == "A day of rest in Ford, in normal weather. Wren heals 2 hp, and has 3."
    assert lines[-1] == "The party has stayed 30 days in Ford. Wren has 4 of 4 hp."
    assert trek.do("undo").party.day == 29


@pytest.mark.parametrize(
    ("hexes", "dungeon", "foreseen"),
    [
        (TOWN, False, (0, "9 average rations", 5, None)),
        ({}, False, (10, "2 average rations", 2, None)),
        (TOWN, True, (6, "8 average rations", 0, 7)),
    ],
)
def test_what_is_foreseen_of_the_food_is_what_a_stay_does(hexes, dungeon, foreseen):
    trek = set_out(hexes=hexes, party={"supplies": [food(9, "rations"), food(5)]})
    game = trek.game
    larder = larder_after(Scene(game.ruleset, game.world, game.party), Stay(days=10, dungeon=dungeon))
    assert larder == foreseen
    assert trek.do("stay", days=10, dungeon=dungeon).party.food == larder.left
