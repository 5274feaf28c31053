from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from rules.core.fields import Flag, Positive, Small
from rules.core.frozen import updated
from rules.core.members import Member
from rules.core.orders import Rest, bare
from rules.core.refusal import Refusal
from rules.core.words import doing
from rules.expedition.load import ability_bonus, is_vehicle
from rules.expedition.resting import Resting, begin_rest, refusal_to_rest
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Moment
from rules.expedition.turn import Turn
from rules.expedition.weather import sky
from rules.steps.weather_bands import swelters

_TALLIES = ("unrested_days", "forced_days", "skipped_rests")


class MemberRest(Resting):
    """The order `rest`, owed by each member, who is fatigued by skipping it. There is none in a storm without shelter.

    It counts `unrested_days`, `forced_days` and `skipped_rests` on the sheet, and reads `con` and `proficiencies`.
    """

    kind = "member_rest"
    moments = ("forced_march", "night")

    due_after: Positive = Field(description="Days without rest before one is due.")
    endurance_days: Small = Field(description="Forced days that endurance excuses, before the CON bonus.")
    penalty: Small = Field(description="Taken from a fatigued member's attack and damage.")
    cumulative: Flag = Field(description="The penalty grows with each day of rest skipped.")

    def refusal(self, scene: Scene) -> Refusal | None:
        if sky(scene).halts and not any(mark.shelters for mark in scene.believed_features()):
            return Refusal("no_shelter", f"There is no rest in {sky(scene).name} weather without shelter.")
        return None

    def rest(self, turn: Turn, order: Rest) -> None:
        """A lost party may count on a shelter that is not there."""
        if sky(turn).halts and not refusal_to_rest(turn) and not any(mark.shelters for mark in turn.found_features()):
            turn.tell("no_rest", "The party searches, finds no sign of the shelter on its chart, and gets no rest.")
        else:
            begin_rest(turn)

    def owes(self, scene: Scene, member: Member) -> bool:
        if _tally(member, "unrested_days") >= self.due_after:
            return True
        if "forced_days" not in member.sheet:
            return False
        forced, excused = _tally(member, "forced_days"), 0
        if forced and scene.rules.skilled(member, "endurance"):
            excused = max(0, self.endurance_days + ability_bonus(scene.rules.number(member, "con", 10)))
        return forced > excused

    def owed(self, scene: Scene) -> int:
        return int(any(self.owes(scene, member) for member in scene.party.marching))

    def days_within(self, scene: Scene, days: int) -> int:
        marched = max((_tally(member, "unrested_days") for member in scene.party.marching), default=0)
        return max(0, (self.due_after if self.owed(scene) else marched) + days - 1) // self.due_after if days else 0

    def fatigue(self, scene: Scene, member: Member) -> int:
        set_out = scene.today.moved and self.owes(scene, member) and not _gets_rest(scene, member)
        skipped = _tally(member, "skipped_rests") + set_out
        return self.penalty * (skipped if self.cumulative else min(skipped, 1))

    def _skipping(self, scene: Scene) -> list[Member]:
        """Those who owe a rest that today will not give them."""
        if not (owing := _owing(scene)):
            return []
        owing = [member for member in owing if member.marches]
        return [member for member in owing if not _gets_rest(scene, member)] if scene.party.today else owing

    def _warn(self, turn: Turn) -> None:
        if turn.logs and (tired := [member.name for member in self._skipping(turn)]):
            why = ", for want of shelter" if self.refusal(turn) else ""
            turn.tell(
                "fatigue", f"{doing(tired, 'goes', 'go')} without the rest that is due{why}, and will be fatigued."
            )

    def after_moving(self, turn: Turn, attempt: Attempt, *, entered: bool) -> None:
        if entered and turn.today.entered == 1:
            self._warn(turn)

    def play(self, turn: Turn, moment: Moment) -> None:
        if moment.name == "night":
            self._count_the_day(turn)
        elif turn.today.entered:
            unforced = Scene(turn.ruleset, turn.world, replace(turn.party, today=replace(turn.today, forced=0)))
            if self._skipping(turn) != self._skipping(unforced):
                self._warn(turn)

    def _count_the_day(self, turn: Turn) -> None:
        if not turn.today.entered:
            self._warn(turn)
        owed = {member.key for member in _owing(turn)}
        restful, forced = turn.today.resting or sky(turn).rests, bool(turn.today.forced)
        turn.set_members(
            _rested(member)
            if restful and _gets_rest(turn, member)
            else _unrested(member, forced=forced, owed=member.key in owed)
            for member in turn.party.members
            if member.present and not is_vehicle(turn.rules, member)
        )
        if not turn.logs:
            return
        owing = {member.key for member in _owing(turn)}
        rested, due = ([member.name for member in turn.party.keyed(keys)] for keys in (owed - owing, owing - owed))
        if rested:
            turn.tell("rested", f"{doing(rested, 'is', 'are')} rested.")
        if due:
            turn.tell("rest_due", f"{doing(due, 'needs', 'need')} a day of rest.")

    def each_morning(self, turn: Turn) -> None:
        if turn.party.standing_orders.rest and self._skipping(turn) and not refusal_to_rest(turn):
            self.rest(turn, bare(Rest))

    def warnings(self, scene: Scene) -> Iterable[str]:
        if not (tired := [member.name for member in self._skipping(scene)]):
            return
        who = "The party needs" if len(tired) == len(scene.party.marching) else doing(tired, "needs", "need")
        if scene.party.today and self.refusal(scene):
            yield f"{who} a day of rest, but there is none in {sky(scene).name} weather without shelter."
        else:
            yield f"{who} a day of rest: going on without it brings fatigue."


def _owing(scene: Scene) -> list[Member]:
    return scene.remembered(_find_owing, scene.party.members)


def _find_owing(scene: Scene) -> list[Member]:
    rest = scene.ruleset.the(MemberRest)
    return [member for member in scene.party.members if rest.owes(scene, member)]


def _tally(member: Member, name: str) -> int:
    count = member.sheet.get(name)
    return count if isinstance(count, int) else 0


def _gets_rest(scene: Scene, member: Member) -> bool:
    today = scene.today
    return today.resting or (sky(scene).rests and not today.forced and not swelters(scene, member))


def _rested(member: Member) -> Member:
    sheet = {name: value for name, value in member.sheet.items() if name not in _TALLIES}
    return member if len(sheet) == len(member.sheet) else updated(member, sheet=sheet)


def _unrested(member: Member, *, forced: bool, owed: bool) -> Member:
    sheet = {**member.sheet, "unrested_days": _tally(member, "unrested_days") + 1}
    if forced:
        sheet["forced_days"] = _tally(member, "forced_days") + 1
    if owed:
        sheet["skipped_rests"] = _tally(member, "skipped_rests") + 1
    return updated(member, sheet=sheet)
