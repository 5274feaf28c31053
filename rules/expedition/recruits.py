"""Adding members from a pasted list."""

from rules.core.muster import Muster, read_muster
from rules.core.referee_orders import AddMembers, PasteMembers
from rules.expedition.numbers import Numbers
from rules.expedition.turn import Turn


def muster_of(rules: Numbers, text: str) -> Muster:
    return read_muster(text, {id: kind.name for id, kind in rules.kinds.items()})


def paste_members(turn: Turn[Numbers], order: PasteMembers) -> None:
    turn.ruleset.play(turn, AddMembers(members=tuple(muster_of(turn.rules, order.text).sheets)))
