"""The shape and meaning of this ruleset's numbers. Their values are in the TOML file of each step."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.fields import Amount, DiceText, Flag, Input, Name, Positive, Signed, Small
from rules.core.members import Armour
from rules.expedition.numbers import Id, Numbers, Relief, Terrain, Yield


class AcksTerrain(Terrain):
    going: Literal["clear", "rough", "very_rough"] = Field(description="Which movement cost it has.")
    relief: Relief = Field(description="How far scouts see from it, and what it blocks.")
    navigate: Signed = Field(description="The navigation throw's target.")
    monster: Signed = Field(description="The monster check's target.")
    distance: Yield = Field(description="Yards to an encounter.")
    hot: Flag = Field(False, description="Heavy armour gets nothing from good weather.")
    hazardous: Flag = Field(False, description="Entering it risks a hazard.")
    very_high: Flag = Field(False, description="Flyers pay more.")
    needs_road: Flag = Field(False, description="Vehicles enter only by road.")


class Sky(Input):
    name: Name = Field(description="What the log calls it.")
    up_to: Signed = Field(description="The highest roll that gives it.")
    mp: Signed = Field(0, description="Added to everyone's MP.")
    navigation: Signed = Field(0, description="Added to the navigation throw.")
    halts: Flag = Field(False, description="No MP, no hunting, and no rest without shelter.")
    blinds: Flag = Field(False, description="Sight ends at the party's own hex.")
    rests: Flag = Field(False, description="The day counts as rest, unless the march is forced.")


class Weather(Input):
    dice: DiceText = Field(description="Rolled each morning.")
    least_mp: Small = Field(description="A penalty never takes MP below this.")
    hot_armour_limit: Armour = Field(description="The heaviest armour that enjoys good weather in hot terrain.")
    very_bad: Sky
    bad: Sky
    normal: Sky
    good: Sky
    very_good: Sky

    @property
    def skies(self) -> dict[str, Sky]:
        return {
            "very_bad": self.very_bad,
            "bad": self.bad,
            "normal": self.normal,
            "good": self.good,
            "very_good": self.very_good,
        }

    @model_validator(mode="after")
    def _rises(self) -> Self:
        for (_, worse), (name, better) in pairwise(self.skies.items()):
            if better.up_to < worse.up_to:
                raise ValueError(f"{name}.up_to cannot be less than that of the weather before it")
        return self


class Rest(Input):
    due_after: Positive = Field(description="Days without rest before one is due.")
    endurance_days: Small = Field(description="Forced days that endurance excuses, before the CON bonus.")
    penalty: Small = Field(description="Taken from a fatigued member's attack and damage.")
    cumulative: Flag = Field(description="The penalty grows with each day of rest skipped.")


class Jobs(Input):
    forage_mp: Small = Field(description="MP that a forager pays.")
    hunt_mp: Small = Field(description="MP that a hunter pays.")
    slow_hunters: Flag = Field(description="A member with fewer MP may hunt, for all that they have.")


class Navigation(Input):
    dice: DiceText = Field(description="Thrown before the day's first unguided step.")
    proficiency_bonus: Signed = Field(description="Added if any member has navigation.")
    drift_dice: DiceText = Field(description="Turns a lost party's step clockwise by so many sixths.")
    known_places: Flag = Field(description="A lost party finds its bearings at a named place that it has visited.")


class Going(Input):
    cost: Positive = Field(description="MP to enter a hex.")
    by_road: Positive = Field(description="MP to enter it along a road or trail.")


class Crossings(Input):
    unaided: Small = Field(description="MP added for a river or canyon.")
    ford: Small = Field(description="MP added at a ford.")
    ferry: Small = Field(description="MP added at a ferry.")
    bridge: Small = Field(description="MP added at a bridge.")


class Movement(Input):
    mp_per_foot: Amount = Field(description="A day's MP for each foot a round of speed.")
    forced_march: Amount = Field(description="The share of the day's MP that a forced march adds.")
    flying: Positive = Field(description="MP a hex for a party that flies.")
    flying_very_high: Positive = Field(description="MP for it to enter very high terrain.")
    clear: Going
    rough: Going
    very_rough: Going
    crossing: Crossings


class Lookout(Input):
    any_terrain: int = Field(strict=True, ge=0, le=30, description="Hexes to which scouts see any terrain.")
    hills: int = Field(strict=True, ge=0, le=30, description="Hexes to which they see hills.")
    mountains: int = Field(strict=True, ge=0, le=30, description="Hexes to which they see mountains.")
    blocked_by: tuple[Relief, ...] = Field(description="Reliefs that hide what lies behind them.")


class Landmark(Input):
    feet: Positive = Field(description="The least height.")
    hexes: int = Field(strict=True, ge=0, le=30, description="How far off it shows.")


class Scouting(Input):
    mp: Small = Field(description="MP that each scout pays.")
    eagle_eyes: int = Field(strict=True, ge=0, le=30, description="Hexes to which eagle eyes see any terrain.")
    plains: Lookout
    hills: Lookout
    mountains: Lookout
    low_landmark: Landmark
    high_landmark: Landmark


class Monsters(Input):
    dice: DiceText = Field(description="Rolled for a monster check.")
    borderlands_days: Positive = Field(description="Days in borderlands for each check.")
    civilized_days: Positive = Field(description="Days in civilized land for each check.")
    separated_dice: DiceText = Field(description="Rolled for an encounter when there is a detachment.")
    separated_target: Signed = Field(description="A detachment meets it alone on this or more.")


class Hazards(Input):
    dice: DiceText = Field(description="Rolled on entering hazardous terrain.")
    target: Signed = Field(description="A hazard strikes on this or more.")
    respite_days: Small = Field(description="Days for which a victim is spared another.")
    survey_dice: DiceText = Field(description="Thrown by a victim or guide with land surveying.")
    survey_target: Signed = Field(description="The hazard is avoided on this or more.")
    save_dice: DiceText = Field(description="Thrown to save against it.")
    survival_bonus: Signed = Field(description="Added to the save for survival.")


class PartySize(Input):
    target: Signed = Field(description="What a party of this size needs on d20.")
    some_pursuers: Signed = Field(description="Its bonus when the pursuers are over the lower share.")
    many_pursuers: Signed = Field(description="Its bonus when they are over the higher share.")


class Evasion(Input):
    small_up_to: Positive = Field(description="The most people in a small party.")
    medium_up_to: Positive = Field(description="The most people in a medium party.")
    large_up_to: Positive = Field(description="The most people in a large party.")
    some_percent: Small = Field(description="The lower share: pursuers as a percentage of the party.")
    many_percent: Small = Field(description="The higher share.")
    surprised_target: Signed = Field(description="The target against surprised monsters.")
    small: PartySize
    medium: PartySize
    large: PartySize
    huge: PartySize

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if not self.small_up_to <= self.medium_up_to <= self.large_up_to or self.some_percent > self.many_percent:
            raise ValueError("the sizes must rise from small to large, and the shares from some to many")
        return self


class AcksNumbers(Numbers):
    terrain: Mapping[Id, AcksTerrain]
    weather: Weather
    rest: Rest
    jobs: Jobs
    navigation: Navigation
    movement: Movement
    scouting: Scouting
    monsters: Monsters
    hazards: Hazards
    evasion: Evasion
