"""The party's pace, where the ruleset has a choice of them."""

from dataclasses import replace

from rules.core.orders import SetPace
from rules.core.refusal import Refusal, unknown
from rules.core.standing import Action
from rules.core.words import doing
from rules.expedition.movement import day_mp
from rules.expedition.scene import Scene
from rules.expedition.tracks import at_level
from rules.expedition.turn import Turn


def pace(scene: Scene) -> str | None:
    """None where the party's mode has its own speed."""
    paces, party = scene.rules.paces, scene.party
    if not paces or ((mode := scene.mode) and mode.mp):
        return None
    forced = party.today.fortune.pace if party.today else _slowed(scene)[0]
    return next((id for id in (forced, party.pace) if id in paces), None) or usual_pace(scene)


def usual_pace(scene: Scene) -> str:
    return next(id for id, each in scene.rules.paces.items() if each.usual)


def _slowed(scene: Scene) -> tuple[str | None, str]:
    """The pace that a track forces on a day which begins now, and why."""
    for id, track in scene.rules.tracks.items():
        if tired := at_level(scene, id, track.slows_at):
            return track.slows_to, f"{doing(tired, 'has', 'have')} {track.name} {track.slows_at} or more"
    return None, ""


def slow_for_the_day(turn: Turn) -> None:
    id, why = _slowed(turn)
    if id:
        turn.set_fortune(pace=id)
        if pace(turn):
            turn.tell("pace", f"{why}, so the pace is {turn.rules.paces[id].name} today.")


def _refusal(scene: Scene, id: str) -> Refusal | None:
    today, (slow, why) = scene.today, _slowed(scene)
    if today.moved or today.marched or today.forced or today.blocked_from:
        return Refusal("too_late", "The pace is chosen before the day's first step. Change it in camp tonight.")
    if slow and id != slow:
        return Refusal("too_tired", f"{why}, so the pace must be {scene.rules.paces[slow].name}.")
    return None


def set_pace(turn: Turn, order: SetPace) -> None:
    if order.pace not in turn.rules.paces:
        raise unknown("pace", order.pace, turn.rules.paces)
    if refusal := _refusal(turn, order.pace):
        raise refusal
    turn.party = replace(turn.party, pace=order.pace)
    if turn.today.fortune.pace:
        turn.set_fortune(pace=None)
    day = f": {turn.rules.clock.amount(day_mp(turn))} a day" if pace(turn) else ", once the party is overland again"
    turn.tell("pace", f"The pace is {turn.rules.paces[order.pace].name}{day}.")


def pace_actions(scene: Scene) -> list[Action]:
    now = pace(scene)
    return [
        Action("pace", f"{each.name.capitalize()} pace", bare=False, fields={"pace": id})
        for id, each in scene.rules.paces.items()
        if now and id != now and not _refusal(scene, id)
    ]
