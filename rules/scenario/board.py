"""The board that a scenario's [skirmish] sets out."""

from dataclasses import replace

from rules.core.skirmish import Skirmish
from rules.scenario.form import MapForm, SkirmishForm
from rules.skirmish.board import Board
from rules.skirmish.creatures import with_creature
from rules.skirmish.numbers import SkirmishNumbers


def set_out_board(rules: SkirmishNumbers, map: MapForm, form: SkirmishForm) -> Skirmish:
    """Creatures stand just where they are written, in mid-air too, and take their turns in that order at first."""
    skirmish = Skirmish(layout=map.layout, columns=map.columns, rows=map.rows, switches=rules.switches)
    board = Board(skirmish)
    for label in (*form.ground, *form.climbable):
        board.find(label)
    skirmish = replace(skirmish, ground=form.ground, climbable=tuple(sorted(set(form.climbable))))
    for sheet in form.creatures:
        skirmish = with_creature(rules, skirmish, sheet)
    return skirmish
