"""What one step costs, by wing, wall, tunnel or foot."""

from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core.hexes import Hex
from rules.core.limits import UNITS_OF_HEIGHT
from rules.core.refusal import Refusal
from rules.core.skirmish import Creature, Spot
from rules.skirmish.board import Board
from rules.skirmish.numbers import Costs

Gait = Literal["moves", "flies", "climbs", "burrows"]


class Price(NamedTuple):
    ts: Fraction
    gait: Gait
    falls: bool = False


class Mover:
    """One creature's ways of getting about one board."""

    def __init__(self, board: Board, creature: Creature, costs: Costs) -> None:
        self.board, self.creature, self.costs = board, creature, costs

    def price(self, start: Spot, end: Spot, then: Spot | None = None) -> Price | Refusal:
        """`then` is the step after, which tells climbing down over an edge from walking off it."""
        board = self.board
        if start.distance(end) != 1:
            return Refusal("not_a_step", f"{board.describe(end)} is not one step from {board.describe(start)}.")
        if abs(end.height) > UNITS_OF_HEIGHT:
            return Refusal("out_of_bounds", f"Heights run from -{UNITS_OF_HEIGHT} to {UNITS_OF_HEIGHT}.")
        if min(board.clearance(start), board.clearance(end)) < 0:
            return self._burrowing(start, end)
        if board.flies(self.creature):
            return self._flying(start, end)
        if start.height == end.height:
            return self._level(start, end, then)
        if start.hex != end.hex:
            return Refusal("no_flight", "Only a flyer changes hex and height in one step. Climb, then step across.")
        return self._climbing(end.hex, max(start.height, end.height))

    def _burrowing(self, start: Spot, end: Spot) -> Price | Refusal:
        if "burrowing" not in self.creature.traits:
            return Refusal("solid_ground", f"{self.board.describe(end)} is solid ground. Go over it or around it.")
        if start.hex != end.hex and start.height != end.height:
            return Refusal("solid_ground", "Burrowing is level or vertical, never both in one step.")
        return Price(self.costs.burrowing, "burrows", self.board.clearance(end) > 0 and not self._flies)

    @property
    def _flies(self) -> bool:
        return self.board.flies(self.creature)

    def _flying(self, start: Spot, end: Spot) -> Price:
        if start.height != end.height:
            return Price(self.costs.flying_up if end.height > start.height else self.costs.flying_down, "flies")
        return Price(self.costs.level, "flies" if self.board.clearance(end) else "moves")

    def _level(self, start: Spot, end: Spot, then: Spot | None) -> Price | Refusal:
        board = self.board
        if not board.clearance(end):
            return Price(self.costs.level, "moves")
        if board.clearance(start) and board.holds(self.creature, start):
            return self._climbing(*end)
        takes_hold = then == Spot(end.hex, end.height - 1) or board.has_wall(end.hex, end.height + 1)
        if takes_hold and board.holds(self.creature, end):
            return Price(self.costs.climbing, "climbs")
        return Price(self.costs.level, "moves", falls=True)

    def _climbing(self, hex: Hex, height: int) -> Price | Refusal:
        if not self.board.skirmish.switches.climbing:
            return Refusal("no_climbing", f"Climbing is switched off, and {self.creature.name} is not flying.")
        if not self.board.has_wall(hex, height):
            return Refusal("no_wall", f"No climbable wall beside {self.board.layout.label(hex)} is {height} high.")
        return Price(self.costs.climbing, "climbs")
