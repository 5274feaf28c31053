"""The time of day. Where a ruleset has watches, they are equal parts of an ordinary day's travel."""

from fractions import Fraction

from rules.core.party import Exact
from rules.core.refusal import Refusal
from rules.core.words import doing, spaced
from rules.expedition.movement import day_mp
from rules.expedition.scene import Scene
from rules.expedition.step import Moment, play
from rules.expedition.tracks import at_level
from rules.expedition.turn import Turn

_WORDS = {"day": "by day", "night": "at night", "dawn": "at dawn", "noon": "at noon", "dusk": "at dusk"}


def when(time: str) -> str:
    return _WORDS.get(time) or f"in the {spaced(time)}"


def watches_spent(scene: Scene) -> int:
    watches = scene.rules.clock.watches
    return scene.today.marched * len(watches) // (day_mp(scene) or 1) if watches else 0


def watch(scene: Scene) -> str | None:
    watches = scene.rules.clock.watches
    return watches[min(watches_spent(scene), len(watches) - 1)] if watches and scene.party.today else None


def time_of_day(scene: Scene) -> str:
    return watch(scene) or "day"


def is_dark(scene: Scene) -> bool:
    night = scene.rules.clock.night
    return bool(night) and watch(scene) in night


def daylight(scene: Scene) -> Exact:
    """An ordinary day's travel, less the night."""
    clock = scene.rules.clock
    return day_mp(scene) * (1 - Fraction(len(clock.night), len(clock.watches))) if clock.night else day_mp(scene)


def night_spent(scene: Scene) -> bool:
    return bool(scene.rules.clock.night) and scene.today.marched > daylight(scene)


def night_watches_left(scene: Scene) -> list[str]:
    clock = scene.rules.clock
    return [watch for watch in clock.watches[watches_spent(scene) :] if watch in clock.night] if clock.night else []


def refusal_of_the_night(scene: Scene) -> Refusal | None:
    for id, track in scene.rules.tracks.items() if is_dark(scene) else ():
        if tired := at_level(scene, id, track.sleeps_at):
            why = f"{doing(tired, 'has', 'have')} {track.name} {track.sleeps_at} or more"
            return Refusal("too_tired", f"{why}, so the party cannot go on by night. Make camp.")
    return None


def pass_watches(turn: Turn, since: int) -> None:
    """Play each watch that has ended since `watches_spent` was this."""
    if not (watches := turn.rules.clock.watches):
        return
    for number in range(since, min(watches_spent(turn), since + len(watches))):
        play(turn, Moment("each_watch", watches[min(number, len(watches) - 1)]))
