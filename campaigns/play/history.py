"""The JSON of stored orders and log entries. If a change would misread old rows, increase VERSION and upgrade them."""

import uuid
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel, TypeAdapter

from campaigns.common.adapters import lazy_adapter
from campaigns.common.chains import extend
from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.parties.services import dump_party
from campaigns.parties.upgrades import upgraded
from campaigns.play.before_images import Holder, chain_of, pack, parties_before, put_patch, unpack
from campaigns.play.models import Entry, KeyUse, Order, Weather
from rules.core import orders
from rules.core.chart import ChartChanges
from rules.core.outcome import Event, Leg, Memory, Outcome, Played, Snapshot, Stage
from rules.core.party import Footprint
from rules.rulesets import read_order

VERSION = 1

_PLAYED = lazy_adapter(Played)
_SNAPSHOT = lazy_adapter(Snapshot)
_EVENTS = lazy_adapter(tuple[Event, ...])
_CHART: TypeAdapter[ChartChanges] = lazy_adapter(ChartChanges)
_STAGES = lazy_adapter(tuple[Stage, ...])
_STEPS = lazy_adapter(tuple[Footprint, ...])


class Moved(BaseModel):
    """A seat or an invitation that went from one audience to another."""

    id: uuid.UUID
    old: uuid.UUID
    new: uuid.UUID


class PinShift(BaseModel):
    """A pin that moved, by column and row, when a lost party's chart was corrected."""

    id: uuid.UUID
    old: tuple[int, int]
    new: tuple[int, int]


class Handover(BaseModel):
    """What an order changed outside the rules engine (charts, pins, seats), so that undo can revert that too."""

    heir: uuid.UUID | None = None
    """The party that was given charts."""
    made: bool = False
    """The order made that party."""
    charts: dict[uuid.UUID, ChartChanges] = {}
    """By map, what it had there before."""
    pins: list[uuid.UUID] = []
    """The copies that it was given."""
    pins_before: list[dict[str, Any]] = []
    """Its own pins that were changed or removed, as they were."""
    unpinned: list[str] = []
    """The removals that it learned of."""
    pins_shifted: list[PinShift] = []
    opened: list[uuid.UUID] = []
    """Parties that have ended, which its players can now read."""
    seats: list[Moved] = []
    invitations: list[Moved] = []


class Hold(BaseModel):
    """An entry behind the curtain. Its lines are its public events, counted from 1."""

    lines: int = 0
    told: int = 0
    wordless: bool = False
    """It has no line, but players would notice it, so it too waits to be released."""
    reworded: list[int] = []
    puts_chart_right: bool = False
    twin: uuid.UUID | None = None
    """The other party's last entry, in an order for two."""
    covered: dict[uuid.UUID, ChartChanges] = {}
    """By map, what the chart showed before the other party's was added to it."""

    @property
    def waiting(self) -> int:
        return self.lines - self.told + self.wordless


def hold_of(entry: Entry) -> Hold:
    return Hold.model_validate(entry.held)


def write_hold(entry: Entry, hold: Hold | None) -> None:
    entry.held = hold and hold.model_dump(mode="json")
    entry.stages = entry.stages if hold else None
    entry.save(update_fields=["held", "public", "stages"])


def stages_of(leg: Leg) -> Any:
    if stages := _STAGES.dump_python(leg.stages, mode="json"):
        pack(stages, dump_party(leg.before.party))
    return stages or None


def stages_in(entry: Entry, party_before: Any) -> list[Holder]:
    stages = [dict(stage) for stage in entry.stages or ()]
    unpack(stages, party_before)
    return stages


class Wait(BaseModel):
    """How an order stands while it waits for dice."""

    rest: Played | None = None
    """What is left of it, once its first days have been stored."""
    so_far: list[str] = []
    told: list[str] = []
    """The asks that the players' feed last had."""
    held: list[uuid.UUID] = []
    """The asks that the curtain keeps from them."""

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def wait_of(row: Order) -> Wait:
    return Wait.model_validate(row.wait or {})


def order_in(row: Order) -> orders.Order:
    return read_order(row.body | (row.approval or {}))


def events_in(entry: Entry) -> tuple[Event, ...]:
    return _EVENTS.validate_python(entry.events)


def write_events(entry: Entry, events: Iterable[Event]) -> None:
    entry.events = _EVENTS.dump_python(tuple(events), mode="json")
    entry.save(update_fields=["events"])


