"""Dawn and dusk."""

from rules.core.frozen import updated
from rules.core.orders import EndDay, StartDay
from rules.core.party import Today
from rules.expedition.charting import reach_destination
from rules.expedition.delays import pay_delay
from rules.expedition.goings_on import catch_up
from rules.expedition.movement import day_mp, movement
from rules.expedition.paces import slow_for_the_day
from rules.expedition.step import Moment, Step, play
from rules.expedition.turn import Turn
from rules.expedition.watches import night_watches_left
from rules.expedition.weather import Weather
from rules.expedition.wounds import recover

_FRESH = Today()


def open_day(turn: Turn) -> None:
    party = turn.party
    # The first day has the date of setting out, so its rolls go on from those made before it.
    turn.party = updated(party, day=party.day + 1, today=_FRESH, rolled={} if party.day else party.rolled)


def start_day(turn: Turn, order: StartDay, *, sheltered: bool = False) -> None:
    open_day(turn)
    slow_for_the_day(turn)
    if not turn.ruleset.one(Weather):
        mode, day = movement(turn).mode(turn), turn.rules.clock.amount(day_mp(turn))
        turn.party = updated(turn.party, weather=None) if turn.party.weather else turn.party
        turn.tell("dawn", f"Day {turn.party.day} dawns. The party has {day}{f', {mode.name}' if mode else ''}.")
    play(turn, Moment("dawn", "dawn", sheltered=sheltered))
    pay_delay(turn)
    catch_up(turn)


def end_day(turn: Turn, order: EndDay) -> None:
    for step in turn.ruleset.having(Step.before_camp):
        step.before_camp(turn, dungeon=order.dungeon)
    if turn.logs:
        make_camp(turn, dungeon=order.dungeon)
    play(turn, Moment("dusk", "dusk", dungeon=order.dungeon))
    for time in night_watches_left(turn):
        play(turn, Moment("camped_watch", time, dungeon=order.dungeon))
    pass_the_night(turn, dungeon=order.dungeon)


def make_camp(turn: Turn, *, dungeon: bool, at_an_inn: bool = False) -> None:
    here = turn.party.believed_hex
    if at_an_inn and (settlement := turn.settlement):
        turn.tell("camp", f"The party lodges and eats in {settlement.name}.", here)
    else:
        turn.tell("camp", f"The party makes camp {'underground ' * dungeon}in {turn.hex_name(here)}.", here)


def pass_the_night(turn: Turn, *, dungeon: bool = False, sheltered: bool = False) -> None:
    """This ends every day, whether in the wild, at an inn or in flight."""
    gait = turn.logs and movement(turn).gait(turn)
    play(turn, Moment("night", "night", dungeon=dungeon, at_an_inn=sheltered and not dungeon, sheltered=sheltered))
    if turn.today.resting:
        recover(turn)
    reach_destination(turn)
    turn.party = updated(turn.party, today=None)
    if turn.logs and (tonight := movement(turn).gait(turn)) != gait:
        turn.tell("speed_changed", f"With tonight's load the party goes at {tonight}.")
