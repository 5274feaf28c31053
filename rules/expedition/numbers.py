"""The sections that every ruleset has. A step's own section is described by that step."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.fields import Amount, DiceText, Flag, Id, Input, Name, Positive, Signed, Small, Text
from rules.core.limits import STOCK_IN_A_RULESET
from rules.core.members import Member, Value
from rules.core.party import Exact
from rules.core.prices import Price
from rules.core.sheets import SheetField
from rules.core.stores import Food, Quality
from rules.core.words import counted, mixed
from rules.expedition.references import PaceName, StepName, TerrainName, Yield, names_a_column
from rules.skirmish.numbers import SkirmishNumbers


class Clock(Input):
    """The unit of travel, and the day's watches if it has any."""

    unit: Name = Field("MP", description="What travel is counted in, such as MP, miles or watches.")
    one: Name | None = Field(None, description="The word for one unit, if it differs.")
    watches: tuple[Id, ...] = Field((), max_length=12, description="Equal parts of the day's travel, in order.")
    night: tuple[Id, ...] = Field((), description="The watches that are dark. `travel` camps before the first.")

    @model_validator(mode="after")
    def _ends_in_night(self) -> Self:
        if self.night and (self.night != self.watches[-len(self.night) :] or self.night == self.watches):
            raise ValueError("`night` must be the last of the `watches`, and not all of them")
        return self

    def amount(self, amount: Exact) -> str:
        return f"{mixed(amount)} {self.one if self.one and 0 < amount <= 1 else self.unit}"

    def is_night(self, time: str) -> bool:
        return time == "night" or time in self.night


class Mode(Input):
    """A way for the whole party to travel, such as on foot or by canoe. The first is the usual one."""

    name: Name = Field(description="How the party travels, as in “by canoe”.")
    mp: Small = Field(0, description="A day's travel. With 0, the pace or the members decide.")
    element: Literal["land", "water", "air"] = Field("land", description="What it travels on.")
    enters: tuple[TerrainName, ...] = Field((), description="The terrains that a boat enters. With none, all water.")
    rivers: Flag = Field(True, description="A boat also follows rivers.")
    portable: Flag = Field(False, description="A boat is carried overland. Off: it stays where the party lands.")
    in_swamp: Small = Field(0, description="A boat's day in swamp. With more than 0 it enters swamp too.")


class TravelPace(Input):
    """A choice of speed, made before the day's first step. It stands until it is changed."""

    name: Name = Field(description="What the screens call it.")
    mp: Positive = Field(description="A day's travel.")
    usual: Flag = Field(False, description="A party has it until it chooses another.")
    throws: Literal["better", "plain", "worse"] = Field(
        "plain", description="A `paced` throw is made twice, and takes the better or the worse."
    )
    bonus: Signed = Field(0, description="Added to a `paced` throw.")


class Track(Input):
    """Levels that each person gains and loses, such as exhaustion. Everyone starts at 0."""

    name: Name = Field(description="What the screens call it.")
    down_at: Positive | None = Field(None, description="The last level. It puts a member down, as 0 hp does.")
    penalty: Small = Field(0, description="Each level takes this off the member's throws of `penalty_dice`.")
    penalty_dice: DiceText = Field("d20", description="The throws that suffer.")
    slows_at: Positive | None = Field(None, description="While anyone has this level, each day is at `slows_to`.")
    slows_to: PaceName | None = Field(None, description="The pace that `slows_at` forces.")
    sleeps_at: Positive | None = Field(None, description="While anyone has this level, no night watch can be spent.")
    at_home: Small = Field(1, description="Levels lost for each day in a town's roster.")

    @model_validator(mode="after")
    def _slows_to_a_pace(self) -> Self:
        if bool(self.slows_at) != bool(self.slows_to):
            raise ValueError("`slows_at` and `slows_to` go together")
        return self


class Activity(Input):
    """Something that the party or its members can do besides marching.

    Its id is a verb, which the log uses: `keep_watch` gives “Ada keeps watch”.
    """

    name: Name = Field(description="The words on its button.")
    about: Text = Field("", description="A line that says what it does.")
    cost: Amount | Id = Field(
        0,
        validate_default=True,
        union_mode="left_to_right",
        description="Taken from the day's travel: an amount, or the terrain's column that holds it.",
    )
    all_day: Flag = Field(False, description="It takes the whole day, so it cannot follow a step.")
    members: Flag = Field(False, description="People are named for it. Each can take one free activity a day.")
    surprised_up_to: Small | None = Field(
        None, description="Those named for it stand guard, and the party is then surprised only on this or less."
    )
    steps: tuple[StepName, ...] = Field(
        (), max_length=6, description="Played at once. A later step can ask for it with `only.activity`."
    )
    usual: Flag = Field(False, description="A new party has it as a standing order.")

    @model_validator(mode="after")
    def _can_be_a_standing_order(self) -> Self:
        if self.usual and self.all_day:
            raise ValueError("one that takes `all_day` cannot be `usual`, since the party would never move")
        return self


