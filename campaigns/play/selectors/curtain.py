"""What the curtain holds. It is for referees only."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.parties.models import Party
from campaigns.play.history import events_in, hold_of
from campaigns.play.models import Entry
from campaigns.play.schemas.parties import HeldLine


def held_entries(party: Party) -> QuerySet[Entry]:
    """Oldest first. They are always the end of the party's log."""
    return party.entries.filter(held__isnull=False).order_by("number")


def held_lines(party: Party) -> Iterator[tuple[int, HeldLine]]:
    """In the order that players will get them, each with its entry's number."""
    if party.released and party.released.get("weather"):
        yield _change_of_weather(party)
    for entry in held_entries(party).defer("before", "played") if party.released else ():
        held, events = hold_of(entry), events_in(entry)
        lines = [*(event for event in events if event.public), *events[-1:] * held.wordless]
        for line, event in enumerate(lines[held.told :], held.told + 1):
            said = {"type": event.type, "text": event.text, "wordless": held.wordless}
            yield entry.number, HeldLine.model_validate({"entry": entry.id, "line": line, "day": entry.day, **said})


def _change_of_weather(party: Party) -> tuple[int, HeldLine]:
    """It has no entry, so it is counted as one more line of the last that players have."""
    entry = party.entries.filter(held__isnull=True).defer("before", "played").latest("number")
    line, text = sum(event.public for event in events_in(entry)) + 1, "The weather has changed, with another party's."
    return entry.number, HeldLine(entry=entry.id, line=line, day=entry.day, type="weather", text=text, wordless=True)
