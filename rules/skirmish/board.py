"""The lie of the board, for asking what is where."""

from collections.abc import Iterator

from rules.core.hexes import Hex, format_label
from rules.core.refusal import Refusal
from rules.core.skirmish import Creature, Skirmish, Spot


class Board:
    def __init__(self, skirmish: Skirmish) -> None:
        self.skirmish = skirmish
        self.layout = skirmish.layout
        self._ground = {self.layout.parse(label): height for label, height in skirmish.ground.items()}
        self._climbable = {self.layout.parse(label) for label in skirmish.climbable if skirmish.switches.climbing}

    def __contains__(self, hex: Hex) -> bool:
        column, row = self.layout.offset(hex)
        return 0 < column <= self.skirmish.columns and 0 < row <= self.skirmish.rows

    def __iter__(self) -> Iterator[Hex]:
        columns, rows = range(1, self.skirmish.columns + 1), range(1, self.skirmish.rows + 1)
        return (self.layout.hex_at(column, row) for column in columns for row in rows)

    def find(self, label: str) -> Hex:
        if (hex := self.layout.parse(label)) not in self:
            last = format_label(self.skirmish.columns, self.skirmish.rows)
            raise Refusal("off_the_board", f"{label} is off the board, which runs from 0101 to {last}.")
        return hex

    def floor(self, hex: Hex) -> Spot:
        return Spot(hex, self._ground.get(hex, 0))

    def clearance(self, spot: Spot) -> int:
        """Units above the ground: less than 0 inside it."""
        return spot.height - self._ground.get(spot.hex, 0)

    def has_wall(self, hex: Hex, height: int) -> bool:
        """Whether a climbable wall beside a hex is at least this high."""
        return any(near in self._climbable and self._ground.get(near, 0) >= height for near in hex.neighbours())

    def flies(self, creature: Creature) -> bool:
        return "flight" in creature.traits and self.skirmish.switches.flight and not creature.down

    def holds(self, creature: Creature, spot: Spot) -> bool:
        """Whether a creature could stay there."""
        if (clearance := self.clearance(spot)) <= 0:
            return not clearance or "burrowing" in creature.traits
        return self.flies(creature) or (not creature.down and self.has_wall(*spot))

    def require_room(self, spot: Spot, comer: str) -> None:
        for other in self.skirmish.creatures:
            if other.spot == spot and other.name != comer:
                raise Refusal("occupied", f"{other.name} is in {self.describe(spot)}. Choose a free space.")

    def describe(self, spot: Spot) -> str:
        return self.layout.label(spot.hex) + f" at height {spot.height}" * bool(spot.height or self.clearance(spot))
