"""A step into the next hex: refused by what the party knows, blocked by what it does not."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.chart import look_at
from rules.core.frozen import updated
from rules.core.orders import ForceMarch, Move
from rules.core.outcome import Gist
from rules.core.party import Exact, Footprint, Today, Underway
from rules.core.places import Ground
from rules.core.refusal import Refusal
from rules.expedition.activities import refusal_of_a_whole_day
from rules.expedition.charting import chart_looks, look_around, set_foot
from rules.expedition.goings_on import catch_up
from rules.expedition.movement import crossing, movement, mp_left
from rules.expedition.scene import Scene
from rules.expedition.step import Attempt, Moment, Step, play
from rules.expedition.turn import Turn
from rules.expedition.watches import pass_watches, refusal_of_the_night, time_of_day, watches_spent

NOBODY_MARCHING = ("nobody_marching", "No person in the party is on their feet, and animals do not go on alone.")
TOO_DEAR = Gist(how="too_dear")
"""Of a step that is blocked only for today."""

_BLANK = Ground()
_DEAD_ENDS_KEPT = 200


def refusal_to_walk(scene: Scene) -> Refusal | None:
    for member in scene.party.members:
        if member.is_person and member.marches:
            return None
    return Refusal(*NOBODY_MARCHING)


def refusal_to_march(scene: Scene, side: int | None = None) -> Refusal | None:
    """Why the party may not go that way today, or any way, whatever it costs."""
    if refusal := refusal_to_walk(scene):
        return refusal
    if scene.today.resting:
        return Refusal("resting", "The party is resting today. Make camp, or undo the rest.")
    for step in scene.ruleset.having(Step.refusal_to_march):
        if refusal := step.refusal_to_march(scene, side):
            return refusal
    return refusal_of_a_whole_day(scene) or refusal_of_the_night(scene)


def intended_side(scene: Scene, order: Move) -> int:
    layout, here = scene.layout, scene.party.believed_hex
    if order.to:
        side = here.side_towards(layout.parse(order.to))
        if side is None:
            beside = ", ".join(scene.hex_name(hex) for hex in here.neighbours())
            to = scene.world.labels.shown(order.to)
            raise Refusal("not_adjacent", f"{to} is not beside {scene.hex_name(here)}. Move to {beside}, or travel.")
        return side
    if order.direction not in layout.directions:
        raise Refusal("unknown_direction", f"On this map the directions are {', '.join(layout.directions)}.")
    return layout.side(order.direction)


def paid_towards(scene: Scene, side: int) -> Exact:
    underway = scene.party.underway
    return underway.paid if underway and underway.side == side else 0


def charted_cost(scene: Scene, side: int, mp: Exact) -> Exact | Refusal | None:
    """What is to pay for a step by the chart, None if that is unknown but might be met, or why it is not tried."""
    cost, in_reach = _reach(scene, side, mp)
    if in_reach:
        return cost
    hex, amount = scene.party.believed_hex.step(side), scene.rules.clock.amount
    label, there = scene.hex_name(hex), scene.charted(hex)
    if not there or not there.terrain:
        return _too_dear(scene, f"Entering {label} costs at least {amount(cost or 0)}", mp)
    name = scene.terrain_name(there.terrain)
    if cost is None:
        return Refusal("closed", f"{label} is {name}, {movement(scene).why_closed(scene, there)}.")
    return _too_dear(scene, f"Entering {label} ({name}) costs {amount(cost)}", mp)


def _reach(scene: Scene, side: int, mp: Exact) -> tuple[Exact | None, bool]:
    """A step's cost by the chart, and whether the party may try it. For a blank that is too dear, the least cost."""
    start, march = scene.party.believed_hex, movement(scene)
    here, there, prices = scene.charted(start) or _BLANK, scene.charted(start.step(side)), march.tariff(scene)
    if there and there.terrain:
        if (cost := prices(here, there, side)) is None:
            return None, False
        cost = max(0, cost - paid_towards(scene, side))
        return cost, march.stride(cost, mp) is not None
    least = prices.least_for_a_blank(here, side, scene.rules.terrain)
    return (None, True) if least is None or march.stride(least, mp) is not None else (least, False)


