from collections.abc import Iterable, Mapping
from dataclasses import replace

from pydantic import Field

from rules.core.fields import DiceText, Positive, Signed
from rules.core.orders import Flee
from rules.core.party import Encounter
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.core.words import counted, listed
from rules.expedition.days import open_day, pass_the_night
from rules.expedition.encounters import open_encounter, revise
from rules.expedition.evasion import can_evade
from rules.expedition.movement import day_mp, mp_left
from rules.expedition.moves import refusal_to_walk, take_step
from rules.expedition.resting import rest_owed
from rules.expedition.ruleset import Handlers
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Step
from rules.expedition.supplies import drink_in_passing
from rules.expedition.turn import Turn
from rules.steps.lost_openly import DIRECTION_DICE, roll_direction
from rules.steps.rest import PartyRest

_SPENT = 1_000_000
"""More than any party has, so that a change of mode or terrain gives no MP back on a day of flight."""


class Pursuit(Step):
    """The order `flee`: a day's flight across the map at a time, until the party evades, is caught, or is let go."""

    kind = "pursuit"
    role = "pursuit"
    needs = (PartyRest,)

    catch_dice: DiceText = Field(description="Rolled when the monsters are faster, or terrain stops the party.")
    catch_target: Signed = Field(description="The party is caught on this or more.")
    hexes_per_rest_day: Positive = Field(description="Hexes fled for each day of rest owed, rounded up.")

    def orders(self) -> Handlers:
        return {Flee: self.flee}

    def encounter_actions(self, scene: Scene, encounter: Encounter) -> Iterable[Action]:
        return [] if _refusal(scene, encounter) else [Action("flee", "Flee")]

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        return {"direction": DIRECTION_DICE, "catch": self.catch_dice}

    def flee(self, turn: Turn, order: Flee) -> None:
        """A flight is a day of its own, with one meal, and leaves the party in camp or on the march as it found it."""
        encounter = open_encounter(turn)
        if refusal := _refusal(turn, encounter):
            raise refusal
        in_camp, outrun = not turn.party.today, turn.ruleset.day_at(encounter.speed) > day_mp(turn)
        if not in_camp:
            pass_the_night(turn)
        open_day(turn)
        _run(turn)
        if turn.today.entered:
            _leave_the_others(turn)
        fled, stopped = encounter.fled + turn.today.entered, mp_left(turn) > 0
        turn.set_today(replace(turn.today, acted=True, marched=_SPENT))
        if in_camp:
            pass_the_night(turn)
        caught = (outrun or stopped) and self._is_caught(turn, "is faster" if outrun else "has the ground's help")
        revise(turn, replace(encounter, fled=fled, caught=caught, surprised="none", evasion_tried=False))
        if caught:
            turn.tell("caught", "The party is caught.")
            self._owe_rest(turn, fled)
        else:
            turn.tell("pursued", "The party is not caught, and may try again to evade.")

    def _is_caught(self, turn: Turn, why: str) -> bool:
        caught = turn.roll("catch", self.catch_dice, target=self.catch_target).succeeds
        turn.confide("catch", f"The pursuit {why}, {'and closes' if caught else 'but falls short'}.")
        return caught

    def after_encounter(self, turn: Turn, encounter: Encounter) -> None:
        if not encounter.caught:
            self._owe_rest(turn, encounter.fled)

    def _owe_rest(self, turn: Turn, hexes: int) -> None:
        if days := -(-hexes // self.hexes_per_rest_day):
            turn.ruleset.the(PartyRest).owe(turn, days)
            fled = counted(hexes, "hex", "hexes")
            turn.tell("rest_due", f"Having fled {fled}, the party owes {counted(rest_owed(turn), 'day')} of rest.")


def _refusal(scene: Scene, encounter: Encounter) -> Refusal | None:
    if encounter.caught:
        return Refusal("caught", "The party has been caught, and can flee no farther.")
    if can_evade(scene, encounter):
        return Refusal("evade_first", "A party flees only once evasion has failed. Try to evade first.")
    return refusal_to_walk(scene)


def _run(turn: Turn) -> None:
    side = roll_direction(turn)
    turn.tell("fled", f"The party flees {turn.layout.heading(side)}, for the whole of day {turn.party.day}.")
    while mp_left(turn) and take_step(turn, Attempt(side, side)):
        drink_in_passing(turn)


def _leave_the_others(turn: Turn) -> None:
    """Only those whom the party flees give chase."""
    pursuers, *waiting = turn.party.encounters
    if waiting:
        turn.party = replace(turn.party, encounters=(pursuers,))
        turn.confide("outrun", f"Left behind, and never met: {listed(each.name for each in waiting)}.")
