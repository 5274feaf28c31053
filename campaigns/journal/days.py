"""Groups a party's log into days, each with its trail on the map, for the referee or for the players."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.feeds.selectors import latest_seq
from campaigns.journal.schemas import KnownDay, March, NoteView, RecapView, TrueDay
from campaigns.journal.selectors import notes_of, recaps_of
from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.play.history import hold_of, steps_in
from campaigns.play.models import Entry
from campaigns.play.selectors.log import entries_of, events_of, whole_entries_of
from campaigns.play.world import calendar_of
from rules.core import secrecy
from rules.core.hexes import Hex
from rules.expedition import reports

DAYS_ON_A_PAGE = 14
_DAYS_AT_A_TIME = 200

Day = KnownDay | TrueDay


@dataclass(frozen=True)
class Journal:
    party: Party
    referee: bool

    def open_at(self, before: int | None) -> tuple[int, range]:
        """The reader's latest feed number, and the day numbers of the page before `before`, or of the last page."""
        # Read the feed number first, so that a change made meanwhile is replayed and not missed.
        seq = latest_seq(self.party.campaign.referees.pk if self.referee else self.party.audience_id)
        self.party.refresh_from_db(fields=["day"])
        end = self.party.last_day + 1 if before is None else min(before, self.party.last_day + 1)
        start = end - DAYS_ON_A_PAGE
        return seq, range(start if start > 1 else 0, end)

    def read(self, numbers: range) -> list[Day]:
        """These days. If they include today, later days that were undone but have writing are included too."""
        party = self.party
        entries, notes, recaps = defaultdict(list), defaultdict(list), defaultdict(list)
        rows = entries_of(party, referee=self.referee).filter(day__gte=numbers.start, day__lt=numbers.stop)
        for entry in rows.order_by("day", "number").select_related("map").defer("before", "played"):
            entries[entry.day].append(entry)
        wanted = Q(day__gte=numbers.start) & (Q() if numbers.stop > party.last_day else Q(day__lt=numbers.stop))
        for note in notes_of(party, referee=self.referee).filter(wanted):
            notes[note.day].append(NoteView.model_validate(note))
        for recap in recaps_of(party).filter(wanted):
            recaps[recap.day].append(RecapView.model_validate(recap))
        return [self._day(n, entries[n], notes[n], recaps[n]) for n in sorted({*numbers, *notes, *recaps})]

    def every_day(self) -> Iterator[Day]:
        end = self.party.last_day + 1
        for start in range(0, end, _DAYS_AT_A_TIME):
            yield from self.read(range(start, min(start + _DAYS_AT_A_TIME, end)))

    @cached_property
    def bearings(self) -> list[int]:
        """The numbers of the entries in which the party learned that it had been lost."""
        found = whole_entries_of(self.party, referee=self.referee).filter(bearings=True)
        return list(found.values_list("number", flat=True))

    @cached_property
    def last_bearings(self) -> int:
        return max(self.bearings, default=0)

    def _day(self, number: int, entries: list[Entry], notes: list[NoteView], recaps: list[RecapView]) -> Day:
        party, events = self.party, [event for entry in entries for event in events_of(entry, referee=self.referee)]
        entries = [entry for entry in entries if self.referee or not entry.held]
        last = entries[-1] if entries else None
        told = [entry for entry in entries if entry.public or (entry.held and hold_of(entry).lines)]
        known = _known_trail(told, self.last_bearings)
        fields: dict[str, Any] = {
            "day": number,
            "date": calendar_of(party.campaign).name(last.date if last else party.set_out + max(number - 1, 0)),
            "undone": number > party.last_day,
            "food": last and last.food,
            "water": last and last.water,
            "put_right": any(_strayed(entry) for entry in told if entry.number < self.last_bearings),
            "notes": notes,
            "recaps": recaps,
        }
        if not self.referee:
            return KnownDay(**fields, trail=known, events=secrecy.event_views(events))
        true = _true_trail(entries)
        believed: list[March] = [] if known == true else known
        return TrueDay(**fields, trail=true, believed_trail=believed, events=reports.events_for_referees(events))


def _strayed(entry: Entry) -> bool:
    return any(step.hex != step.believed_hex for step in steps_in(entry))


def _true_trail(entries: Iterable[Entry]) -> list[March]:
    return marches_of((entry.map, step.hex) for entry in entries for step in steps_in(entry))


def _known_trail(entries: Iterable[Entry], last_bearings: int) -> list[March]:
    return marches_of(
        (entry.map, hex)
        for entry in entries
        for hex in secrecy.recalled_steps(steps_in(entry), bearings_since=entry.number < last_bearings)
    )


def marches_of(steps: Iterable[tuple[Map | None, Hex]]) -> list[March]:
    """A line breaks where the party was moved without walking. Steps on a deleted map are left out."""
    marches: list[March] = []
    previous = None
    for map, hex in steps:
        if not map:
            continue
        distance = previous.distance(hex) if previous and marches[-1].map == map.pk else None
        if distance not in (0, 1):
            marches.append(March(map=map.pk, layout=map.grid, labels=map.naming, hexes=[]))
        if distance != 0:
            marches[-1].hexes.append(map.grid.label(hex))
        previous = hex
    return marches