def _too_dear(scene: Scene, why: str, mp: Exact) -> Refusal:
    left, advice = scene.rules.clock.amount(mp), movement(scene).ways_to_go_on(scene)
    return Refusal("too_dear", f"{why}, and the party has {left} left. {advice}")


def steps_in_reach(scene: Scene, mp: Exact) -> dict[int, Exact | None]:
    costs = {side: charted_cost(scene, side, mp) for side in range(6) if not refusal_to_march(scene, side)}
    return {side: cost for side, cost in costs.items() if not isinstance(cost, Refusal)}


def is_in_reach(scene: Scene, side: int) -> bool:
    """Whether `steps_in_reach` would hold this side."""
    return not refusal_to_march(scene, side) and _reach(scene, side, mp_left(scene))[1]


def move(turn: Turn, order: Move) -> None:
    intended = intended_side(turn, order)
    if order.override:
        turn.set_today(replace(turn.today, resting=False))
    elif refusal := refusal_to_march(turn, intended):
        raise refusal
    elif isinstance(cost := charted_cost(turn, intended, mp_left(turn)), Refusal):
        raise cost
    step(turn, intended, guided=order.guided, at_any_cost=order.override)


def step(
    turn: Turn,
    intended: int,
    *,
    guided: bool = False,
    at_any_cost: bool = False,
    prepare: Callable[[Turn, Attempt], None] | None = None,
) -> None:
    """What `move` does once the party is known to be free to try that way. `prepare` learns its true way."""
    party, today, time, since = turn.party, turn.today, time_of_day(turn), watches_spent(turn)
    underway = party.underway if party.underway and party.underway.side == intended else None
    attempt = Attempt(intended, underway.true_side if underway else intended, guided, bool(underway), at_any_cost, time)
    if turn.ruleset.moments["first_step"] and not (today.moved or today.blocked_from):
        play(turn, Moment("first_step", time, attempt))
    play(turn, Moment("before_step", time, attempt))
    if (turn.party.believed_hex, turn.party.underway) != (party.believed_hex, party.underway):
        return  # A throw has shown the party where it is, and it chose this way from somewhere else.
    if prepare:
        prepare(turn, attempt)
    if take_step(turn, attempt):
        play(turn, Moment("each_step", time, attempt))
    catch_up(turn)
    pass_watches(turn, since)


def price_of(scene: Scene, attempt: Attempt) -> tuple[Exact | None, Exact | None]:
    """What is truly left to pay for a step, and what this move would spend on it. None where it is blocked."""
    march, there = movement(scene), scene.world.place(scene.party.hex.step(attempt.side))
    cost, mp = march.tariff(scene)(scene.here, there, attempt.side) if there else None, march.left(scene)
    if cost is not None and attempt.continues:
        cost = max(0, cost - paid_towards(scene, attempt.intended))
    if attempt.at_any_cost and there and there.terrain:
        cost = mp if cost is None else min(cost, mp)
        return cost, cost
    return cost, None if cost is None else march.stride(cost, mp)


def take_step(turn: Turn, attempt: Attempt) -> bool:
    """Whether the party enters the hex, believing it the one that it intended."""
    due, spent = price_of(turn, attempt)
    if due is None or spent is None:
        _block(turn, attempt, closed=due is None)
        return False
    today, entered = turn.today, spent >= due and not attempt.wasted
    today = updated(today, acted=True, moved=True, entered=today.entered + entered, marched=today.marched + spent)
    if entered:
        _enter(turn, attempt, today, spent)
    else:
        _go_part_way(turn, attempt, today, due, spent)
    for each in turn.ruleset.having(Step.after_moving):
        each.after_moving(turn, attempt, entered=entered)
    if entered:
        look_around(turn, "visited")
    return entered


def _enter(turn: Turn, attempt: Attempt, today: Today, spent: Exact) -> None:
    party, here, side = turn.party, turn.here, attempt.side
    hex, believed = party.hex.step(side), party.believed_hex.step(attempt.intended)
    set_foot(turn, hex, believed, today)
    if not turn.logs:
        turn.tell("moved", "")
        return
    way = _along(here, side) * (side == attempt.intended) + _across(here, turn.here, side)
    ground = f"{turn.hex_name(believed)} ({turn.terrain_name(turn.here.terrain)})"
    heading, cost = turn.layout.heading(attempt.intended), turn.rules.clock.amount(spent)
    turn.tell("moved", f"The party goes {heading}{way} into {ground} for {cost}.", believed)
    if hex != believed:
        turn.confide("astray", f"It is really in {turn.hex_name(hex)}.", hex)


