"""The orders of a skirmish."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.core.fields import DiceText, Flag, Input, Label, Name, Signed, Small
from rules.core.limits import CREATURES_IN_A_SKIRMISH, HEXES_ALONG_A_BOARD, STEPS_IN_A_MOVE, UNITS_OF_HEIGHT
from rules.core.orders import Order, Total, When
from rules.core.referee_orders import RefereesOrder
from rules.core.skirmish import Trait
from rules.core.words import spaced

Height = Annotated[int, Field(strict=True, ge=-UNITS_OF_HEIGHT, le=UNITS_OF_HEIGHT)]
HitPoints = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Length = Annotated[int, Field(strict=True, ge=4, le=HEXES_ALONG_A_BOARD)]
Traits = Annotated[tuple[Trait, ...], Field(max_length=2)]


class CreaturesOrder(Order):
    """Players give these for their own characters."""

    when: ClassVar[When] = "skirmish"
    needs_approval = False
    creature: Name

    def describe(self) -> str:
        return f"{self.creature}: {spaced(self.type)}"


class Stride(Input):
    hex: Label
    height: Total | None = Field(None, description="Absolute. Level with the step before, if left out.")


class Step(CreaturesOrder):
    """Move a creature by a list of steps, paid as a whole."""

    type: Literal["step"] = "step"
    path: Annotated[tuple[Stride, ...], Field(max_length=STEPS_IN_A_MOVE)]


class Jump(CreaturesOrder):
    """Jump off a wall, and fall."""

    type: Literal["jump"] = "jump"


class Defend(CreaturesOrder):
    """Make a defence roll, in anyone's turn."""

    referees_fields = ("bonus", "target")
    type: Literal["defend"] = "defend"
    bonus: Signed = Field(0, description="Referees: added to the creature's own.")
    target: Signed | None = Field(None, description="Referees: what the roll needs.")


class EndTurn(CreaturesOrder):
    """Say that a creature has had its turn."""

    type: Literal["end_turn"] = "end_turn"


class OpenSkirmish(RefereesOrder):
    """Open a board, with the party on one side and the open encounter, if there is one, on the other."""

    type: Literal["open_skirmish"] = "open_skirmish"
    columns: Length = 12
    rows: Length = 9
    with_party: Flag = True
    hidden: Flag = Field(False, description="The encounter's creatures start hidden, and it is not announced.")
    hp: HitPoints | None = Field(None, description="Of each of the encounter's creatures.")
    traits: Traits = Field((), description="Of each of the encounter's creatures.")


class RollClimb(RefereesOrder):
    """A free roll for a climb outside a fight. It needs no board."""

    type: Literal["climb"] = "climb"
    creature: Name = Field(description="A creature on the board, or else a member of the party.")
    target: Signed
    attribute: Literal["V", "Q"] = "V"
    bonus: Signed = 0


class BoardOrder(RefereesOrder):
    when: ClassVar[When] = "skirmish"


class EndSkirmish(BoardOrder):
    """Put the board away. Members keep the hit points that they have on it."""

    type: Literal["end_skirmish"] = "end_skirmish"


class NextRound(BoardOrder):
    """Refill everyone's TS, and go back to the top of the turn order."""

    type: Literal["next_round"] = "next_round"


class RollInitiative(BoardOrder):
    """Roll everyone's initiative again."""

    type: Literal["initiative"] = "initiative"


class SetSwitches(BoardOrder):
    """Switch advanced rules on or off for this skirmish. What is left out stays as it is."""

    type: Literal["switch_rules"] = "switch_rules"
    flight: Flag | None = None
    climbing: Flag | None = None
    falling: Flag | None = None
    flanking: Flag | None = None


class PaintGround(BoardOrder):
    """Set the height of some hexes, or whether their walls can be climbed, or both."""

    type: Literal["paint"] = "paint"
    hexes: Annotated[tuple[Label, ...], Field(min_length=1, max_length=HEXES_ALONG_A_BOARD**2)]
    height: Height | None = None
    climbable: Flag | None = None


class CreatureSheet(Input):
    """What a referee may write about a creature."""

    name: Name
    side: Name = "foes"
    hex: Label | None = Field(None, description="A free hex on the far side of the board, if left out.")
    height: Height | None = Field(None, description="Absolute. The ground's, if left out.")
    ts: Small | None = Field(None, description="Also its maximum.")
    hp: HitPoints | None = Field(None, description="Not counted, if left out.")
    traits: Traits = ()
    initiative_bonus: Signed = 0
    defence_bonus: Signed = 0
    hidden: Flag = False


class AddCreature(BoardOrder, CreatureSheet):
    """Put a creature on the board, or several alike around a hex."""

    type: Literal["add_creature"] = "add_creature"
    count: Annotated[int, Field(strict=True, ge=1, le=CREATURES_IN_A_SKIRMISH)] = 1


class CreatureChanges(Input):
    name: Name | None = None
    side: Name | None = None
    hex: Label | None = None
    height: Height | None = Field(None, description="Absolute. The ground's, if only `hex` changes.")
    ts: Small | None = None
    max_ts: Small | None = None
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None
    traits: Traits | None = None
    initiative: Total | None = None
    initiative_bonus: Signed | None = None
    defence_bonus: Signed | None = None


class OrderOnCreature(BoardOrder):
    creature: Name

    def describe(self) -> str:
        return f"{self.creature}: {spaced(self.type)}"


class EditCreature(OrderOnCreature):
    """Change a creature, or put it somewhere at no cost. What is left out stays as it is."""

    type: Literal["edit_creature"] = "edit_creature"
    changes: CreatureChanges


class HideCreature(OrderOnCreature):
    """Take a creature out of the players' sight."""

    type: Literal["hide_creature"] = "hide_creature"


class RevealCreature(OrderOnCreature):
    """Show the players a hidden creature."""

    type: Literal["reveal_creature"] = "reveal_creature"
    renumber: Flag = Field(False, description="Number it after those in sight, since “Orc 3” would hint at two more.")


class RemoveCreature(OrderOnCreature):
    """Take a creature off the board."""

    type: Literal["remove_creature"] = "remove_creature"


class HarmCreature(OrderOnCreature):
    """Take hit points from a creature."""

    type: Literal["harm_creature"] = "harm_creature"
    hp: HitPoints | DiceText


class HealCreature(OrderOnCreature):
    """Give hit points back, up to the creature's maximum."""

    type: Literal["heal_creature"] = "heal_creature"
    hp: HitPoints | DiceText
