"""The shape and meaning of the numbers that rulesets share. Their values are in the TOML files here."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.core.dice import parse_dice
from rules.core.fields import Amount, DiceText, Flag, Input, Name, Positive, Signed, Small
from rules.core.members import Member
from rules.core.stores import Food, Quality
from rules.skirmish.numbers import SkirmishNumbers


def _never_negative(dice: str) -> str:
    if parse_dice(dice).least < 0:
        raise ValueError(f"{dice} can give less than 0")
    if parse_dice(dice).most > 100_000:
        raise ValueError(f"{dice} can give more than 100,000")
    return dice


Id = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Yield = Annotated[DiceText, AfterValidator(_never_negative)]
Relief = Literal["plains", "hills", "mountains"]


class Terrain(Input):
    name: Name = Field(description="What the log calls it.")
    like: Id = Field(description="The standard terrain whose glyph and tables it uses.")
    water: Flag = Field(False, description="Closed on land.")
    fresh: Flag = Field(False, description="The hexes beside it are water sources.")
    find_modifier: Signed = Field(0, description="Added to foraging, hunting and grazing throws.")
    water_yield: Amount = Field(1, validate_default=True, description="Multiplies water found.")
    food_yield: Amount = Field(1, validate_default=True, description="Multiplies food found.")


class Reactions(Input):
    hostile: Signed = Field(description="Hostile, up to this result.")
    unfriendly: Signed = Field(description="Unfriendly, up to this result.")
    neutral: Signed = Field(description="Neutral, up to this result.")
    indifferent: Signed = Field(description="Indifferent, up to this result; friendly above it.")

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if not self.hostile <= self.unfriendly <= self.neutral <= self.indifferent:
            raise ValueError("the results must rise from hostile to indifferent")
        return self


class Encounters(Input):
    halt: Flag = Field(description="Wait for the referee. Off: announce it and carry on, for solo and bot play.")
    surprise_dice: DiceText = Field(description="Rolled for each side.")
    surprised_up_to: Small = Field(description="That side is surprised on this or less.")
    reaction_dice: DiceText = Field(description="Rolled for the monsters' mood.")
    reaction: Reactions
    staged_speed: Small = Field(description="MP a day of a staged creature that is given none.")
    table_speed_factor: Amount = Field(description="Turns a table's speeds, where a walker has 8, into MP a day.")


class Supply(Input):
    cheap: Small = Field(description="Price in cp.")
    average: Small = Field(description="Price in cp.")
    expensive: Small = Field(description="Price in cp.")
    keeps: Positive = Field(description="Days until it spoils.")
    keeps_in_dungeon: Positive = Field(description="Days until it spoils underground.")

    def price(self, quality: Quality) -> int:
        return {"cheap": self.cheap, "average": self.average, "expensive": self.expensive}[quality]

    def life(self, dungeon: bool) -> int:
        return self.keeps_in_dungeon if dungeon else self.keeps


class Supplies(Input):
    rations: Supply
    iron_rations: Supply
    fodder: Supply
    container_price: Small = Field(description="Price in cp of room for one water.")

    def of(self, kind: Food) -> Supply:
        return self.rations if kind == "rations" else self.fodder if kind == "fodder" else self.iron_rations


class Need(Input):
    food: Small = Field(description="Food a day.")
    water: Small = Field(description="Water a day.")


class Morale(Input):
    cheap: Signed = Field(description="A hireling's morale after cheap rations.")
    average: Signed = Field(description="A hireling's morale after average rations.")
    expensive: Signed = Field(description="A hireling's morale after expensive rations.")
    fodder: Signed = Field(description="A hireling's morale after fodder.")


class Meal(Input):
    small: Need
    large: Need
    animals_eat_rations: Flag = Field(description="Grazing animals eat rations once the fodder is gone.")
    drink_at_source: Small = Field(description="Water that each member drinks at every source entered.")
    hunger_from_day: Positive = Field(description="The day without enough food from which it does harm.")
    hunger_damage: Small = Field(description="Hit points lost each such day.")
    thirst_dice: Yield = Field(description="Hit points lost on a day without enough water.")
    healing_dice: Yield = Field(description="Hit points regained on a day of rest.")
    morale: Morale


class Gathering(Input):
    target: Signed = Field(description="Finds water on this or more.")
    water: Small = Field(description="The water found.")
    high_target: Signed = Field(description="Finds food and more water on this or more.")
    high_water: Yield = Field(description="Water on the high result.")
    high_food: Yield = Field(description="Rations on the high result.")
    quality: Quality = Field(description="Of the rations found.")


class Grazing(Input):
    target: Signed = Field(description="Finds water and fodder on this or more.")
    water: Small = Field(description="The water found.")
    fodder: Small = Field(description="The fodder found.")
    all_day: Small = Field(description="Multiplies both when the party entered no hex.")


class Finds(Input):
    dice: DiceText = Field(description="Thrown by each forager, hunter and grazing animal.")
    survival_bonus: Signed = Field(description="Added for the survival proficiency.")
    survival_water: Small = Field(description="The least water that survival finds.")
    survival_food: Small = Field(description="The least food that survival finds.")
    forage: Gathering
    hunt: Gathering
    graze: Grazing


class Band(Input):
    stone: Amount = Field(description="The most that a person carries at this speed.")
    speed: Small = Field(description="Feet a round.")


class Load(Input):
    item: Amount = Field(description="Stone that one food or water weighs.")
    empty_container: Amount = Field(description="Stone that empty room for one water weighs.")
    coins_per_stone: Positive = Field(description="Coins of treasure that weigh a stone.")
    body: Amount = Field(description="Stone that a rider or a carried member weighs.")
    overloaded_speed: Amount = Field(description="Share of its speed that an animal keeps above its full load.")
    light: Band
    medium: Band
    heavy: Band
    most: Band = Field(description="The strength bonus adds to this one.")

    @property
    def bands(self) -> tuple[Band, ...]:
        return self.light, self.medium, self.heavy, self.most

    @model_validator(mode="after")
    def _slows(self) -> Self:
        if any(a.stone > b.stone or a.speed < b.speed for a, b in pairwise(self.bands)):
            raise ValueError("from light to most, the stone must rise and the speed must fall")
        if self.overloaded_speed > 1:
            raise ValueError("overloaded_speed is a share, so it cannot be more than 1")
        return self


class Kind(Input):
    name: Name = Field(description="What the pages call it.")
    like: Id | None = Field(None, description="The standard kind that a new one starts from.")
    full: Amount = Field(description="Stone carried at full speed.")
    most: Amount = Field(description="The most stone that it can move with.")
    speed: Small = Field(description="Feet a round.")
    appetite: Literal["small", "large", "none"] = Field("large", description="Which daily need it has.")
    grazes: Flag = Field(True, description="It can graze, and prefers fodder.")
    flies: Flag = Field(False, description="It flies.")
    pull: Small = Field(0, description="What it gives to a team.")
    team: Small = Field(0, description="The pull that it needs. More than 0 makes it a vehicle.")

    @model_validator(mode="after")
    def _can_carry_its_full_load(self) -> Self:
        if self.most < self.full:
            raise ValueError("most cannot be less than full")
        return self


class Journeys(Input):
    sees_neighbours: Flag = Field(description="A party sees the six hexes around it without scouting.")
    low_supplies_days: Small = Field(description="Travel stops when food or water is down to this many days.")
    uncharted_terrain: Id = Field(description="What a route takes an uncharted hex to be.")


class Numbers(Input):
    terrain: Mapping[Id, Terrain]
    encounters: Encounters
    journeys: Journeys
    supplies: Supplies
    meal: Meal
    finds: Finds
    load: Load
    kinds: Mapping[Id, Kind]
    skirmish: SkirmishNumbers

    def grazes(self, member: Member) -> bool:
        return member.kind in self.kinds and self.kinds[member.kind].grazes

    @model_validator(mode="after")
    def _names_what_exists(self) -> Self:
        guess = self.terrain.get(self.journeys.uncharted_terrain)
        if not guess or guess.water:
            raise ValueError("journeys.uncharted_terrain: this must name a land terrain")
        for name, terrain in self.terrain.items():
            if terrain.like not in self.terrain or self.terrain[terrain.like].like != terrain.like:
                raise ValueError(f"terrain.{name}.like: this must name a standard terrain")
        if "person" in self.kinds:
            raise ValueError("kinds.person: people's numbers are under load and meal")
        return self
