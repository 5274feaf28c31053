"""The shape and meaning of this ruleset's numbers. Their values are in the TOML file of each step."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.fields import DiceText, Flag, Input, Name, Positive, Signed, Small
from rules.expedition.numbers import Id, Numbers, Terrain, Yield

Class = Literal["clear", "woods", "rough", "desert", "mountain", "swamp"]


class OdndTerrain(Terrain):
    going: Class = Field(description="Its class, for costs, getting lost and monsters.")


class Going(Input):
    cost: Positive = Field(description="MP to enter a hex.")
    by_road: Positive = Field(description="MP to enter it along a road or trail.")
    lost: Small = Field(description="The party is lost on this or less.")
    monster: Signed = Field(description="Monsters come on this or more.")


class Classes(Input):
    clear: Going
    woods: Going
    rough: Going
    desert: Going
    mountain: Going
    swamp: Going


class Mode(Input):
    name: Name = Field(description="What the pages call it.")
    mp: Small = Field(description="MP a day.")
    element: Literal["land", "water", "air"] = Field("land", description="What it travels on.")
    in_swamp: Small = Field(0, description="A boat's MP a day in swamp. With 0 it cannot enter.")


class Host(Input):
    over: Positive = Field(description="A party with more members than this is slowed.")
    mp: Small = Field(description="MP a day that it loses.")


class Movement(Input):
    river: Positive = Field(description="MP in all for a step over a river or canyon with no crossing.")
    afloat_or_aloft: Positive = Field(description="MP a hex for boats and flyers.")
    large_host: Host
    great_host: Host


class Rest(Input):
    due_after: Positive = Field(description="Days of moving before a day of rest is owed.")


class Monsters(Input):
    dice: DiceText = Field(description="Rolled for a monster check.")
    checks: int = Field(strict=True, ge=0, le=20, description="Checks at the end of a day.")
    checks_at_rest: int = Field(strict=True, ge=0, le=20, description="Checks at the end of a day of rest.")
    distance: Yield = Field(description="Yards to an encounter.")
    surprise_distance: Yield = Field(description="Yards when either side is surprised.")
    by_river: Signed = Field(description="By a river or on open water, monsters come on this or more.")


class Losing(Input):
    dice: DiceText = Field(description="Rolled at the day's first move.")
    roads_put_it_off: Flag = Field(description="A step along a road, but not a trail, puts the roll off.")
    turns: Small = Field(description="Changes of direction that a lost party may make.")
    by_river: Small = Field(description="By a river or on open water, the party is lost on this or less.")


class PartySize(Input):
    few: Signed = Field(description="The target against few monsters.")
    some: Signed = Field(description="The target against some.")
    many: Signed = Field(description="The target against many.")


class Evasion(Input):
    small_up_to: Positive = Field(description="The most people in a small party.")
    medium_up_to: Positive = Field(description="The most people in a medium party.")
    large_up_to: Positive = Field(description="The most people in a large party.")
    few_percent: Small = Field(description="Few monsters: up to this share of the most that their dice give.")
    some_percent: Small = Field(description="Some monsters: up to this share.")
    woods: Signed = Field(description="Added to the target in woods.")
    times_as_fast: Positive = Field(description="How many times as fast one side must be for speed to count.")
    party_faster: Signed = Field(description="Added to the target when the party is.")
    monsters_faster: Signed = Field(description="Added to the target when the monsters are.")
    double_the_chance: Flag = Field(description="Surprising the monsters doubles the chance, not halves the target.")
    surprised_in_woods: Signed = Field(description="The flat target of a surprised party in woods.")
    small: PartySize
    medium: PartySize
    large: PartySize
    huge: PartySize

    @model_validator(mode="after")
    def _rises(self) -> Self:
        sizes = (self.small_up_to, self.medium_up_to, self.large_up_to)
        if any(a > b for a, b in pairwise(sizes)) or self.few_percent > self.some_percent:
            raise ValueError("the sizes must rise from small to large, and the shares from few to some")
        return self


class Pursuit(Input):
    catch_dice: DiceText = Field(description="Rolled when the monsters are faster, or terrain stops the party.")
    catch_target: Signed = Field(description="The party is caught on this or more.")
    hexes_per_rest_day: Positive = Field(description="Hexes fled for each day of rest owed, rounded up.")


class Provisions(Input):
    in_full: Flag = Field(description="Count water, feed animals, and allow foraging and hunting at no MP.")


class OdndNumbers(Numbers):
    terrain: Mapping[Id, OdndTerrain]
    modes: Mapping[Id, Mode]
    classes: Classes
    movement: Movement
    rest: Rest
    monsters: Monsters
    lost: Losing
    evasion: Evasion
    pursuit: Pursuit
    provisions: Provisions
