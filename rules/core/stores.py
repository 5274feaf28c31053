"""What a party carries in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.core.copying import replace
from rules.core.hexes import Hex

Food = Literal["rations", "iron_rations", "fodder"]
Quality = Literal["cheap", "average", "expensive"]


@dataclass(frozen=True)
class Lot:
    """Food that was got together, and so spoils together."""

    kind: Food
    quality: Quality
    count: int
    date: int = 0
    age: Fraction = Fraction(0)
    """The share of its life that has passed."""


@dataclass(frozen=True)
class Cargo:
    name: str
    weight: Fraction = Fraction(0)
    coins: int = 0
    """Coins of treasure, which have weight, unlike the purse."""


@dataclass(frozen=True)
class Stores:
    lots: tuple[Lot, ...] = ()
    water: int = 0
    containers: int = 0
    """Room for water, the filled part included."""
    cargo: tuple[Cargo, ...] = ()

    @property
    def food(self) -> int:
        return sum(lot.count for lot in self.lots)

    def with_lots(self, lots: Iterable[Lot]) -> "Stores":
        """These lots in place of its own, with like ones joined and empty ones gone."""
        joined: dict[tuple[object, ...], Lot] = {}
        for lot in lots:
            key = (lot.kind, lot.quality, lot.date, lot.age.numerator, lot.age.denominator)
            joined[key] = replace(lot, count=lot.count + joined[key].count) if key in joined else lot
        return replace(self, lots=tuple(lot for lot in joined.values() if lot.count))

    def plus(self, other: "Stores") -> "Stores":
        both = Stores((), self.water + other.water, self.containers + other.containers, self.cargo + other.cargo)
        return both.with_lots(self.lots + other.lots)


@dataclass(frozen=True)
class Cache:
    """Stores left in a hex."""

    map: str
    hex: Hex
    believed_hex: Hex
    day: int
    """The party's count of evenings when the lots were last aged."""
    stores: Stores
    dungeon: bool = False
