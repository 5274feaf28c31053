"""The world goes on: a party hears the reminders that have fallen due, and meets the wanderers in its hex."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.frozen import updated
from rules.core.party import Party
from rules.core.referee_orders import StageEncounter
from rules.core.reminders import Reminder, Site
from rules.expedition.encounters import meet
from rules.expedition.revealing import hide_feature, reveal_feature
from rules.expedition.turn import Turn
from rules.expedition.watches import time_of_day


def catch_up(turn: Turn) -> None:
    """Call it wherever a party's date or hex has changed, or it may have found something. Twice does no harm."""
    if turn.world.reminders:
        hear_reminders(turn, turn.party.date)
    if turn.party.travels and (turn.world.wanderers or turn.party.beside):
        _meet_wanderers(turn)


def was_reminded(turn: Turn, since: int) -> bool:
    return bool(turn.party.reminded) and any(event.type == "reminder" for event in turn.events[since:])


def hear_reminders(turn: Turn, date: int) -> None:
    """Each that has fallen since the party last heard it, or since it set out: once, however often it has fallen."""
    note_finds(turn)
    due = [(day, each) for each in turn.world.reminders if (day := _due(turn.party, each, each.key, date)) is not None]
    for day, reminder in sorted(due, key=lambda pair: pair[0]):
        _mark(turn, reminder.key, date)
        late = f" for {turn.world.calendar.name(day)}" * (day != turn.party.date)
        turn.confide("reminder", f"Reminder{late}: {reminder.text}", (site := _here(turn, reminder.about)) and site.hex)
        if reminder.players_text:
            turn.tell("news", reminder.players_text)
        _change_chart(turn, reminder, date)
    for reminder in turn.world.reminders:
        _change_chart(turn, reminder, date)


def found_on(party: Party, reminder: Reminder) -> int | None:
    return party.found.get(reminder.about.key) if reminder.about and reminder.days_after_found is not None else None


def _due(party: Party, reminder: Reminder, key: str, date: int) -> int | None:
    dates = reminder.dates(found_on(party, reminder), party.reminded.get(key, party.set_out - 1) + 1, date)
    return dates[-1] if dates else None


def _mark(turn: Turn, key: str, date: int) -> None:
    """The marks of deleted reminders go, since every entry of the log keeps a copy of the party."""
    keys = {reminder.key for reminder in turn.world.reminders}
    marks = {old: day for old, day in turn.party.reminded.items() if old.rpartition(" ")[2] in keys}
    turn.party = updated(turn.party, reminded=marks | {key: date})


def _here(turn: Turn, site: Site | None) -> Site | None:
    return site if site and site.map == turn.world.key else None


def _change_chart(turn: Turn, reminder: Reminder, date: int) -> None:
    """This waits until the party is on that map, so it is marked apart from the words."""
    for part, site, change in (("hide", reminder.hide, hide_feature), ("reveal", reminder.reveal, reveal_feature)):
        if site and _here(turn, site) and _due(turn.party, reminder, key := f"{part} {reminder.key}", date) is not None:
            _mark(turn, key, date)
            change(turn, site.hex, site.feature)


def note_finds(turn: Turn) -> None:
    """Reading a far hex of the chart costs a query, so that is done once, when a reminder is new to the party."""
    learned = turn.party.lost.learned if turn.party.lost else {}
    for reminder in turn.world.reminders:
        site, found = reminder.about, turn.party.found
        if reminder.days_after_found is None or not site or not _here(turn, site) or found.get(site.key) is not None:
            continue
        if site.key not in found or site.hex == turn.party.hex or site.hex in turn.chart or site.hex in learned:
            date = _date_in_the_chart(turn, site)
            date = turn.party.date if date is not None and site.key in found else date
            turn.party = updated(turn.party, found={**found, site.key: date})


def _date_in_the_chart(turn: Turn, site: Site) -> int | None:
    charted = turn.recalled(site.hex)
    if not charted or not charted.at_least("visited"):
        return None
    shown = not site.feature or any(mark.key == site.feature and not mark.distant for mark in charted.features)
    return charted.date if shown else None


def _meet_wanderers(turn: Turn) -> None:
    """Each is met on coming together, and not again until the two have been apart."""
    party = turn.party
    here = [each for each in turn.world.wanderers if party.hex in each.hexes_on(party.date)]
    turn.party = updated(party, beside=tuple(each.key for each in here))
    for each in here:
        if each.key not in party.beside and all(met.name != each.name for met in party.encounters):
            turn.confide("wanderer", f"A wanderer is in the party's hex: {each.name}.", party.hex)
            given = StageEncounter(name=each.name, appearing=each.appearing or None, text=each.text or None)
            meet(turn, time_of_day(turn) if party.today else "night", given, halts=True)


def with_the_past_of(heir: Party, other: Party) -> Party:
    """Two parties that join hear nothing again that either has heard, and meet nobody whom either has just met."""
    keys = {**heir.reminded, **other.reminded}
    reminded = {key: max(party.reminded.get(key, -1) for party in (heir, other)) for key in keys}
    beside = tuple(dict.fromkeys(heir.beside + other.beside))
    return replace(heir, reminded=reminded, found=pooled_finds(heir, other), beside=beside)


def pooled_finds(one: Party, other: Party) -> Mapping[str, int | None]:
    """The earlier date of each. What only one has looked for in vain is looked for again, on the chart of both."""
    pooled: dict[str, int | None] = {}
    for key in {**one.found, **other.found}:
        dates = [date for party in (one, other) if (date := party.found.get(key)) is not None]
        if dates or (key in one.found and key in other.found):
            pooled[key] = min(dates, default=None)
    return pooled
