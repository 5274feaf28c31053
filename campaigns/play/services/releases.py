"""Letting players have what the curtain holds. All of this runs under the campaign's lock.

Each order reaches them as it would have with no curtain: in a message of its own, with its moves of pins and seats.
The party and its chart move on only with the last line of an entry, or of a stage in it, so that no number is
ahead of the words.
"""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from campaigns.feeds.redaction import redact_concealed
from campaigns.feeds.services import publish
from campaigns.parties.charts import on_map
from campaigns.parties.models import Party
from campaigns.parties.services import load_party
from campaigns.play.history import Handover, Hold, chart_in, events_in, hold_of, write_handover, write_hold
from campaigns.play.models import Entry, Order
from campaigns.play.presenters import parties
from campaigns.play.schemas.parties import KnownEntry, KnownPartyMessage
from campaigns.play.selectors.curtain import entries_to_release, held_entries, standstill_of, weather_known
from campaigns.play.services import seats
from campaigns.play.services.curtain import note_the_weather_known, note_what_is_released
from campaigns.play.services.handovers import share_writing
from campaigns.play.services.proposals import drop_stale_proposals, show_decisions
from campaigns.play.signals import bearings_found
from campaigns.play.world import calendar_of, scene_of
from rules.core import secrecy
from rules.core.curtain_orders import Release
from rules.expedition import reports


@dataclass
class _Part:
    """What one party's players are getting of one order."""

    party: Party
    entries: list[Entry]
    line: int | None = None
    """Where to stop in the last entry."""
    news: list[KnownEntry] = field(default_factory=list)
    whole: list[tuple[Entry, Hold]] = field(default_factory=list)
    """The entries of which nothing is held any longer."""
    charts: dict[str, Any] = field(default_factory=dict)
    """Those of `Party.released`, from before."""


def release(party: Party, order: Release) -> set[Party]:
    """Returns the other parties whose players got something too, since an order was for both."""
    entries, others = entries_to_release(party, order), set[Party]()
    if standstill := standstill_of(party):
        entries = entries.filter(number__lt=standstill.entry.number)
    wanted = list(entries)
    _release(party, wanted, order.line if wanted and wanted[-1].id == order.through else None, others)
    return others - {party}


def _release(party: Party, entries: list[Entry], line: int | None, others: set[Party]) -> None:
    if weather_known(party):
        _tell_of_the_weather(party)
    for _, of_an_order in groupby(entries, lambda entry: entry.order_id):
        part = _Part(party, list(of_an_order))
        held = hold_of(last := part.entries[-1])
        if last is entries[-1] and line and line < held.lines:
            part.line = line
        if held.twin and not part.line:
            twin = _catch_up_to(Entry.objects.get(id=held.twin), others)
            _let_through(sorted((part, twin), key=lambda each: each.entries[0].number))
            _release(twin.party, [], None, others)
        else:
            _let_through([part])
    if unnoticed := _unnoticed(party):
        _release(party, unnoticed, None, others)


def _tell_of_the_weather(party: Party) -> None:
    note_the_weather_known(party, None)
    publish(party.audience_id, parties.standing_for_players(party.as_released()))
    if not party.released:
        show_decisions(party)


def _catch_up_to(twin: Entry, others: set[Party]) -> _Part:
    """An order for two parties reaches both at once, after any earlier entries of the other's that have no lines."""
    party = Party.objects.select_related("map", "campaign").get(pk=twin.party_id)
    others.add(party)
    earlier = held_entries(party).filter(number__lt=twin.number).exclude(order=twin.order_id)
    _release(party, list(earlier), None, others)
    return _Part(party, list(held_entries(party).filter(order=twin.order_id)))


def _unnoticed(party: Party) -> list[Entry]:
    """The entries at the head of the queue that have nothing for players. Nobody need release those."""
    entries = []
    for entry in held_entries(party) if party.released else ():
        if hold_of(entry).waiting:
            break
        entries.append(entry)
    return entries


def _let_through(parts: list[_Part]) -> None:
    before = [load_party(part.party.as_released()) for part in parts]
    for part in parts:
        part.charts = part.party.released["charts"] if part.party.released else {}
        _uncover(part)
        note_what_is_released(part.party)
    after = [load_party(part.party.as_released()) for part in parts]
    shared = _hand_over(parts, list(map(seats.Change, (part.party for part in parts), before, after)))
    for part in parts:
        _announce(part, redraw=shared and part is not parts[0])
        if not part.party.released:
            show_decisions(part.party)


def _uncover(part: _Part) -> None:
    calendar = calendar_of(part.party.campaign)
    for entry in part.entries:
        held = hold_of(entry)
        end = max(part.line, held.told) if part.line and entry is part.entries[-1] else held.lines
        if lines := secrecy.event_views(events_in(entry))[held.told : end]:
            part.news.append(KnownEntry(id=entry.id, day=entry.day, date=calendar.name(entry.date), events=lines))
        held.told = end
        if whole := end == held.lines:
            part.whole.append((entry, held))
        entry.public = end > 0
        write_hold(entry, None if whole else held)


def _hand_over(parts: list[_Part], changes: list[seats.Change]) -> bool:
    """Moves the pins and seats that waited. Returns whether the order passed a chart from one party to the other."""
    handovers = {entry: Handover.model_validate(entry.handover or {}) for part in parts for entry, _ in part.whole}
    for part in parts:
        for entry, held in part.whole:
            if held.puts_chart_right and entry.map:
                bearings_found.send(Party, party=on_map(part.party, entry.map), handover=handovers[entry])
    shared = False
    if parts[0].whole and (last := parts[0].whole[-1][0]).order.by_referee:
        if shared := bool(handovers[last].heir):
            share_writing(parts[0].party, parts[-1].party, handovers[last])
        seats.follow(changes, handovers[last])
    for entry, handover in handovers.items():
        write_handover(entry, handover)
    return shared


def _announce(part: _Part, *, redraw: bool) -> None:
    party, order = part.party.as_released(), part.entries[0].order
    noticed = any(held.lines or held.wordless for _, held in part.whole)
    if not (noticed or part.news):
        return
    if noticed:
        Order.objects.filter(pk=order.pk).update(public=True, shown_as="")
    scene = scene_of(party)
    drawn = {hex for entry in part.entries for hex in chart_in(entry.before["chart"])}
    was = {hex: charted for hex, charted in chart_in(part.charts.get(str(party.map_id), {})).items() if hex in drawn}
    message = KnownPartyMessage(
        type="order",
        party_id=party.pk,
        party=parties.known_party(party, reports.for_players(scene), parties.last_order(party, referee=False)),
        chart=secrecy.chart_news(was, {hex: scene.charted(hex) for hex in was}, scene.layout),
        entries=part.news,
        retracted=[],
        redraw=redraw,
    )
    publish(party.audience_id, message)
    if noticed and not order.public:
        drop_stale_proposals(order)
    if any(event.type == "concealed" for entry, _ in part.whole for event in events_in(entry)):
        redact_concealed(party.audience_id)
