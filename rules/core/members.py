from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rules.core.frozen import updated
from rules.core.health import Health
from rules.core.refusal import Refusal

Status = Literal["active", "down", "carried", "left", "dead"]
"""A member is down from reaching 0 hp, or the end of a track, until the referee gives them another status."""

Value = bool | int | str | tuple[str, ...]

PERSON = "person"
MARCHING = ("active", "down")


@dataclass(frozen=True, kw_only=True)
class Member:
    """A person, animal or vehicle."""

    key: str
    name: str
    kind: str = PERSON
    player: str | None = None
    hireling: bool = False
    level: int = 1
    xp: int = 0
    hp: int | None = None
    max_hp: int | None = None
    damage: int = 0
    """Taken while they have no hit points written down."""
    gear: Fraction = Fraction(0)
    speed: int | None = None
    """Feet a round, whatever the load."""
    flies: bool = False
    rides: str | None = None
    """The mount's key."""
    status: Status = "active"
    sheet: Mapping[str, Value] = field(default_factory=dict)
    """What has been written in the ruleset's own fields. `Numbers.value` adds the defaults."""
    tracks: Mapping[str, int] = field(default_factory=dict)
    """Levels above 0."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """What a step remembers of them, and players are not told."""

    hungry_days: int = 0
    thirsty_days: int = 0
    morale: int = 0
    home_on: int | None = None
    """For someone in a town, the date on which they came home."""

    @property
    def is_person(self) -> bool:
        return self.kind == PERSON

    @property
    def marches(self) -> bool:
        return self.status in MARCHING

    @property
    def present(self) -> bool:
        return self.status not in ("left", "dead")

    @property
    def health(self) -> Health:
        return Health(self.hp, self.max_hp, self.damage)

    def require_alive(self) -> None:
        if self.status == "dead":
            raise Refusal("dead", f"{self.name} is dead. Put them on their feet first, if they are not.")

    def with_health(self, health: Health) -> "Member":
        """Falling to 0 hp puts them down, and any healing puts them on their feet."""
        status, was = self.status, self.health
        if self.present and health.hp == 0:
            status = status if was.hp == 0 else "down"
        elif self.present and (was.hp == 0 or health.is_better_than(was)):
            status = "active"
        return updated(self, hp=health.hp, max_hp=health.max_hp, damage=health.damage, status=status)
