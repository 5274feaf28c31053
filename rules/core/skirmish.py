"""An open skirmish: the board, and who is on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.core.health import Health
from rules.core.hexes import Hex, Layout
from rules.core.refusal import unknown

Trait = Literal["flight", "burrowing"]


class Spot(NamedTuple):
    """One unit of space. Its height is absolute."""

    hex: Hex
    height: int

    def distance(self, other: "Spot") -> int:
        return max(self.hex.distance(other.hex), abs(self.height - other.height))


@dataclass(frozen=True, slots=True, kw_only=True)
class Switches:
    flight: bool
    climbing: bool
    falling: bool
    flanking: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Creature:
    name: str
    side: str
    spot: Spot
    ts: int
    max_ts: int
    hp: int | None = None
    max_hp: int | None = None
    damage: int = 0
    traits: tuple[Trait, ...] = ()
    initiative_bonus: int = 0
    defence_bonus: int = 0
    hidden: bool = False
    was_seen: bool = False
    """It has gone into hiding, so players know its name."""
    member: str | None = None
    """The key of the party's member that it stands for, whose sheet holds its hit points: see `Party.board`."""
    initiative: int | None = None
    acted: bool = False
    rolls_made: int = 0
    """Keys its dice, so that a hidden creature's rolls shift nobody else's."""

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def health(self) -> Health:
        return Health(self.hp, self.max_hp, self.damage)

    def with_health(self, health: Health) -> "Creature":
        return replace(self, hp=health.hp, max_hp=health.max_hp, damage=health.damage)


@dataclass(frozen=True, slots=True, kw_only=True)
class Skirmish:
    layout: Layout
    columns: int
    rows: int
    switches: Switches
    ground: Mapping[str, int] = field(default_factory=dict)
    """Heights other than 0, by label."""
    climbable: tuple[str, ...] = ()
    creatures: tuple[Creature, ...] = ()
    round: int = 1

    @property
    def known(self) -> "Skirmish":
        """As the players have it. All that they ask or do is worked out on this."""
        return replace(self, creatures=tuple(creature for creature in self.creatures if not creature.hidden))

    @property
    def in_order(self) -> list[Creature]:
        """Highest initiative first. Ties, and those with none, keep the order in which they came."""
        return sorted(self.creatures, key=lambda creature: (creature.initiative is None, -(creature.initiative or 0)))

    @property
    def acting(self) -> Creature | None:
        return next((creature for creature in self.in_order if not creature.acted and not creature.down), None)

    def named(self, name: str) -> Creature:
        creatures = {creature.name: creature for creature in self.creatures}
        if name not in creatures:
            raise unknown("creature", name, creatures)
        return creatures[name]

    def with_members_health(self, by_key: Mapping[str | None, Health]) -> "Skirmish":
        creatures = (
            each.with_health(by_key[each.member]) if each.member in by_key else each for each in self.creatures
        )
        return replace(self, creatures=tuple(creatures))

    def with_changed(self, name: str, changed: Creature) -> "Skirmish":
        return replace(self, creatures=tuple(changed if old.name == name else old for old in self.creatures))
