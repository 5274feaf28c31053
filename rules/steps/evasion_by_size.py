from typing import Self

from pydantic import Field, model_validator

from rules.core.fields import Input, Positive, Signed, Small
from rules.core.party import Encounter
from rules.core.refusal import Refusal
from rules.core.standing import Odds
from rules.expedition.evasion import Evasion, refusal_of_a_try
from rules.expedition.scene import Scene


class PartySize(Input):
    target: Signed = Field(description="What a party of this size needs on d20.")
    some_pursuers: Signed = Field(description="Its bonus when the pursuers are over the lower share.")
    many_pursuers: Signed = Field(description="Its bonus when they are over the higher share.")


class EvasionBySize(Evasion):
    """One try on d20, against a target that goes by the party's size. Many pursuers make it easier."""

    kind = "evasion_by_size"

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

    def odds(self, scene: Scene, encounter: Encounter) -> Odds | Refusal:
        if refusal := refusal_of_a_try(encounter):
            return refusal
        if encounter.surprised == "monsters":
            return Odds(self.surprised_target, (f"surprised monsters: {self.surprised_target}+",))
        size = len(encounter.separated) or scene.party.headcount
        sizes = ((self.small_up_to, self.small), (self.medium_up_to, self.medium), (self.large_up_to, self.large))
        row = next((row for most, row in sizes if size <= most), self.huge)
        reason = f"a party of {size}: {row.target}+"
        for percent, bonus in ((self.many_percent, row.many_pursuers), (self.some_percent, row.some_pursuers)):
            if 100 * encounter.number > percent * size:
                return Odds(
                    row.target - bonus, (reason, f"pursuers over {percent}% of its size: {bonus:+} to the throw")
                )
        return Odds(row.target, (reason,))
