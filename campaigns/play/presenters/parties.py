"""A stored party, order or log entry, as each audience gets it."""

import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import UUIDField

from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.feeds.selectors import latest_seq, until_steady
from campaigns.maps.models import Map
from campaigns.parties.caches import read_caches
from campaigns.parties.models import Party
from campaigns.parties.selectors import read_again
from campaigns.play.history import events_in, order_in
from campaigns.play.models import Entry, Order, Status
from campaigns.play.schemas import parties
from campaigns.play.selectors.asks import status_seen
from campaigns.play.selectors.log import entries_of, events_of
from campaigns.play.selectors.proposals import as_players_see
from campaigns.play.world import calendar_of, scene_of
from rules.core import schemas as core_schemas
from rules.core import secrecy
from rules.core.calendar import Calendar
from rules.expedition import reports
from rules.expedition.scene import Scene

_DAYS_ON_A_PAGE = 7
_NOTHING_ELSE = {"type": "party", "chart": {}, "entries": [], "retracted": []}
_DONE = Order.objects.filter(party=Parameter("party", UUIDField), status=Status.DONE).order_by("-seq")
_LAST_DONE = CompiledQuery(_DONE.values_list("id", flat=True)[:1])
_LAST_PUBLIC = CompiledQuery(_DONE.filter(public=True).values_list("id", flat=True)[:1])


def last_order(party: Party, *, referee: bool) -> uuid.UUID | None:
    return (_LAST_DONE if referee else _LAST_PUBLIC).first(party=party.pk)


def known_party(party: Party, view: core_schemas.PartyView, last: uuid.UUID | None) -> parties.KnownParty:
    return parties.KnownParty(**dict(view), id=party.pk, map=party.map_id, heir=party.heir_id, last_order=last)


def true_party(party: Party, scene: Scene, view: core_schemas.PartyView, last: uuid.UUID | None) -> parties.TrueParty:
    return parties.TrueParty(
        **dict(reports.for_referees(scene, view)),
        id=party.pk,
        map=party.map_id,
        heir=party.heir_id,
        last_order=last,
        held=party.released["lines"] if party.released else 0,
    )


def standing_for_referees(party: Party) -> parties.TruePartyMessage:
    scene = scene_of(party)
    true = true_party(party, scene, reports.for_players(scene), last_order(party, referee=True))
    fields = {**_NOTHING_ELSE, "party_id": party.pk, "order": None, "party": true}
    message = parties.TruePartyMessage.model_validate(fields)
    message.panels = [*message.panels, "curtain"]
    return message


def standing_for_players(party: Party) -> parties.KnownPartyMessage:
    known = known_party(party, reports.for_players(scene_of(party)), last_order(party, referee=False))
    return parties.KnownPartyMessage.model_validate({**_NOTHING_ELSE, "party_id": party.pk, "party": known})


@dataclass(frozen=True)
class Reading:
    seq: int
    """The last message of the reader's feed that `view` includes."""
    scene: Scene
    view: parties.KnownParty | parties.TrueParty


def read_party(party: Party, *, referee: bool) -> Reading:
    for before in until_steady(party.campaign.referees.pk):
        seq = before if referee else latest_seq(party.audience_id)
        scene = scene_of(now := read_again(party, referee=referee))
        view, last = reports.for_players(scene), last_order(party, referee=referee)
        shown = true_party(now, scene, view, last) if referee else known_party(now, view, last)
    return Reading(seq, scene, shown)


def glance_at(party: Party, told: Mapping[str, Any] | None, *, referee: bool) -> Reading:
    """For a panel, which has no use for the feed's number. `told` is the party in the reader's latest message.

    A referee's reading need not be steady: an order that commits meanwhile sends a message, and it is read again.
    """
    if referee:
        scene = scene_of(party)
        true = parties.TrueParty.model_validate(told) if told else None
        return Reading(0, scene, true or true_party(party, scene, reports.for_players(scene), None))
    if not told:
        return read_party(party, referee=False)
    for _ in until_steady(party.campaign.referees.pk):
        scene = scene_of(read_again(party, referee=False))
    return Reading(0, scene, parties.KnownParty.model_validate(told))


def caches_in(map: Map, column: int, row: int) -> list[core_schemas.TrueCacheView]:
    """For referees only."""
    caches = read_caches(map, map.grid.hex_at(column, row))
    return [reports.cache_for_referees(cache, map.grid, calendar_of(map.campaign)) for cache in caches]


def receipt(order: Order, *, referee: bool = True) -> parties.OrderReceipt:
    if not referee:
        order = as_players_see(order)
    code, detail = order.code or None, order.detail or None
    if code == "impossible_roll" and not referee:
        detail = "The referee's dice did not fit this order. Propose it again."  # its own sentence names the roll
    return parties.OrderReceipt(
        id=order.id, type=order.body["type"], status=status_seen(order, referee=referee), code=code, detail=detail
    )


def proposal_views(orders: Iterable[Order]) -> list[parties.Proposal]:
    return [
        parties.Proposal(id=order.id, by=str(order.given_by or "Someone"), text=_described(order), order=order.body)
        for order in orders
    ]


def _described(order: Order) -> str:
    """With its goal as the map shows it."""
    words = order_in(order).describe()
    goal = order.body.get("to") or (order.body.get("route") or [""])[-1]
    return words.replace(goal, order.party.map.naming.shown(goal)) if goal else words


def known_entries(entries: Iterable[Entry], calendar: Calendar) -> list[parties.KnownEntry]:
    return [
        parties.KnownEntry(
            id=e.id, day=e.day, date=calendar.name(e.date), events=secrecy.event_views(events_of(e, referee=False))
        )
        for e in entries
        if e.public
    ]


def true_entries(entries: Iterable[Entry], calendar: Calendar) -> list[parties.TrueEntry]:
    return [
        parties.TrueEntry(
            id=e.id, day=e.day, date=calendar.name(e.date), events=reports.events_for_referees(events_in(e))
        )
        for e in entries
    ]


def read_log(
    party: Party, *, referee: bool, before: int | None
) -> tuple[list[parties.KnownEntry] | list[parties.TrueEntry], int | None]:
    """A week of entries before that day, oldest first, and the `before` of the week before them, if there is one."""
    entries = entries_of(party, referee=referee)
    end = party.last_day + 1 if before is None else before
    start = max(0, end - _DAYS_ON_A_PAGE)
    week = entries.filter(day__gte=start, day__lt=end).order_by("day", "number").defer("before", "played")
    calendar = calendar_of(party.campaign)
    shown = true_entries(week, calendar) if referee else known_entries(week, calendar)
    return shown, start if entries.filter(day__lt=start).exists() else None
