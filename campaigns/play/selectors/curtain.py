"""What the curtain holds. It is for referees only."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.parties.models import Party
from campaigns.play.history import events_in, hold_of
from campaigns.play.models import Entry
from campaigns.play.schemas.parties import HeldLine
from rules.core.curtain_orders import Release


def held_entries(party: Party) -> QuerySet[Entry]:
    """Oldest first. They are always the end of the party's log."""
    return party.entries.filter(held__isnull=False).order_by("number")


def weather_known(party: Party) -> dict[str, Any] | None:
    return party.released.get("weather") if party.released else None


def entries_to_release(party: Party, order: Release) -> QuerySet[Entry]:
    entries = held_entries(party)
    if not order.through:
        return entries
    given = party.orders.filter(id=order.through).values("seq")
    named = party.entries.filter(id=order.through).values("number")
    return entries.filter(Q(number__lte=named) | Q(order__seq__lte=given))


def held_lines(party: Party) -> Iterator[tuple[int, HeldLine]]:
    """In the order that players will get them, each with its entry's number."""
    if weather_known(party):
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


class Standstill(NamedTuple):
    """An order for two parties, which cannot be released while the other has earlier lines held."""

    entry: Entry
    """This party's first of that order."""
    other: Party
    lines: int

    def __str__(self) -> str:
        lines = f"{self.lines} earlier line{'s' * (self.lines > 1)}"
        return f"What comes next is shared with {self.other.name}, whose curtain holds {lines}."


def standstill_of(party: Party) -> Standstill | None:
    ours = list(held_entries(party).only("id", "order", "party", "held")) if party.released else []
    pairs = [(entry, twin) for entry in ours if (twin := hold_of(entry).twin)]
    twins = Entry.objects.select_related("party").in_bulk([id for _, id in pairs], field_name="id")
    shared = [twin.order_id for twin in twins.values()]
    for entry, id in pairs:
        other = twins[id].party
        earlier = held_entries(other).filter(number__lt=twins[id].number).exclude(order__in=shared)
        lines = sum(hold_of(each).waiting for each in earlier.only("party", "held")) + bool(weather_known(other))
        if lines:
            return Standstill(next(each for each in ours if each.order_id == entry.order_id), other, lines)
    return None
