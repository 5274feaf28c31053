"""The day of rest: owed after days of moving, and after a pursuit."""

from rules.core.words import counted
from rules.expedition.scene import Scene
from rules.expedition.turn import Turn
from rules.odnd.numbers import OdndNumbers

_DAYS_MOVED = "days_moved"
_OWED_FOR_FLIGHT = "rest_owed_for_flight"
COUNTS = (_DAYS_MOVED, _OWED_FOR_FLIGHT)


def rest_owed(scene: Scene[OdndNumbers]) -> int:
    """Rest after a flight serves for the weekly day too."""
    counts = scene.party.counts
    return max(counts.get(_OWED_FOR_FLIGHT, 0), int(counts.get(_DAYS_MOVED, 0) >= scene.rules.rest.due_after))


def rest_days_within(scene: Scene[OdndNumbers], days: int) -> int:
    owed = rest_owed(scene)
    moved = 0 if owed else scene.party.counts.get(_DAYS_MOVED, 0)
    return owed + (moved + days - 1) // scene.rules.rest.due_after if days else 0


def count_the_day(turn: Turn[OdndNumbers]) -> None:
    counts, owed = turn.party.counts, rest_owed(turn)
    if turn.today.resting:
        turn.set_count(_DAYS_MOVED, 0)
        turn.set_count(_OWED_FOR_FLIGHT, max(0, counts.get(_OWED_FOR_FLIGHT, 0) - 1))
    elif turn.today.entered:
        turn.set_count(_DAYS_MOVED, counts.get(_DAYS_MOVED, 0) + 1)
    if owed and not rest_owed(turn):
        turn.tell("rested", "The party is rested.")
    elif rest_owed(turn) and not owed:
        turn.tell("rest_due", "The party needs a day of rest before it moves again.")


def owe_for_flight(turn: Turn[OdndNumbers], hexes: int) -> None:
    if days := -(-hexes // turn.rules.pursuit.hexes_per_rest_day):
        turn.set_count(_OWED_FOR_FLIGHT, turn.party.counts.get(_OWED_FOR_FLIGHT, 0) + days)
        fled = counted(hexes, "hex", "hexes")
        turn.tell("rest_due", f"Having fled {fled}, the party owes {counted(rest_owed(turn), 'day')} of rest.")
