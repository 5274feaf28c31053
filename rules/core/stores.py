"""What a party carries in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rules.core.frozen import updated
from rules.core.limits import CHARACTERS_IN_A_NAME
from rules.core.refusal import unknown

Food = Literal["rations", "iron_rations", "fodder"]
Quality = Literal["cheap", "average", "expensive"]


@dataclass(frozen=True, slots=True)
class Lot:
    """Food that was got together, and so spoils together."""

    kind: Food
    quality: Quality
    count: int
    date: int = 0
    age: Fraction = Fraction(0)
    """The share of its life that has passed."""

    def with_count(self, count: int) -> "Lot":
        return Lot(self.kind, self.quality, count, self.date, self.age)


@dataclass(frozen=True, slots=True)
class Cargo:
    name: str
    weight: Fraction = Fraction(0)
    coins: int = 0
    """Coins of treasure, which have weight, unlike the purse."""
    value: int = 0
    """What it is all worth in cp, the coins included."""


@dataclass(frozen=True)
class Stores:
    lots: tuple[Lot, ...] = ()
    water: int = 0
    containers: int = 0
    """Room for water, the filled part included."""
    cargo: tuple[Cargo, ...] = ()
    stock: Mapping[str, int] = field(default_factory=dict)
    """The ruleset's own supplies, by id."""

    @property
    def food(self) -> int:
        return sum(lot.count for lot in self.lots)

    def with_lots(self, lots: Iterable[Lot]) -> "Stores":
        """These lots in place of its own, with like ones joined and empty ones gone."""
        joined: dict[tuple[object, ...], Lot] = {}
        for lot in lots:
            key = (lot.kind, lot.quality, lot.date, lot.age.as_integer_ratio())
            joined[key] = lot.with_count(lot.count + joined[key].count) if key in joined else lot
        return updated(self, lots=tuple(lot for lot in joined.values() if lot.count))

    def with_stock(self, counts: Mapping[str, int]) -> "Stores":
        """These counts in place of its own, with what has run out gone."""
        return replace(self, stock={id: count for id, count in {**self.stock, **counts}.items() if count > 0})

    def plus_stock(self, stock: Mapping[str, int], times: int = 1) -> "Stores":
        return self.with_stock({id: self.stock.get(id, 0) + times * n for id, n in stock.items()}) if stock else self

    def plus(self, other: "Stores") -> "Stores":
        both = Stores((), self.water + other.water, self.containers + other.containers, self.cargo, self.stock)
        for item in other.cargo:
            both = replace(both, cargo=(*both.cargo, both._told_apart(item)))
        return both.with_lots(self.lots + other.lots).plus_stock(other.stock)

    def _told_apart(self, item: Cargo) -> Cargo:
        """Orders go by name, so only things that are alike may share one."""
        named, number = item, 1
        while any(held.name == named.name and held != named for held in self.cargo):
            number += 1
            named = replace(item, name=f"{item.name[: CHARACTERS_IN_A_NAME - 8]} ({number})")
        return named

    def without_cargo(self, name: str) -> tuple["Stores", Cargo]:
        for n, item in enumerate(self.cargo):
            if item.name == name:
                return replace(self, cargo=self.cargo[:n] + self.cargo[n + 1 :]), item
        raise unknown("cargo", name, (item.name for item in self.cargo))
