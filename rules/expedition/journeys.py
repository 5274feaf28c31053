"""Many days in one order. Each day is a leg, so that undo takes them back one at a time."""

from dataclasses import replace

from rules.core.orders import EndDay, Move, SetOff, StartDay, Travel, bare
from rules.core.outcome import Progress
from rules.core.refusal import Refusal
from rules.core.words import counted
from rules.expedition.activities import follow_standing_activities
from rules.expedition.boats import change_mode, in_mode, today_in
from rules.expedition.charting import reach_destination
from rules.expedition.goings_on import catch_up, was_reminded
from rules.expedition.movement import mp_left
from rules.expedition.moves import NOBODY_MARCHING, TOO_DEAR, intended_side, is_in_reach, refusal_to_march, step
from rules.expedition.phases import is_halted
from rules.expedition.planner import Plans
from rules.expedition.routes import Itinerary, plan
from rules.expedition.step import Step
from rules.expedition.supplies import days_of_supplies
from rules.expedition.turn import Turn
from rules.expedition.voyages import suit_the_ground
from rules.expedition.watches import is_dark
from rules.expedition.weather import sky

# These are public, so that stopping tells the players nothing new.
_STOPS = {
    "halted": "something is afoot",
    "down": "a member is down",
    "hazard": "a hazard has struck",
    "bearings": "the party must choose its way again",
    "lost": "the party is lost",
    "found": "the party has found something",
    "landmark": "the scouts have seen something",
    "happened": "something has happened",
    "blocked": "the way is blocked",
    TOO_DEAR.how: "the next hex costs more than is left today",
}


class Stop(Exception):
    """Something needs a decision."""


class AtTheKey(Exception):
    """The party has entered a keyed hex, and the referee asked to stop there."""


class Impasse(Stop):
    """The party can go no further today."""


class NoWayOn(Impasse):
    """Its chart shows no route."""


def travel(turn: Turn, order: Travel) -> None:
    waypoints = [turn.layout.parse(label) for label in order.waypoints]
    goal = turn.hex_name(waypoints[-1])
    if not turn.party.people:
        raise Refusal(*NOBODY_MARCHING)
    plans, stepwise = Plans(), order.route is not None
    if not turn.progress and not plan(turn, waypoints, plans, stepwise=stepwise):
        raise Refusal("already_there", f"The party is already in {goal}. Choose another hex.")
    begun, lost = turn.progress or Progress(), turn.party.lost
    itinerary = Itinerary(turn, waypoints[begun.waypoints :], plans, stepwise=stepwise)
    if not turn.progress:
        turn.party = replace(turn.party, destination=waypoints[-1], lost=lost and replace(lost, missed=None))
    try:
        for day in range(begun.days, order.days):
            turn.begin_leg(Progress(days=day, waypoints=len(waypoints) - itinerary.waypoints_left))
            if travel_a_day(turn, itinerary, only_day=order.days == 1, stop_at_key=order.stop_at_key):
                reach_destination(turn)
                turn.tell("arrived", f"The party arrives in {goal}.", turn.party.believed_hex)
                return
            _check_supplies(turn)
        if order.days > 1:
            raise Stop(f"the party has been on its way for {order.days} days")
    except AtTheKey:
        # In secret: to the players it is as if the referee had moved them a hex at a time.
        turn.confide("travel_stopped", f"The journey to {goal} stops: the key has something here.")
    except Stop as stop:
        turn.tell("travel_stopped", f"The journey to {goal} stops: {stop}.")


