"""The JSON in which orders and log entries are kept. A change to its shape raises VERSION and is upgraded here."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.play.models import Entry, Order, Weather
from rules.core import orders
from rules.core.outcome import Event, Leg, Memory, Outcome, Played, Snapshot
from rules.core.party import Footprint
from rules.rulesets import read_order

VERSION = 1

_PLAYED = TypeAdapter(Played)
_SNAPSHOT = TypeAdapter(Snapshot)
_EVENTS = TypeAdapter(tuple[Event, ...])
_STEPS = TypeAdapter(tuple[Footprint, ...])


def order_in(row: Order) -> orders.Order:
    return read_order(row.body | (row.approval or {}))


def events_in(entry: Entry) -> tuple[Event, ...]:
    return _EVENTS.validate_python(entry.events)


def steps_in(entry: Entry) -> tuple[Footprint, ...]:
    return _STEPS.validate_python(entry.steps)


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


def _finds_bearings(leg: Leg) -> bool:
    return any(event.type == "bearings" for event in leg.events)


def _steps_of(leg: Leg) -> tuple[Footprint, ...]:
    party = leg.before.party
    start = Footprint(party.hex, party.hex if _finds_bearings(leg) else party.believed_hex)
    return (start, *leg.steps) if party.map == leg.after.party.map else leg.steps


def write_entries(order: Order, outcome: Outcome, map: Map) -> list[Entry]:
    """`map` is the one that the order leaves the party on."""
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
            map=map,
            steps=_STEPS.dump_python(_steps_of(leg), mode="json"),
            bearings=_finds_bearings(leg),
            food=leg.after.party.stores.food,
            water=leg.after.party.stores.water,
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
