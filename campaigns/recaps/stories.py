"""What has happened since the last recap, as far as the players know it. Nothing here reads the map or the truth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaigns.journal.days import Journal, marches_of
from campaigns.journal.models import Pin, Recap
from campaigns.journal.schemas import March
from campaigns.journal.selectors import pins_of, recaps_of
from campaigns.maps.areas import Area
from campaigns.maps.models import Map
from campaigns.parties.charts import on_map, read_chart
from campaigns.parties.models import Party
from campaigns.parties.services import load_party
from campaigns.play.history import steps_in
from campaigns.play.models import Entry, Order
from campaigns.play.selectors.log import entries_of, events_of
from rules.core import secrecy
from rules.core.chart import ChartChanges, Charted
from rules.core.hexes import Hex
from rules.core.outcome import Event
from rules.core.referee_orders import ChangeRoll, Redo

DAYS_IN_A_RECAP = 365
_ON_THE_SPOT = ("moved", "placed", "camp", "stayed")


class Mark(NamedTuple):
    """A place in the log. Undo deletes entries and an import renumbers them, but an order's `seq` stays."""

    seq: int = 0
    lines: int = 0
    """Of that order, since the curtain may still hold some."""


@dataclass
class Day:
    party: Party
    number: int
    date: int
    events: list[Event] = field(default_factory=list)
    steps: list[tuple[Map, Hex]] = field(default_factory=list)
    """As the players have them now."""
    strayed: bool = False
    """They have since learned that its steps were not the ones that they were told."""

    def has(self, *types: str) -> bool:
        return any(event.type in types for event in self.events)


class Story:
    def __init__(self, party: Party, earlier: list[Recap] | None = None) -> None:
        """With `earlier`, it is told as if those were all the party's recaps."""
        self.party = party.as_released()
        self.earlier = list(recaps_of(party).defer("text")) if earlier is None else earlier
        self.since = self.through = _mark_of(self.earlier)
        self.days: list[Day] = []
        self._charts: dict[Map, ChartChanges] = {}
        for each, since in self._tellers():
            self.days += self._read(each, since)
        self.days.sort(key=lambda day: (day.date, day.party == self.party, day.party.number, day.number))

    def _tellers(self) -> Iterator[tuple[Party, Mark]]:
        """A party that has rejoined this one brings what it did meanwhile."""
        yield self.party, self.since
        for other in self.party.campaign.parties.filter(state="joined", readers=self.party.audience_id):
            if entries_of(other, referee=False).filter(order__seq__gt=self.since.seq).exists():
                yield other.as_released(), _mark_of(recaps_of(other).defer("text"))

    def _read(self, party: Party, since: Mark) -> list[Day]:
        days: dict[int, Day] = {}
        recent = Q(order__seq__gte=since.seq, day__gt=party.last_day - DAYS_IN_A_RECAP)
        entries = entries_of(party, referee=False).filter(recent).select_related("map", "order").order_by("number")
        last_bearings, mark = Journal(party, referee=False).last_bearings, Mark()
        for entry in entries.defer("before", "played"):
            events, seq = events_of(entry, referee=False), entry.order.seq or 0
            before = mark.lines if seq == mark.seq else 0
            mark = Mark(seq, before + len(events))
            if _is_redone_from_before(entry, since):
                continue
            if news := events[max(0, since.lines - before) if seq == since.seq else 0 :]:
                day = days.setdefault(entry.day, Day(party, entry.day, entry.date))
                day.events += news
                _add_steps(day, entry, put_right=entry.number < last_bearings)
        self.through = max(self.through, mark)
        return list(days.values())

    @property
    def own_days(self) -> list[Day]:
        return [day for day in self.days if day.party == self.party]

    def events(self, *types: str) -> Iterator[tuple[Day, Event]]:
        return ((day, event) for day in self.days for event in day.events if event.type in types)

    @cached_property
    def trail(self) -> list[March]:
        """On the map that the party is on."""
        marches = marches_of(step for day in self.own_days for step in day.steps)
        return [march for march in marches if march.map == self.party.map_id]

    def chart(self, map: Map) -> ChartChanges:
        """The part that the story touches."""
        if map not in self._charts:
            places = [map.grid.offset(hex) for day in self.days for on, hex in day.steps if on == map]
            places += [(pin.column, pin.row) for pin in self._rumours if pin.map_id == map.pk]
            places += [self._here] * (map == self.party.map)
            self._charts[map] = read_chart(on_map(self.party, map), Area.around(places)) if places else {}
        return self._charts[map]

    @property
    def _here(self) -> tuple[int, int]:
        return self.party.map.grid.offset(load_party(self.party).believed_hex)

    @cached_property
    def _rumours(self) -> list[Pin]:
        return list(pins_of(self.party).filter(kind="rumour").defer("truth"))

    @property
    def open_rumours(self) -> list[Pin]:
        map = self.party.map
        return [pin for pin in self._rumours if not _looked_into(self.chart(map).get(map.grid.parse(pin.label)))]


def _mark_of(recaps: Iterable[Recap]) -> Mark:
    """Where they have got to."""
    return max((Mark(recap.through_seq, recap.through_lines) for recap in recaps), default=Mark())


def _is_redone_from_before(entry: Entry, since: Mark) -> bool:
    """A redo writes an entry anew. It is an old one if no order since the last recap could have written it first."""
    if not since.seq or entry.order.body["type"] != Redo.type_name():
        return False
    types = [entry.played["order"]["type"], ChangeRoll.type_name()]
    between = Order.objects.filter(party=entry.party_id, seq__gt=since.seq, seq__lt=entry.order.seq or 0)
    return not between.filter(body__type__in=types).exists()


def _add_steps(day: Day, entry: Entry, *, put_right: bool) -> None:
    if not (map := entry.map):
        return
    events = events_of(entry, referee=False)
    told = [map.grid.parse(event.hex) for event in events if event.hex and event.type in _ON_THE_SPOT]
    hexes = told if entry.held else secrecy.recalled_steps(steps_in(entry), bearings_since=put_right)
    day.steps += [(map, hex) for hex in hexes]
    day.strayed = day.strayed or not set(told) <= set(hexes)


def _looked_into(charted: Charted | None) -> bool:
    """A rumour pinned on a town is usually where it was heard, and so stays open."""
    if not charted or not charted.at_least("visited") or any(mark.settled for mark in charted.features):
        return False
    return bool(charted.features) or charted.known == "scouted"
