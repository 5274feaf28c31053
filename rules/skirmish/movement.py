"""A move, paid as a whole, and the jump."""

from dataclasses import replace
from math import ceil

from rules.core.refusal import Refusal
from rules.core.skirmish import Creature, Spot
from rules.skirmish.board import Board
from rules.skirmish.bout import Bout
from rules.skirmish.control import actor
from rules.skirmish.falling import fall
from rules.skirmish.orders import Jump, Step
from rules.skirmish.steps import Mover, Price


def step(bout: Bout, order: Step) -> None:
    board, creature = bout.board, actor(bout, order.creature)
    end, prices = _walk(Mover(board, creature, bout.rules.costs), order)
    last, cost = prices[-1], ceil(sum(price.ts for price in prices))
    moved = _paid(creature, cost)
    board.require_room(board.floor(end.hex) if last.falls else end, creature.name)
    bout.keep(replace(moved, spot=end))
    gait = next((price.gait for price in reversed(prices) if price.gait != "moves"), "moves")
    bout.say(creature, "stepped", f"{creature.name} {gait} to {board.describe(end)} for {cost} TS.")
    if last.falls:
        fall(bout, creature.name)


def _walk(mover: Mover, order: Step) -> tuple[Spot, list[Price]]:
    """Where the path ends, which is at its first fall, and the price of each step as far as that."""
    if not order.path:
        raise Refusal("not_a_step", "A move needs at least one step.")
    spots, prices = [mover.creature.spot], []
    for stride in order.path:
        height = spots[-1].height if stride.height is None else stride.height
        spots.append(Spot(mover.board.layout.parse(stride.hex), height))
    for stride, start, end, then in zip(order.path, spots, spots[1:], [*spots[2:], None], strict=False):
        mover.board.find(stride.hex)
        price = mover.price(start, end, then)
        if isinstance(price, Refusal):
            raise price
        prices.append(price)
        if price.falls:
            break
    return spots[len(prices)], prices


def _paid(creature: Creature, cost: int) -> Creature:
    if cost > creature.ts:
        detail = f"That costs {cost} TS, and {creature.name} has {creature.ts}. Do less, or wait for the next round."
        raise Refusal("too_few_ts", detail)
    return replace(creature, ts=creature.ts - cost)


def after_jumping(board: Board, creature: Creature, cost: int) -> Creature:
    """The jumper with its TS paid, still in the air."""
    if board.clearance(creature.spot) <= 0:
        raise Refusal("not_aloft", f"{creature.name} is not on a wall. To leave a ledge, step off it.")
    board.require_room(board.floor(creature.spot.hex), creature.name)
    return _paid(creature, cost)


def jump(bout: Bout, order: Jump) -> None:
    creature, cost = actor(bout, order.creature), bout.rules.costs.jump
    bout.keep(after_jumping(bout.board, creature, cost))
    bout.say(creature, "jumped", f"{creature.name} jumps for {cost} TS.")
    fall(bout, creature.name)
