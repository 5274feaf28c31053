"""The day's two ends: steps 1 and 9 in their order."""

from rules.acks.monsters import check_at_dusk
from rules.acks.navigation import navigate
from rules.acks.numbers import AcksNumbers
from rules.acks.points import party_speed
from rules.acks.rest import count_the_day
from rules.acks.weather import roll_weather, sky
from rules.core.orders import EndDay, StartDay
from rules.expedition.days import close_day, make_camp, open_day
from rules.expedition.meal import take_supper
from rules.expedition.turn import Turn
from rules.expedition.wounds import recover


def start_day(turn: Turn[AcksNumbers], order: StartDay) -> None:
    open_day(turn)
    roll_weather(turn)
    if turn.party.lost and not sky(turn).halts:
        navigate(turn)


def end_day(turn: Turn[AcksNumbers], order: EndDay) -> None:
    make_camp(turn, dungeon=order.dungeon)
    check_at_dusk(turn)
    evening(turn, dungeon=order.dungeon)


def evening(turn: Turn[AcksNumbers], *, dungeon: bool, at_an_inn: bool = False) -> None:
    speed = party_speed(turn)
    take_supper(turn, dungeon=dungeon, at_an_inn=at_an_inn)
    count_the_day(turn)
    if turn.today.resting:
        recover(turn)
    close_day(turn)
    if party_speed(turn) != speed:
        turn.tell("speed_changed", f"With tonight's load the party goes at {party_speed(turn)} feet a round.")
