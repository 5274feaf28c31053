from collections.abc import Iterable, Mapping
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.asks import THE_REFEREE, Thrower
from rules.core.dice import Modifier, parse_dice
from rules.core.fields import DiceText, Flag, Signed
from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.orders import Stay
from rules.core.party import Lost
from rules.expedition.charting import find_bearings
from rules.expedition.references import StepName
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Moment, play_named
from rules.expedition.turn import Turn
from rules.expedition.watches import time_of_day
from rules.expedition.weather import sky
from rules.steps.daily_travel import pace_as_charted
from rules.steps.scouting import Scouting
from rules.steps.throws import SkilledThrow


class Navigation(SkilledThrow):
    """One throw a day, at the first step that follows no path, or at dawn for a party that is lost already.

    With `under` the party is lost on the target or less, and otherwise when the throw fails.
    """

    kind = "navigation"
    role = "losing the way"
    moments = ("dawn", "before_step")

    secret: Flag = Field(True, description="A lost party is not told. Off: it is, and is lost only until nightfall.")
    proficiency_bonus: Signed = Field(0, description="Added if any member has navigation among their `proficiencies`.")
    drift: Literal["veer", "wander"] = Field(
        "veer", description="Veer: one sixth to the left or right, all day. Wander: any way, rolled for each step."
    )
    drift_dice: DiceText = Field(
        "d6", description="A veer is to the left on its lower half. A wander turns so many sixths."
    )
    known_places: Flag = Field(
        True, description="A lost party finds its bearings at a named place that it has visited."
    )
    landmarks: Flag = Field(
        False, description="A step towards a charted landmark that `scouting` shows needs no throw."
    )
    then: StepName | None = Field(
        None,
        description="A step that is played on getting lost, such as a table of mishaps. It needs `secret = false`.",
    )

    @model_validator(mode="after")
    def _keeps_its_secret(self) -> Self:
        if self.then and self.secret:
            raise ValueError("`then` would show players that they are lost. Add `secret = false`, or leave it out")
        return self

    def sequels(self) -> Iterable[str]:
        return filter(None, [self.then])

    def play(self, turn: Turn, moment: Moment) -> None:
        if self.secret and turn.heeds(self.roll) and not sky(turn).halts and not isinstance(turn.order, Stay):
            # Every party is asked as soon as a lost one could need the throw, whether or not it will.
            turn.call_for(self.calls(self._navigator(turn), pace_as_charted(turn)))
        if moment.attempt:
            self._steer(turn, moment.attempt)
        elif turn.party.lost and not sky(turn).halts:
            self._navigate(turn)

    def _adept(self, scene: Scene) -> Member | None:
        adepts = (member for member in scene.party.marching if scene.rules.skilled(member, "navigation"))
        return next(adepts, None) if self.proficiency_bonus else None

    def _navigator(self, scene: Scene) -> Thrower:
        best, adept = self.best(scene, scene.party.people) if self.skill else None, self._adept(scene)
        by = self.thrower(scene, best or adept, wanted=not self.under)
        if adept and adept is by.member:
            by = by._replace(bonus=by.bonus + self.proficiency_bonus)
        return by._replace(key="daily", daily=True) if self.secret else by

    def players_rolls(self, scene: Scene) -> Iterable[str]:
        return [self.roll]

    def _navigate(self, turn: Turn) -> None:
        weather, party = sky(turn), turn.party
        modifiers = self.own_modifiers(turn, self.best(turn, party.people) if self.skill else None)
        if adept := self._adept(turn):
            modifiers.append(Modifier(adept.name, self.proficiency_bonus))
        modifiers.append(Modifier(f"{weather.name} weather", weather.navigation))
        public = not self.secret and not party.lost
        by = self._navigator(turn) if turn.heeds(self.roll) and (public or self.secret) else THE_REFEREE
        came_up = self.throw(turn, self.target_here(turn), modifiers, public=public, wanted=not self.under, by=by)
        lost = came_up == self.under
        turn.set_today(updated(turn.today, navigated=True))
        if not lost:
            if public:
                turn.tell("way_kept", "The party keeps its way.")
            else:
                turn.confide("navigation", "The navigation throw succeeds.")
            find_bearings(turn, "The land does not match the chart")
            return
        if self.drift == "veer":
            self._drift(turn, public=public)
        if public:
            turn.set_fortune(astray=True)
            turn.tell("lost", "The party is lost, and will stray from its course until nightfall.")
            play_named(turn, self.then, Moment("before_step", time_of_day(turn)))
        elif party.lost:
            turn.confide("navigation", "The party is still lost.")
        else:
            turn.party = updated(turn.party, lost=Lost(party.hex))
            turn.confide("navigation", "The party is lost, and does not know it.")

    def _drift(self, turn: Turn, *, public: bool) -> int:
        """In sixths, clockwise."""
        if turn.today.drift is not None:
            return turn.today.drift
        dice, drift = parse_dice(self.drift_dice), turn.roll("drift", self.drift_dice, public=public).result
        if self.drift == "veer":
            drift = -1 if 2 * drift <= dice.least + dice.most else 1
        turn.set_today(updated(turn.today, drift=drift))
        return drift

    def _steer(self, turn: Turn, attempt: Attempt) -> None:
        if turn.today.navigated and not (turn.party.lost or turn.today.fortune.astray):
            return
        if attempt.guided or self._is_guided(turn, attempt.side):
            return
        if not turn.today.navigated:
            self._navigate(turn)
        openly = turn.today.fortune.astray and not turn.party.lost
        if attempt.continues or not (turn.party.lost or openly):
            return
        attempt.side = (attempt.intended + self._drift(turn, public=openly)) % 6
        text = _veering(turn, attempt) if turn.logs else ""
        if openly:
            attempt.intended = attempt.side
            turn.tell("lost", text)
        else:
            turn.confide("drift", text)

    def _is_guided(self, scene: Scene, side: int) -> bool:
        if scene.here.leads(side):
            return True
        here, scouting = scene.party.hex, scene.ruleset.one(Scouting) if self.landmarks else None
        return scouting is not None and any(
            here.step(side).distance(hex) < here.distance(hex)
            and (charted := scene.recalled(hex))
            and charted.shows(mark)
            for hex, mark in scouting.landmarks(scene)
        )

    def after_moving(self, turn: Turn, attempt: Attempt, *, entered: bool) -> None:
        if self.drift == "wander" and turn.today.drift is not None:
            turn.set_today(updated(turn.today, drift=None))
        if entered and turn.party.lost and self.known_places:
            before = turn.charted_before_lost(turn.party.hex)
            known = [
                each for each in turn.here.features if before and before.at_least("visited") and before.shows(each)
            ]
            if known:
                find_bearings(turn, f"This is {known[0].name}")

    def warnings(self, scene: Scene) -> Iterable[str]:
        return ["Lost until nightfall: a step that follows no path may go another way."] * scene.today.fortune.astray

    def rolls(self, scene: Scene) -> Mapping[str, str]:
        return {self.roll: self.dice, "drift": self.drift_dice}

    def quiet_totals(self, scene: Scene) -> Mapping[str, int]:
        drift = parse_dice(self.drift_dice)
        return self.extreme("highest") | {"drift": drift.highest}


def _veering(scene: Scene, attempt: Attempt) -> str:
    meant, taken = scene.layout.heading(attempt.intended), scene.layout.heading(attempt.side)
    return f"Meaning to go {meant}, it heads {taken}." if meant != taken else f"By luck it heads {meant}."