class Terrain(Input):
    """The 14 standard terrains are in every game. Each also takes the columns that the file's steps read.

    Only a new one needs `like`, and it takes from that one whatever it does not give.
    """

    name: Name = Field(description="What the log calls it.")
    like: Id = Field(description="The standard terrain whose glyph and tables it uses.")
    water: Flag = Field(False, description="Closed on land.")
    fresh: Flag = Field(False, description="The hexes beside it are water sources.")

    def column(self, name: str) -> Any:
        """A ruleset's terrains also have the columns that its steps ask for."""
        return getattr(self, name)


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
    """What is rolled once something is met. A step such as `encounter` decides when that is."""

    halt: Flag = Field(description="Wait for the referee. Off: announce it and carry on, for solo and bot play.")
    surprise_dice: DiceText = Field(description="Rolled for each side.")
    surprised_up_to: Small = Field(description="That side is surprised on this or less.")
    reaction_dice: DiceText = Field(description="Rolled for the monsters' mood.")
    reaction: Reactions
    staged_speed: Small | None = Field(None, description="Of a staged creature that is given none. Blank: a walker's.")
    walker_speed: Positive | None = Field(
        None, description="What a walker has on the scale of an encounter's speed. Blank: speed is a day's travel."
    )
    table_speed_factor: Amount | None = Field(
        None,
        description="Multiplies a table's speeds, where a walker has 8. Blank: they keep step with a walker's day.",
    )
    distance: Yield | Id = Field(
        union_mode="left_to_right", description="Dice, or the terrain's column that holds them."
    )
    surprise_distance: Yield | None = Field(None, description="When either side is surprised, if it differs.")
    afloat_distance: Yield | None = Field(None, description="When the party is afloat, if it differs.")
    distance_unit: Name = Field("yards", description="What those are in.")

    @property
    def distance_column(self) -> str | None:
        return self.distance if names_a_column(self.distance) else None


class Supply(Input):
    cheap: Price = Field(description="The price of one.")
    average: Price = Field(description="The price of one.")
    expensive: Price = Field(description="The price of one.")
    keeps: Positive = Field(description="Days until it spoils.")
    keeps_in_dungeon: Positive = Field(description="Days until it spoils underground.")

    def price(self, quality: Quality) -> int:
        return {"cheap": self.cheap, "average": self.average, "expensive": self.expensive}[quality]


class Supplies(Input):
    """The three kinds of food, with their prices and how long they keep."""

    rations: Supply
    iron_rations: Supply
    fodder: Supply
    container_price: Price = Field(description="The price of room for one water.")
    food_unit: Name | None = Field(None, description="What food is counted in, such as pounds.")
    water_unit: Name | None = Field(None, description="What water is counted in, such as gallons.")

    def of(self, kind: Food) -> Supply:
        return self.rations if kind == "rations" else self.fodder if kind == "fodder" else self.iron_rations

    def life(self, kind: Food, dungeon: bool) -> int:
        """Days until it spoils."""
        supply = self.of(kind)
        return supply.keeps_in_dungeon if dungeon else supply.keeps

    def food(self, count: int) -> str:
        return _measured(count, self.food_unit, "food")

    def water(self, count: int) -> str:
        return _measured(count, self.water_unit, "water")


def _measured(count: int, unit: str | None, what: str) -> str:
    """ "3 water", or "3 gallons of water"."""
    return f"{counted(count, unit.removesuffix('s'), unit)} of {what}" if unit else f"{count} {what}"


class Stock(Input):
    """A supply besides food and water, such as torches, which effects gain and spend. It has no weight, and keeps."""

    name: Name = Field(description="What several are called, as in “3 torches”.")
    one: Name | None = Field(None, description="The word for one, if it differs.")
    price: Price | None = Field(None, description="At every market. Blank: it is not sold.")
    each: Small = Field(0, description="A new party has so many for each of its people.")


