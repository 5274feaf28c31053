"""The JSON in which orders and log entries are kept. A change to its shape raises VERSION and is upgraded here."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from campaigns.parties.models import Party
from campaigns.play.models import Entry, Order, Weather
from rules.core import orders
from rules.core.outcome import Event, Memory, Outcome, Played, Snapshot
from rules.rulesets import read_order

VERSION = 1

_PLAYED = TypeAdapter(Played)
_SNAPSHOT = TypeAdapter(Snapshot)
_EVENTS = TypeAdapter(tuple[Event, ...])


def order_in(row: Order) -> orders.Order:
    return read_order(row.body | (row.approval or {}))


def events_in(entry: Entry) -> tuple[Event, ...]:
    return _EVENTS.validate_python(entry.events)


def memories(party: Party) -> Iterator[Memory]:
    """Newest first. Undo wants only one, so the batches start small."""
    entries, start, size = party.entries.order_by("-day", "-number"), 0, 1
    while batch := list(entries[start : start + size]):
        for entry in batch:
            yield Memory(
                id=str(entry.id),
                first=entry.first,
                played=_PLAYED.validate_python(entry.played),
                before=_SNAPSHOT.validate_python(entry.before),
                events=events_in(entry),
            )
        start, size = start + size, min(4 * size, 256)


def write_entries(order: Order, outcome: Outcome) -> list[Entry]:
    played = _PLAYED.dump_python(outcome.played, mode="json")
    entries = Entry.objects.bulk_create(
        Entry(
            party=order.party,
            order=order,
            first=n == 0,
            day=leg.after.party.day,
            date=leg.after.party.date,
            public=any(event.public for event in leg.events),
            version=VERSION,
            played=played,
            before=_SNAPSHOT.dump_python(leg.before, mode="json"),
            events=_EVENTS.dump_python(leg.events, mode="json"),
        )
        for n, leg in enumerate(outcome.legs)
    )
    Weather.objects.bulk_create(
        Weather(entry=entry, map=order.party.map, date=entry.date, total=leg.weather)
        for entry, leg in zip(entries, outcome.legs, strict=True)
        if leg.weather is not None
    )
    return entries


def erase_entries(party: Party, ids: tuple[str, ...]) -> dict[str, bool]:
    """Delete entries, and say of each whether the players had seen it."""
    if not ids:
        return {}
    entries = party.entries.filter(id__in=ids)
    seen = {str(id): public for id, public in entries.order_by("-number").values_list("id", "public")}
    entries.only("number").delete()
    return seen
