from fractions import Fraction
from typing import Literal

from rules.core.copying import state

Armour = Literal["none", "leather", "chain", "plate"]
Proficiency = Literal["navigation", "survival", "endurance", "land_surveying"]
Status = Literal["active", "down", "carried", "left", "dead"]
"""A member is down from reaching 0 hp until the referee gives them another status."""

PERSON = "person"


@state(kw_only=True)
class Member:
    """A person, animal or vehicle."""

    key: str
    name: str
    kind: str = PERSON
    player: str | None = None
    hireling: bool = False
    level: int = 1
    strength: int = 10
    constitution: int = 10
    hp: int | None = None
    max_hp: int | None = None
    armour: Armour = "none"
    gear: Fraction = Fraction(0)
    speed: int | None = None
    """Feet a round, whatever the load."""
    proficiencies: tuple[Proficiency, ...] = ()
    native: str | bool = False
    """A tribe, or True for everywhere."""
    eagle_eyes: bool = False
    flies: bool = False
    rides: str | None = None
    """The mount's key."""
    status: Status = "active"

    unrested_days: int = 0
    forced_days: int = 0
    skipped_rests: int = 0
    hungry_days: int = 0
    thirsty_days: int = 0
    morale: int = 0
    last_hazard: int | None = None
    home_on: int | None = None
    """For someone in a town, the date on which they came home."""

    @property
    def is_person(self) -> bool:
        return self.kind == PERSON

    @property
    def marches(self) -> bool:
        return self.status in ("active", "down")

    @property
    def present(self) -> bool:
        return self.status not in ("left", "dead")
