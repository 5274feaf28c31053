from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import Field

from rules.core.asks import THE_REFEREE, Call, Thrower
from rules.core.dice import Modifier
from rules.core.fields import Amount, DiceText, Input, Signed, Small
from rules.core.members import Member
from rules.core.orders import Assign
from rules.core.party import Job
from rules.core.stores import Lot, Quality
from rules.expedition.references import Yield
from rules.expedition.scene import Scene
from rules.expedition.step import Column, Moment, Step
from rules.expedition.supplies import add_water, food_count, fresh_lot
from rules.expedition.turn import Turn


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


class _Land(NamedTuple):
    """What a terrain does to all the day's finds."""

    modifiers: tuple[Modifier, ...]
    water: tuple[int, int]
    food: tuple[int, int]
    """Each as a ratio."""


def _land(scene: Scene) -> _Land:
    amount, name = scene.column("find_modifier"), scene.terrain_name(scene.terrain)
    water, food = (scene.column(each).as_integer_ratio() for each in ("water_yield", "food_yield"))
    return _Land((Modifier(name, amount),) if amount else (), water, food)


class Finds(Step):
    """What the day's foragers, hunters and grazing animals bring in. It reads `proficiencies` on the sheet."""

    kind = "finds"
    moments = ("night",)

    dice: DiceText = Field(description="Thrown by each forager, hunter and grazing animal.")
    survival_bonus: Signed = Field(description="Added for the survival proficiency.")
    survival_water: Small = Field(description="The least water that survival finds.")
    survival_food: Small = Field(description="The least food that survival finds.")
    forage: Gathering
    hunt: Gathering
    graze: Grazing

    def columns(self) -> Mapping[str, Column]:
        return {
            "find_modifier": Column(Signed, "Added to foraging, hunting and grazing throws.", 0),
            "water_yield": Column(Amount, "Multiplies water found.", 1),
            "food_yield": Column(Amount, "Multiplies food found.", 1),
        }

    def play(self, turn: Turn, moment: Moment) -> None:
        if not (jobs := turn.today.jobs):
            return
        land, water, lots = turn.of_the_land(_land), 0, []
        finders = [member for member in turn.party.marching if member.key in jobs]
        turn.call_for(Call(jobs[m.key], self.dice, self._thrower(turn, m)) for m in finders if m.is_person)
        for member in finders:
            job = jobs[member.key]
            drink, lot = self._gather(turn, land, member, job) if member.is_person else self._graze(turn, land)
            if turn.logs:
                turn.tell("gathered", f"{member.name} finds {_haul(drink, lot)}.")
            water += drink
            if lot:
                lots.append(lot)
        if lots:
            turn.set_stores(turn.party.stores.with_lots([*turn.party.stores.lots, *lots]))
        if water:
            add_water(turn, water)

    def _thrower(self, scene: Scene, member: Member) -> Thrower:
        return Thrower.of(member, self.survival_bonus * scene.rules.skilled(member, "survival"))

    def players_rolls(self, scene: Scene) -> Iterable[str]:
        return ["forage", "hunt"]

    def _gather(self, turn: Turn, land: _Land, member: Member, job: Job) -> tuple[int, Lot | None]:
        skilled = turn.rules.skilled(member, "survival")
        way = self.forage if job == "forage" else self.hunt
        modifiers = (Modifier("survival", self.survival_bonus), *land.modifiers) if skilled else land.modifiers
        by = self._thrower(turn, member) if turn.heeds(job) else THE_REFEREE
        roll = turn.roll(job, self.dice, target=way.target, modifiers=modifiers, public=True, by=by)
        water = food = 0
        if roll.result >= way.high_target:
            water = _share(turn.amount(f"{job}_water", way.high_water, public=True), land.water)
            food = _share(turn.amount(f"{job}_food", way.high_food, public=True), land.food)
        elif roll.succeeds:
            water = _share(way.water, land.water)
        if skilled:
            water, food = max(water, self.survival_water), max(food, self.survival_food)
        return water, fresh_lot("rations", way.quality, food, turn.party.date) if food else None

    def _graze(self, turn: Turn, land: _Land) -> tuple[int, Lot | None]:
        dice, graze = self.dice, self.graze
        if not turn.roll("graze", dice, target=graze.target, modifiers=land.modifiers, public=True).succeeds:
            return 0, None
        times = 1 if turn.today.entered else graze.all_day
        fodder, water = (
            _share(graze.fodder * times, land.food),
            _share(graze.water * times, land.water),
        )
        return water, fresh_lot("fodder", "average", fodder, turn.party.date) if fodder else None

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        if not scene.ruleset.takes(Assign):
            return {}
        rolls: dict[str, str] = {}
        for job, way in (("forage", self.forage), ("hunt", self.hunt)):
            rolls |= {job: self.dice, f"{job}_water": way.high_water, f"{job}_food": way.high_food}
        return rolls | {"graze": self.dice}


def _haul(water: int, lot: Lot | None) -> str:
    if not lot:
        return f"{water} water" if water else "nothing"
    return f"{water} water and " * bool(water) + food_count(lot.count, lot.kind, lot.quality)


def _share(count: int, share: tuple[int, int]) -> int:
    return count * share[0] // share[1]
