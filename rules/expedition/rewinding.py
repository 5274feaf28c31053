"""Undo, and changing a roll that has already been played."""

from collections.abc import Sequence

from rules.core.dice import Roll
from rules.core.outcome import Memory, Snapshot
from rules.core.referee_orders import ChangeRoll, Undo
from rules.core.refusal import Refusal
from rules.core.world import World
from rules.expedition.numbers import Numbers
from rules.expedition.turn import Turn


def undo(turn: Turn[Numbers], order: Undo) -> None:
    latest = next(turn.world.history(), None)
    if not latest:
        raise Refusal("nothing_to_undo", "The party has had no order to take back.")
    if latest.before.party.map != turn.party.map and not turn.world.elsewhere(key=latest.before.party.map):
        raise Refusal("unknown_map", "The party came from a map that has been deleted, so that cannot be taken back.")
    _rewind(turn, [latest])


def change_roll(turn: Turn[Numbers], order: ChangeRoll) -> None:
    memories, roll = memories_since(turn.world, order)
    _rewind(turn, memories)
    played = memories[-1].played
    supplied = played.order.get("rolls", {})
    totals = [*supplied.get(roll.name, ()), *[None] * (roll.index + 1)]
    totals[roll.index] = order.total
    turn.order = turn.ruleset.read_order({**played.order, "rolls": {**supplied, roll.name: totals}})
    turn.salt = played.salt
    turn.ruleset.obey(turn, turn.order)


def memories_since(world: World, order: ChangeRoll) -> tuple[list[Memory], Roll]:
    """What changing a roll takes back, newest first: all that came after it, and the whole of its own order."""
    memories, found = [], None
    for memory in world.history():
        if memory.before.party.map != world.key:
            raise Refusal("other_map", "The party has changed maps since that roll. Undo back to its old map first.")
        memories.append(memory)
        if not found and order.entry in (None, memory.id):
            rolls = (roll for event in reversed(memory.events) for roll in reversed(event.rolls))
            found = next(
                (roll for roll in rolls if roll.name == order.roll and order.index in (None, roll.index)), None
            )
            if order.entry and not found:
                break
        if found and memory.first:
            return memories, found
    raise Refusal("no_such_roll", f"The log has no such {order.roll} roll. It may have been undone.")


def _rewind(turn: Turn[Numbers], memories: Sequence[Memory]) -> None:
    chart = {hex: charted for memory in memories for hex, charted in memory.before.chart.items()}
    turn.rewind(Snapshot(party=memories[-1].before.party, chart=chart), (memory.id for memory in memories))