def travel_a_day(turn: Turn, itinerary: Itinerary, *, only_day: bool = False, stop_at_key: bool = False) -> bool:
    """Whether the party arrives, with the day still open. Otherwise it has made camp."""
    ruleset, whole_day, since = turn.ruleset, not turn.party.today, len(turn.events)
    if whole_day:
        ruleset.play(turn, bare(StartDay))
        _check_events(turn, since)
        turn.reach_a_stage()
    since = len(turn.events)
    catch_up(turn)
    _check_events(turn, since)
    _spend_morning(turn)
    catch_up(turn)
    _check_events(turn, since)
    while (side := _next_side(turn, itinerary)) is not None:
        since, start, keyed = len(turn.events), turn.party.believed_hex, len(turn.keyed)
        step(turn, side, prepare=suit_the_ground)
        turn.reach_a_stage()
        if turn.party.believed_hex == start.step(side):
            for each in ruleset.having(Step.in_each_hex):
                each.in_each_hex(turn)
            catch_up(turn)
        elif _camps_instead(turn, since, only_day=only_day):
            break
        if itinerary.finished:
            return True
        _check_events(turn, since)
        if stop_at_key and len(turn.keyed) > keyed:
            raise AtTheKey
    if whole_day and not turn.today.moved and not _worth_waiting(turn):
        too_dear = f"the next hex costs more than the party's {turn.rules.clock.amount(mp_left(turn))}"
        raise Impasse("the party must rest first" if refusal_to_march(turn) else too_dear)
    since = len(turn.events)
    ruleset.play(turn, bare(EndDay))
    _check_events(turn, since)
    return False


def _spend_morning(turn: Turn) -> None:
    for each in turn.ruleset.having(Step.each_morning):
        each.each_morning(turn)
    follow_standing_activities(turn)


def _worth_waiting(turn: Turn) -> bool:
    """Whether a party that has not moved today may do better tomorrow."""
    overhead, fortune = sky(turn), turn.today.fortune
    return (
        turn.today.resting
        or overhead.halts
        or overhead.mp < 0
        or fortune.factor_in(turn.mode_id) < 1
        or fortune.extra < 0
    )


def _next_side(turn: Turn, itinerary: Itinerary) -> int | None:
    """The way to the next hex, if the party may try it today."""
    try:
        hex = itinerary.next_hex()
    except Refusal:
        raise NoWayOn("the chart shows no way on") from None
    side = turn.party.believed_hex.side_towards(hex)
    if side is None or is_dark(turn):
        return None
    if (mode := itinerary.next_mode()) and mode != turn.mode_id:
        changed = in_mode(turn, mode)
        changed.party = replace(changed.party, today=today_in(turn, mode))
        if not is_in_reach(changed, side):
            return None
        since = len(turn.events)
        if not change_mode(turn, mode):
            raise Impasse("the party cannot find its boat")
        _check_events(turn, since)
    return side if is_in_reach(turn, side) else None


def _camps_instead(turn: Turn, since: int, *, only_day: bool) -> bool:
    """A journey of one day needs no standing order for this, since tomorrow's way will be chosen afresh."""
    blocked = any(event.type == "blocked" for event in turn.events[since:])
    return blocked and (only_day or turn.party.standing_orders.camp_when_blocked) and turn.today.moved


def _check_events(turn: Turn, since: int) -> None:
    if len(turn.events) == since:
        return
    if stops := [event for event in turn.events[since:] if event.type in _STOPS and event.public]:
        told = {TOO_DEAR.how if event.gist is TOO_DEAR else event.type for event in stops}
        raise Stop(next(reason for cause, reason in _STOPS.items() if cause in told))
    if was_reminded(turn, since):
        raise Stop("the referee is needed")


def _check_supplies(turn: Turn) -> None:
    for what, days in zip(("food", "water"), days_of_supplies(turn), strict=True):
        if days is not None and days <= turn.rules.journeys.low_supplies_days:
            left = f"{what} for only {counted(days, 'day')}" if days else f"not enough {what} for another day"
            raise Stop(f"there is {left}")


def set_off(turn: Turn, order: SetOff) -> None:
    """The day begins even if it then allows no such step: a refusal would be a free look at the weather."""
    ruleset, side = turn.ruleset, intended_side(turn, order)
    if not turn.party.people and not order.override:
        raise Refusal(*NOBODY_MARCHING)
    ruleset.play(turn, bare(StartDay))
    if is_halted(turn):
        return
    usual = turn.party.standing_orders
    # Whoever chooses a step has chosen not to rest.
    turn.party = replace(turn.party, standing_orders=replace(usual, rest=False))
    _spend_morning(turn)
    turn.party = replace(turn.party, standing_orders=usual)
    if is_halted(turn):
        return
    if is_in_reach(turn, side) or order.override:
        ruleset.play(turn, Move(direction=turn.layout.direction(side), guided=order.guided, override=order.override))
    else:
        turn.tell("blocked", "The party cannot go that way today.")