class Need(Input):
    food: Small = Field(description="Food a day.")
    water: Small = Field(description="Water a day.")


class Morale(Input):
    cheap: Signed = Field(description="A hireling's morale after cheap rations.")
    average: Signed = Field(description="A hireling's morale after average rations.")
    expensive: Signed = Field(description="A hireling's morale after expensive rations.")
    fodder: Signed = Field(description="A hireling's morale after fodder.")


class Meal(Input):
    """What members need each day, and what going short does to them. The step `meal` serves it."""

    small: Need
    large: Need
    water: Flag = Field(True, description="Water is counted.")
    animals: Flag = Field(True, description="Animals eat and drink from the stores.")
    in_full: Flag = Field(False, description="Each member gets a whole share or none.")
    animals_eat_rations: Flag = Field(description="Grazing animals eat rations once the fodder is gone.")
    drink_at_source: Small = Field(description="Water that each member drinks at every source entered.")
    hunger_from_day: Positive = Field(description="The day without enough food from which it does harm.")
    hunger_damage: Small = Field(description="Hit points lost each such day.")
    thirst_dice: Yield = Field(description="Hit points lost on a day without enough water.")
    healing_dice: Yield = Field(description="Hit points regained on a day of rest.")
    morale: Morale


class Band(Input):
    stone: Amount = Field(description="The most that a person carries at this speed.")
    speed: Small = Field(description="Feet a round.")


class Load(Input):
    """Weights in stone, and how they slow people, in a game whose movement counts load."""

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
    """An animal or a vehicle. The standard ones are in every game, and a new one needs only `like`."""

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


class Experience(Input):
    """What the end of a session offers to share out, besides the XP of encounters."""

    xp_for_gp: Amount = Field(description="XP for each gp of treasure found.")
    hireling_share: Amount = Field(description="A hireling's share, where others have 1.")


class Journeys(Input):
    """What a party sees, and how `travel` plans and stops."""

    sees_neighbours: Flag = Field(description="A party sees the six hexes around it without scouting.")
    low_supplies_days: Small = Field(description="Travel stops when food or water is down to this many days.")
    uncharted_terrain: Id = Field(description="What a route takes an uncharted hex to be.")
    routes_land: Flag = Field(
        True, description="A route may leave the water. Off: only once the party has landed, or been given a `boat`."
    )


class Numbers(Input):
    """A ruleset's model adds a field for each of its steps. What is excluded is no matter for house rules."""

    clock: Clock = Field(Clock.model_construct(), exclude=True)
    sheet: Annotated[Mapping[Id, SheetField], Field(max_length=40, exclude=True)] = {}
    modes: Annotated[Mapping[Id, Mode], Field(max_length=100)] = {}
    paces: Annotated[Mapping[Id, TravelPace], Field(max_length=10)] = {}
    activities: Annotated[Mapping[Id, Activity], Field(max_length=20)] = {}
    tracks: Annotated[Mapping[Id, Track], Field(max_length=10)] = {}
    stock: Annotated[Mapping[Id, Stock], Field(max_length=STOCK_IN_A_RULESET)] = {}
    terrain: Mapping[Id, Terrain]
    encounters: Encounters
    experience: Experience
    journeys: Journeys
    supplies: Supplies
    meal: Meal
    load: Load
    kinds: Mapping[Id, Kind]
    skirmish: SkirmishNumbers

    def value(self, member: Member, name: str) -> Value | None:
        """From their sheet. None if this ruleset has no such field."""
        if not (field := self.sheet.get(name)):
            return None
        # What was written under another ruleset is kept, and may not fit this one.
        if name in member.sheet and not field.fault(member.sheet[name]):
            return member.sheet[name]
        kind = self.kinds.get(member.kind)
        return field.usual(member.kind, kind.like if kind else None)

    def number(self, member: Member, name: str, otherwise: int = 0) -> int:
        value = self.value(member, name)
        return value if isinstance(value, int) else otherwise

    def skilled(self, member: Member, proficiency: str) -> bool:
        field = self.sheet.get("proficiencies")
        value = member.sheet.get("proficiencies", field.default) if field else None
        return isinstance(value, tuple) and proficiency in value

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
        if self.paces and sum(pace.usual for pace in self.paces.values()) != 1:
            raise ValueError("paces: exactly one must have `usual = true`")
        if "person" in self.kinds:
            raise ValueError("kinds.person: people's numbers are under load and meal")
        return self
