"""Downtime. Each day is a leg, so that undo takes them back one at a time, and one line of the log."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.orders import REFEREE, EndDay, Rest, StartDay, Stay
from rules.core.outcome import Event, Gist, Progress
from rules.core.party import Today
from rules.core.stores import Stores
from rules.core.words import listed
from rules.expedition.days import make_camp, pass_the_night, start_day
from rules.expedition.goings_on import catch_up, was_reminded
from rules.expedition.meal import serve
from rules.expedition.phases import is_halted
from rules.expedition.resting import begin_rest, refusal_to_rest
from rules.expedition.scene import Scene
from rules.expedition.supplies import aged, food_count
from rules.expedition.turn import Turn
from rules.expedition.weather import weather_name

QUIET_DAY = "stayed"
_ROUTINE = {"dawn", "weather", "heat", "resting", "camp", "meal", "healed", "rested"}


def stay(turn: Turn, order: Stay) -> None:
    party = turn.party
    before = turn.progress or Progress(food=party.stores.food, health={m.key: m.health for m in party.members})
    for day in range(before.days + 1, order.days + 1):
        turn.begin_leg(replace(before, days=day - 1))
        if not turn.party.today:
            start_day(turn, StartDay(), sheltered=order.dungeon or bool(turn.settlement))
        catch_up(turn)
        if is_halted(turn) or was_reminded(turn, 0):
            _stop(turn, day, order)
            return
        rested = _stay_a_day(turn, dungeon=order.dungeon)
        if order.days > 1:
            _put_in_one_line(turn, f"A day {'of rest ' * rested}{_where(turn, order)}", rested=rested)
        if is_halted(turn) and day < order.days:
            _stop(turn, day, order)
            return
    if order.days > 1:
        turn.tell("stay_ended", f"The party has stayed {order.days} days {_where(turn, order)}.{_since(before, turn)}")


def _stop(turn: Turn, day: int, order: Stay) -> None:
    """A halt has said already that the referee is needed."""
    why = "something is afoot" if is_halted(turn) else "the referee is needed"
    turn.tell("stay_stopped", f"The stay stops on day {day} of {order.days}: {why}.")


def _stay_a_day(turn: Turn, *, dungeon: bool) -> bool:
    """Whether it was a day of rest. Only the wild has monster checks, and a dungeon is no place to rest."""
    ruleset = turn.ruleset
    if not (dungeon or turn.today.resting or turn.today.acted):
        if refusal := refusal_to_rest(turn):
            turn.tell("no_rest", refusal.detail)
        elif ruleset.takes(Rest):
            ruleset.play(turn, Rest())
        else:
            begin_rest(turn)
    rested = turn.today.resting
    if dungeon or turn.settlement:
        make_camp(turn, dungeon=dungeon, at_an_inn=not dungeon)
        pass_the_night(turn, dungeon=dungeon, sheltered=True)
    else:
        ruleset.play(turn, EndDay())
    return rested


def _where(scene: Scene, order: Stay) -> str:
    if scene.settlement and not order.dungeon:
        return f"in {scene.settlement.name}"
    return f"{'underground ' * order.dungeon}in {scene.hex_name(scene.party.believed_hex)}"


def _put_in_one_line(turn: Turn, opening: str, *, rested: bool) -> None:
    """The line keeps the rolls of the events that it stands for."""
    routine = [event for event in turn.events if event.public and event.type in _ROUTINE]
    weather = weather_name(turn)
    text = opening + f", in {weather} weather" * bool(weather) + "."
    text = " ".join([text, *(event.text for event in routine if event.type == "healed")])
    rolls = tuple(roll for event in routine for roll in event.rolls)
    line = Event(
        QUIET_DAY, text, turn.label(turn.party.believed_hex), rolls, public=True, gist=Gist(how="rested" * rested)
    )
    turn.events = [line, *(event for event in turn.events if not (event.public and event.type in _ROUTINE))]


def _since(before: Progress, scene: Scene) -> str:
    had, now = before.health, scene.party
    changed = [
        f"{m.name} has {m.health.text}" + f" of {m.max_hp} hp" * (m.hp is not None)
        for m in now.members
        if m.health != had.get(m.key)
    ]
    food = f" Its food went from {before.food} to {now.stores.food}." * (now.stores.food != before.food)
    return food + f" {listed(changed)}." * bool(changed)


class Larder(NamedTuple):
    """What a stay will do to the food, if nothing is found and nothing cuts it short."""

    eaten: int
    spoiled: str
    left: int
    short_on: int | None
    """The first day on which someone goes hungry."""


def larder_after(scene: Scene, order: Stay) -> Larder:
    turn = Turn(scene.ruleset, scene.world, replace(scene.party, today=Today()), order, Dice(""), REFEREE)
    spoiled, short_on = Stores(), None
    for day in range(1, order.days + 1):
        if order.dungeon or not scene.settlement:
            serve(turn, order.dungeon)
            if not short_on and any(member.hungry_days for member in turn.party.members if member.present):
                short_on = day
        stores, lots = aged(turn.rules.supplies, turn.party.stores, 1, order.dungeon)
        turn.set_stores(stores)
        spoiled = spoiled.with_lots([*spoiled.lots, *(replace(lot, date=0, age=Fraction(1)) for lot in lots)])
    left, names = turn.party.stores.food, listed(food_count(lot.count, lot.kind, lot.quality) for lot in spoiled.lots)
    return Larder(scene.party.stores.food - left - spoiled.food, names, left, short_on)
