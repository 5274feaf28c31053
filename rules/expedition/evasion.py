"""Slipping away from an encounter, whichever step gives the odds."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import ClassVar

from rules.core.asks import THE_REFEREE
from rules.core.orders import Evade
from rules.core.outcome import Gist
from rules.core.party import Encounter
from rules.core.refusal import Refusal
from rules.core.standing import Action, Odds
from rules.expedition.encounters import end_encounter, open_encounter, revise
from rules.expedition.ruleset import Handlers
from rules.expedition.scene import Scene
from rules.expedition.step import Step
from rules.expedition.turn import Turn


class Evasion(Step):
    role = "evasion"
    sides: ClassVar[int] = 20

    @abstractmethod
    def odds(self, scene: Scene, encounter: Encounter) -> Odds | Refusal: ...

    def evade(self, turn: Turn, order: Evade) -> None:
        encounter = open_encounter(turn)
        odds = self.odds(turn, encounter)
        if isinstance(odds, Refusal):
            raise odds
        by = turn.leader if encounter.announced else THE_REFEREE
        if turn.roll("evasion", f"d{odds.sides}", target=odds.target, under=odds.under, by=by).succeeds:
            end_encounter(turn, Gist(how="evaded"))
        else:
            revise(turn, replace(encounter, evasion_tried=True))
            say = turn.tell if encounter.announced else turn.confide
            say("not_evaded", f"The party fails to evade {encounter.name}.")

    def orders(self) -> Handlers:
        return {Evade: self.evade}

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        return {"evasion": f"d{self.sides}"}

    def players_rolls(self, scene: Scene) -> Iterable[str]:
        return ["evasion"]

    def encounter_actions(self, scene: Scene, encounter: Encounter) -> Iterable[Action]:
        return [Action("evade", "Evade")] if can_evade(scene, encounter) else []


def evasion_odds(scene: Scene, encounter: Encounter) -> Odds | Refusal:
    evasion = scene.ruleset.one(Evasion)
    return evasion.odds(scene, encounter) if evasion else Refusal("no_evasion", "These rules have no evasion throw.")


def can_evade(scene: Scene, encounter: Encounter) -> bool:
    odds = evasion_odds(scene, encounter)
    return isinstance(odds, Odds) and odds.percent > 0


def refusal_of_a_try(encounter: Encounter) -> Refusal | None:
    """Where a party has one try, and none if it is surprised."""
    if encounter.surprised == "party":
        return Refusal("surprised", "A surprised party cannot evade.")
    if encounter.caught:
        return Refusal("caught", "The party has been caught, and cannot evade.")
    return Refusal("already_tried", "The party has had its one try at evading.") if encounter.evasion_tried else None
