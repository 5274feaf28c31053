from itertools import pairwise
from typing import Self

from pydantic import Field, model_validator

from rules.core.dice import parse_dice
from rules.core.fields import Flag, Input, Positive, Signed, Small
from rules.core.party import Encounter, Exact
from rules.core.refusal import Refusal
from rules.core.standing import Odds
from rules.core.words import mixed
from rules.expedition.evasion import Evasion
from rules.expedition.movement import day_mp
from rules.expedition.scene import Scene
from rules.steps.classes import Classes

_NEVER = 21


class PartySize(Input):
    few: Signed = Field(description="The target against few monsters.")
    some: Signed = Field(description="The target against some.")
    many: Signed = Field(description="The target against many.")


class EvasionByShare(Evasion):
    """A try on d20, by the party's size and by how many of the most monsters possible have come."""

    kind = "evasion_by_share"
    needs = (Classes,)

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

    def odds(self, scene: Scene, encounter: Encounter) -> Odds | Refusal:
        in_woods = scene.column("going") == "woods"
        if encounter.caught:
            return Refusal("caught", "The party has been caught, and cannot evade.")
        if encounter.evasion_tried:
            return Refusal("already_tried", "The party has failed to evade. It may flee, and then try again.")
        if encounter.surprised == "party":
            if not in_woods:
                return Refusal("surprised", "A surprised party can evade only in woods. It may flee.")
            return Odds(self.surprised_in_woods, (f"surprised, in woods: {self.surprised_in_woods}+",))
        target, reason = self._from_the_table(scene.party.headcount, encounter)
        speed, theirs = day_mp(scene), scene.ruleset.day_at(encounter.speed)
        modifiers = [
            ("woods", self.woods * in_woods),
            (
                f"the party is faster, {mixed(speed)} to {mixed(theirs)}",
                self.party_faster * self._outruns(speed, theirs),
            ),
            (
                f"they are faster, {mixed(theirs)} to {mixed(speed)}",
                self.monsters_faster * self._outruns(theirs, speed),
            ),
        ]
        target += sum(amount for _, amount in modifiers)
        reasons = (reason, *(f"{why}: {amount:+}" for why, amount in modifiers if amount))
        if encounter.surprised != "monsters":
            return Odds(target, reasons)
        if self.double_the_chance:
            return Odds(_NEVER - 2 * (_NEVER - target), (*reasons, "they are surprised: twice the chance"))
        return Odds(target // 2, (*reasons, f"they are surprised: half of {target}"))

    def _outruns(self, speed: Exact, other: Exact) -> bool:
        return speed > other and speed >= self.times_as_fast * other

    def _from_the_table(self, people: int, encounter: Encounter) -> tuple[int, str]:
        sizes = ((self.small_up_to, self.small), (self.medium_up_to, self.medium), (self.large_up_to, self.large))
        row = next((row for most, row in sizes if people <= most), self.huge)
        most = max(1, parse_dice(encounter.appearing).most)
        columns = ((self.few_percent, row.few), (self.some_percent, row.some))
        target = next((target for percent, target in columns if 100 * encounter.number <= percent * most), row.many)
        share = f"{encounter.number} of at most {most} ({100 * encounter.number / most:.0f}%)"
        return target, f"a party of {people} against {share}: {target}+"
