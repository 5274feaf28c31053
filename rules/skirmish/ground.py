"""The referee's hand on the board itself: heights, walls and switches."""

from dataclasses import asdict, replace

from rules.core.refusal import Refusal
from rules.core.words import counted, listed
from rules.skirmish.board import Board
from rules.skirmish.bout import Bout
from rules.skirmish.falling import set_down_the_stranded
from rules.skirmish.orders import PaintGround, SetSwitches


def paint(bout: Bout, order: PaintGround) -> None:
    before, labels = bout.board, set(order.hexes)
    for label in order.hexes:
        before.find(label)
    skirmish, changes = before.skirmish, []
    if order.height is not None:
        heights = {**skirmish.ground, **dict.fromkeys(order.hexes, order.height)}
        skirmish = replace(skirmish, ground={label: height for label, height in heights.items() if height})
        changes.append(f"height {order.height}")
    if order.climbable is not None:
        walls = {*skirmish.climbable, *labels} if order.climbable else {*skirmish.climbable} - labels
        skirmish = replace(skirmish, climbable=tuple(sorted(walls)))
        changes.append("climbable" if order.climbable else "sheer")
    if not changes:
        raise Refusal("no_change", "Say what to paint: a `height`, `climbable`, or both.")
    bout.skirmish, after = skirmish, Board(skirmish)
    for creature in skirmish.creatures:
        if not before.clearance(creature.spot):
            bout.keep(replace(creature, spot=after.floor(creature.spot.hex)))
    set_down_the_stranded(bout)
    bout.turn.confide("painted", f"Painted {counted(len(labels), 'hex', 'hexes')}: {', '.join(changes)}.")


def set_switches(bout: Bout, order: SetSwitches) -> None:
    old = bout.skirmish.switches
    changes = {name: not was for name, was in asdict(old).items() if getattr(order, name) == (not was)}
    if not changes:
        raise Refusal("no_change", "The rules are switched that way already.")
    bout.skirmish = replace(bout.skirmish, switches=replace(old, **changes))
    set_down_the_stranded(bout)
    said = listed(f"{name} {'on' if on else 'off'}" for name, on in changes.items())
    bout.turn.tell("switched", f"The referee switches {said}.")