def chart_in(data: object) -> ChartChanges:
    """From the `chart` of an entry's `before`."""
    return _CHART.validate_python(data)


def steps_in(entry: Entry) -> tuple[Footprint, ...]:
    return _STEPS.validate_python(entry.steps)


def memories(party: Party) -> Iterator[Memory]:
    """The log entries as undo records, newest first. Undo usually needs only one, so the batches start small."""
    entries, start, size = party.entries.order_by("-number"), 0, 1
    entries = entries.select_related("map", "weather").prefetch_related("key_uses")
    while batch := list(entries[start : start + size]):
        for entry, before in zip(batch, parties_before(batch[::-1])[::-1], strict=True):
            map = entry.map or party.map
            came_from_here = before["map"] == str(map.number)
            yield Memory(
                id=str(entry.id),
                first=entry.first,
                played=_PLAYED.validate_python(entry.played),
                before=_SNAPSHOT.validate_python(entry.before | {"party": upgraded(before)}),
                events=events_in(entry),
                steps=steps_in(entry)[came_from_here:],
                weather=entry.weather.total if hasattr(entry, "weather") else None,
                keyed=tuple(map.grid.hex_at(use.column, use.row) for use in entry.key_uses.all()),
                shared_chart=bool(entry.handover and entry.handover.get("heir")),
            )
        start, size = start + size, min(4 * size, 256)


def _finds_bearings(leg: Leg) -> bool:
    return any(event.type == "bearings" for event in leg.events)


def _steps_of(leg: Leg) -> tuple[Footprint, ...]:
    party = leg.before.party
    start = Footprint(party.hex, party.hex if _finds_bearings(leg) else party.believed_hex)
    return (start, *leg.steps) if party.map == leg.after.party.map else leg.steps


def write_entries(order: Order, outcome: Outcome, map: Map) -> list[Entry]:
    """`map` is the one that the order leaves the party on. The caller saves the party's `last_entry`."""
    if not outcome.legs:
        return []
    chain, befores = chain_of(order.party_id), [_SNAPSHOT.dump_python(leg.before, mode="json") for leg in outcome.legs]
    state = chain.newest(order.party.last_entry)
    for before in befores:
        patch, state = extend(state, before["party"])
        put_patch(before, patch)
    entries = Entry.objects.bulk_create(
        Entry(
            party=order.party,
            order=order,
            first=first,
            day=leg.after.party.day,
            date=leg.after.party.date,
            public=any(event.public for event in leg.events),
            version=VERSION,
            played=_PLAYED.dump_python(played, mode="json"),
            before=before,
            events=_EVENTS.dump_python(leg.events, mode="json"),
            map=map,
            steps=_STEPS.dump_python(_steps_of(leg), mode="json"),
            bearings=_finds_bearings(leg),
            food=leg.after.party.stores.food,
            water=leg.after.party.stores.water,
        )
        for (leg, played, first), before in zip(outcome.legs_as_played(), befores, strict=True)
    )
    assert state
    order.party.last_entry = entries[-1].id
    chain.written(entries[-1].number, entries[-1].id, state)
    Weather.objects.bulk_create(
        Weather(entry=entry, map=order.party.map, date=entry.date, total=leg.weather)
        for entry, leg in zip(entries, outcome.legs, strict=True)
        if leg.weather is not None
    )
    KeyUse.objects.bulk_create(
        KeyUse(entry=entry, map=map, column=column, row=row)
        for entry, leg in zip(entries, outcome.legs, strict=True)
        for column, row in [map.grid.offset(hex) for hex in leg.keyed]
    )
    return entries


def erase_entries(party: Party, ids: tuple[str, ...]) -> tuple[dict[str, bool], list[Handover]]:
    """Deletes entries. Returns whether each was public, by id, and their handovers, newest first.

    They must be the newest, since each entry is stored as a change from the one before. The caller saves `last_entry`.
    """
    if not ids:
        return {}, []
    party.last_entry = None
    entries = party.entries.filter(id__in=ids)
    rows = list(entries.order_by("-number").values_list("id", "public", "handover"))
    entries.only("number").delete()
    handovers = [Handover.model_validate(handover) for _, _, handover in rows if handover]
    return {str(id): public for id, public, _ in rows}, handovers


def write_handover(entry: Entry, handover: Handover) -> None:
    if data := handover.model_dump(mode="json", exclude_defaults=True):
        Entry.objects.filter(id=entry.id).update(handover=data)