def _go_part_way(turn: Turn, attempt: Attempt, today: Today, due: Exact, spent: Exact) -> None:
    turn.count_work()
    before = turn.party.underway if attempt.continues else None
    paid = (before.paid if before else 0) + (0 if attempt.wasted else spent)
    underway = Underway(attempt.intended, attempt.side, paid, attempt.wasted or bool(before and before.tried))
    turn.party = updated(turn.party, today=today, underway=underway)
    believed, amount = turn.party.believed_hex.step(attempt.intended), turn.rules.clock.amount
    aim = f"{turn.layout.heading(attempt.intended)} towards {turn.hex_name(believed)}{_sight(turn, attempt)}"
    if attempt.wasted:
        turn.tell("detour", f"Making {aim}, the party loses its way, and {amount(spent)} with it.", believed)
    else:
        turn.tell("underway", f"The party goes {aim} for {amount(spent)}, with {amount(due - spent)} to go.", believed)


def _sight(turn: Turn, attempt: Attempt) -> str:
    """Chart the terrain ahead at the place that the party meant, and name it if the chart then agrees."""
    party = turn.party
    hex, believed = party.hex.step(attempt.side), party.believed_hex.step(attempt.intended)
    there = turn.world.place(hex)
    if not there or not there.terrain:
        return ""
    chart_looks(turn, {hex: look_at(there, "seen", party.date)}, Footprint(hex, believed))
    charted = turn.charted(believed)
    return f" ({turn.terrain_name(there.terrain)})" if charted and charted.terrain == there.terrain else ""


def _along(here: Ground, side: int) -> str:
    for kind in ("road", "trail", "river", "stream") if here.paths else ():
        if here.leads(side, kind):
            return f" along the {kind}"
    return ""


def _across(here: Ground, there: Ground, side: int) -> str:
    how, barrier = crossing(here, there, side), here.barrier(side)
    return f" across the {barrier.kind if barrier else 'river'}" + f" by the {how}" * (how != "unaided") if how else ""


def _block(turn: Turn, attempt: Attempt, *, closed: bool) -> None:
    party, today = turn.party, turn.today
    believed, there = party.believed_hex.step(attempt.intended), turn.world.place(party.hex.step(attempt.side))
    # Counted by the believed hex, or whether the chart changes would tell the party that it is lost.
    first = party.believed_hex not in today.blocked_from
    turn.set_today(updated(today, acted=True, blocked_from=(*today.blocked_from, *[party.believed_hex] * first)))
    if first and not (there and there.terrain) and believed not in party.dead_ends:
        turn.party = replace(turn.party, dead_ends=(*party.dead_ends[1 - _DEAD_ENDS_KEPT :], believed))
    if attempt.continues:
        turn.party = updated(turn.party, underway=None)
    seen = _sight(turn, attempt) if first else ""
    if not turn.logs:
        turn.tell("blocked", "")
        return
    way = f"The way {turn.layout.heading(attempt.intended)}{seen}"
    why = "is closed" if closed else f"needs more than the {turn.rules.clock.amount(mp_left(turn))} left"
    turn.tell("blocked", f"{way} {why}, and the party stays where it is.", believed, gist=None if closed else TOO_DEAR)


def refusal_to_force(scene: Scene) -> Refusal | None:
    march = movement(scene)
    if scene.today.forced >= march.forced_marches:
        return Refusal("already_forced", f"The march is already forced today. {march.ways_to_go_on(scene)}")
    return refusal_to_march(scene)


def force_march(turn: Turn, order: ForceMarch) -> None:
    if refusal := refusal_to_force(turn):
        raise refusal
    turn.set_today(replace(turn.today, forced=turn.today.forced + 1, acted=True))
    turn.tell("forced_march", f"The party forces the march, and has {turn.rules.clock.amount(mp_left(turn))}.")
    play(turn, Moment("forced_march", time_of_day(turn)))
