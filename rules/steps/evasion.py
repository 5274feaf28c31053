from collections.abc import Mapping
from typing import Self

from pydantic import Field, model_validator

from rules.core.fields import Flag, Input, Positive, Signed, Small
from rules.core.party import Encounter
from rules.core.refusal import Refusal
from rules.core.standing import Odds
from rules.expedition.evasion import Evasion, refusal_of_a_try
from rules.expedition.movement import day_mp
from rules.expedition.references import TerrainName
from rules.expedition.scene import Scene


class Chances(Input):
    people: Positive | None = Field(None, description="The most people in such a party. Blank for the largest.")
    few_up_to: Positive = Field(description="The most monsters that are few to it.")
    some_up_to: Positive = Field(description="The most that are some.")
    few: Small = Field(description="The chance against few.")
    some: Small = Field(description="The chance against some.")
    many: Small = Field(description="The chance against more.")


class PercentEvasion(Evasion):
    """One try on d100, at or under a chance that goes by the numbers on each side. A surprised party has none."""

    kind = "evasion"
    sides = 100

    sizes: Mapping[str, Chances] = Field(min_length=1, max_length=20, description="From the smallest party up.")
    cover: tuple[TerrainName, ...] = Field((), description="Terrains that hide a party.")
    in_cover: Signed = Field(0, description="Added to the chance there.")
    times_as_fast: Positive = Field(2, description="How many times as fast one side must be for speed to count.")
    faster: Small = Field(0, description="It then moves the chance this far its own way.")
    least: Small = Field(0, description="The chance is never less.")
    surprise_is_sure: Flag = Field(True, description="Surprised monsters are always evaded.")

    @model_validator(mode="after")
    def _rises(self) -> Self:
        *bounded, last = (row.people for row in self.sizes.values())
        if last or None in bounded or bounded != sorted(filter(None, bounded)):
            raise ValueError("`people` must rise from one size to the next, and be left out of the last")
        return self

    def odds(self, scene: Scene, encounter: Encounter) -> Odds | Refusal:
        if refusal := refusal_of_a_try(encounter):
            return refusal
        if encounter.surprised == "monsters" and self.surprise_is_sure:
            return Odds(100, ("surprised monsters are always evaded",), 100, under=True)
        people, number = len(encounter.separated) or scene.party.headcount, encounter.number
        row = next(row for row in self.sizes.values() if not row.people or people <= row.people)
        chance = row.few if number <= row.few_up_to else row.some if number <= row.some_up_to else row.many
        terrain = scene.rules.terrain[scene.terrain]
        ours, theirs = day_mp(scene), scene.ruleset.day_at(encounter.speed)
        modifiers = {
            terrain.name: self.in_cover * (scene.terrain in self.cover or terrain.like in self.cover),
            "the party is faster": self.faster * (theirs < ours >= self.times_as_fast * theirs),
            "they are faster": -self.faster * (ours < theirs >= self.times_as_fast * ours),
        }
        reasons = [f"a party of {people} against {number}: {chance}%"]
        reasons += [f"{why}: {amount:+}" for why, amount in modifiers.items() if amount]
        return Odds(max(self.least, chance + sum(modifiers.values())), tuple(reasons), 100, under=True)
