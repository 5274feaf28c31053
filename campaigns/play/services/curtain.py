"""Holding log entries behind the curtain. All of this runs under the campaign's lock.

An order is played and stored as usual. Its entries are marked as held, and `Party.released` keeps how things stood
before them, which is what players read. What it does to seats, pins and journals waits for `releases`.
"""

from dataclasses import replace
from typing import Any

from campaigns.access.models import Audience
from campaigns.parties.models import Party
from campaigns.parties.released import Released
from campaigns.parties.services import dump_party, load_party
from campaigns.play.before_images import parties_before
from campaigns.play.history import (
    Hold,
    chart_in,
    events_in,
    hold_of,
    order_in,
    stages_in,
    stages_of,
    write_events,
    write_hold,
)
from campaigns.play.models import Entry, Order, Status
from campaigns.play.selectors.curtain import (
    Standstill,
    entries_to_release,
    held_entries,
    held_lines,
    standstill_of,
    weather_known,
)
from campaigns.play.selectors.proposals import PERSONAL
from rules.core.curtain_orders import Release, Reword
from rules.core.limits import ENTRIES_BEHIND_THE_CURTAIN
from rules.core.outcome import Outcome
from rules.core.refusal import Refusal


def refusal_of(row: Order, outcome: Outcome) -> Refusal | None:
    """What the rules cannot know: whether the lines that an order names are held, and whether more can be."""
    party = row.party
    if row.body["type"] in (Release.type_name(), Reword.type_name()):
        return _refusal_of_lines(row) or _refusal_for_the_other_party(party, order_in(row))
    if is_raised(party, outcome) and (standstill := standstill_of(party)):
        return _release_those_first(standstill)
    full = party.released and party.released["entries"] >= ENTRIES_BEHIND_THE_CURTAIN
    if full and outcome.legs and not outcome.taken_back and not is_raised(party, outcome):
        limit = f"The curtain is limited to {ENTRIES_BEHIND_THE_CURTAIN} entries of the log"
        return Refusal("too_much_held", f"{limit}. Release some of them first.")
    return None


def _refusal_of_lines(row: Order) -> Refusal | None:
    order, entries = order_in(row), row.party.entries
    if isinstance(order, Reword):
        entry = entries.filter(id=order.entry).first()
        if not (entry and entry.held and (hold := hold_of(entry)).told < order.line <= hold.lines):
            return Refusal("not_held", "The curtain holds no such line. It may have been released or undone.")
    elif isinstance(order, Release) and order.through and not entries.filter(id=order.through).exists():
        played = row.party.orders.filter(id=order.through, status=Status.DONE)
        if order.line or not played.exists():
            return Refusal("unknown_entry", "The party's log has no such entry. It may have been undone.")
    return None


def _refusal_for_the_other_party(party: Party, order: object) -> Refusal | None:
    """To release everything is to go as far as may be, so that is refused only if it would release nothing."""
    if not isinstance(order, Release) or not (standstill := standstill_of(party)):
        return None
    number = standstill.entry.number
    if order.through:
        blocked = entries_to_release(party, order).filter(number__gte=number).exists()
    else:
        blocked = next(held_lines(party))[0] >= number
    return _release_those_first(standstill) if blocked else None


def _release_those_first(standstill: Standstill) -> Refusal:
    return Refusal("other_party_behind", f"{standstill} Catch up at its table first.")


def is_raised(party: Party, outcome: Outcome) -> bool:
    return party.curtain and not outcome.party.curtain


def is_players_own_business(order: Order, outcome: Outcome) -> bool:
    """Choosing a character or a job tells the players nothing, so approving it is release enough."""
    rolled = any(event.rolls for leg in outcome.legs for event in leg.events)
    return not order.by_referee and order.body["type"] in PERSONAL and not rolled


def hold(entries: list[Entry], outcome: Outcome, *, noticed: bool, twin: Entry | None) -> None:
    """`noticed` is whether the order changed anything that players know."""
    wordless = noticed and not any(entry.public for entry in entries)
    for entry, leg in zip(entries, outcome.legs, strict=True):
        held = Hold(lines=sum(event.public for event in leg.events), puts_chart_right=leg.puts_chart_right)
        if entry is entries[-1]:
            held.twin = twin.id if twin else None
            held.wordless = not held.lines and (wordless or bool(twin))
        entry.public, entry.held, entry.stages = False, held.model_dump(mode="json"), stages_of(leg)
    Entry.objects.bulk_update(entries, ["public", "held", "stages"])


def note_what_is_released(party: Party) -> None:
    """Call it whenever the party's held entries change."""
    note_the_weather_known(party, weather_known(party))


def note_the_weather_known(party: Party, weather: dict[str, Any] | None) -> None:
    """Likewise, with a new `Released.weather`."""
    released = _released(party)
    if weather:
        released = _under(weather, released or _nothing_held(party)) or released
    party.released = released and released.model_dump(mode="json")
    party.save(update_fields=["released"])
    Audience.objects.filter(pk=party.audience_id).update(name=party.as_released().name)


def _nothing_held(party: Party) -> Released:
    now = dump_party(load_party(party))
    return Released(party=now, map=party.map_id, charts={}, last_day=party.day, entries=0, lines=0)


def _under(weather: dict[str, Any], released: Released) -> Released | None:
    """None if an undo has since brought that weather back, or left its day."""
    party = released.party
    if (party["day"], party["map"]) != (weather["day"], weather["map"]) or party["weather"] == weather["weather"]:
        return None
    return released.model_copy(update={"party": party | weather, "weather": weather, "lines": released.lines + 1})


def _released(party: Party) -> Released | None:
    entries = held_entries(party)
    if not (first := entries.only("before", "held", "stages", "day", "party", "map").first()):
        return None
    told = hold_of(first).told
    [before] = parties_before([first])
    stage = next((each for each in reversed(stages_in(first, before)) if each["lines"] <= told), None)
    before = stage["party"] if stage else before
    released = Released(
        party=before,
        map=party.campaign.maps.get(number=int(before["map"])).pk,
        charts={first.map_id: chart_in(stage["chart"])} if stage and first.map_id else {},
        last_day=first.day if told else before["day"],
        entries=0,
        lines=0,
    )
    for map_id, chart, data in entries.values_list("map", "before__chart", "held"):
        held = Hold.model_validate(data)
        released.entries += 1
        released.lines += held.waiting
        for id, hexes in ((map_id, chart_in(chart)), *held.covered.items()):
            released.charts[id] = {**hexes, **released.charts.get(id, {})}
    return released


def reword(party: Party, order: Reword) -> None:
    """The line as it was stays in the referees' log, with its dice."""
    entry = party.entries.get(id=order.entry)
    events, held = list(events_in(entry)), hold_of(entry)
    at = [n for n, event in enumerate(events) if event.public][order.line - 1]
    line = events[at]
    if order.text == line.text:
        return
    events[at] = replace(line, text=order.text, rolls=(), gist=None)
    if order.line not in held.reworded:
        events.insert(at, replace(line, type="reworded", public=False, about=None, gist=None))
        held.reworded.append(order.line)
    write_events(entry, events)
    write_hold(entry, held)
