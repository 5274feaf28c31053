"""Days of rest, whichever step counts them."""

from abc import abstractmethod
from collections.abc import Iterable

from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.orders import Rest
from rules.core.refusal import Refusal
from rules.core.standing import Action
from rules.expedition.ruleset import Handlers, Ruleset
from rules.expedition.scene import Scene
from rules.expedition.step import Step
from rules.expedition.turn import Turn


class Resting(Step):
    role = "rest"

    @abstractmethod
    def owed(self, scene: Scene) -> int:
        """In days."""

    @abstractmethod
    def days_within(self, scene: Scene, days: int) -> int:
        """How many days of rest fall due before the last of this many days of marching."""

    @abstractmethod
    def owes(self, scene: Scene, member: Member) -> bool: ...

    @abstractmethod
    def fatigue(self, scene: Scene, member: Member) -> int: ...

    @property
    def falls_due(self) -> bool:
        """Travel alone can bring the party to owe it."""
        return True

    def refusal(self, scene: Scene) -> Refusal | None:
        return None

    def rest(self, turn: Turn, order: Rest) -> None:
        begin_rest(turn)

    def orders(self) -> Handlers:
        return {Rest: self.rest}

    def actions(self, scene: Scene) -> Iterable[Action]:
        return [] if refusal_to_rest(scene) else [Action("rest", "Rest")]


def refusal_to_rest(scene: Scene) -> Refusal | None:
    if scene.today.resting:
        return Refusal("resting", "The party is already resting. Make camp to end the day.")
    if scene.today.acted:
        return Refusal("too_late", "A day of rest must be the whole day. Rest tomorrow, or undo back to the morning.")
    resting = scene.ruleset.one(Resting)
    return resting.refusal(scene) if resting else None


def begin_rest(turn: Turn) -> None:
    if refusal := refusal_to_rest(turn):
        raise refusal
    turn.set_today(updated(turn.today, resting=True))
    turn.tell("resting", "The party rests today.")


def rest_falls_due(ruleset: Ruleset) -> bool:
    resting = ruleset.one(Resting)
    return resting is not None and resting.falls_due


def rest_owed(scene: Scene) -> int:
    resting = scene.ruleset.one(Resting)
    return resting.owed(scene) if resting else 0
