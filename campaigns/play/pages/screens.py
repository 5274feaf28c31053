"""The two screens, and the panels that they fetch again when a message names them."""

import uuid
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.models import Membership, Role
from campaigns.access.viewers import referee_of, viewer_of
from campaigns.parties.finding import parties_for, party_for
from campaigns.parties.models import Party
from campaigns.play.proposals import open_proposals
from campaigns.play.showing import Reading, proposal_views, read_log, read_party

Context = dict[str, Any]


@dataclass(frozen=True)
class Seat:
    """Someone looking at a party, from the table or from the players' map."""

    request: HttpRequest
    viewer: Membership
    party: Party

    @classmethod
    def take(cls, request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, *, at_table: bool) -> "Seat":
        viewer = referee_of(request, campaign_id) if at_table else viewer_of(request, campaign_id)
        party = party_for(viewer, party_id)
        if viewer.is_referee and not at_table:
            # A referee who opens the players' map may be showing it to them.
            viewer = copy(viewer)
            viewer.role = Role.SPECTATOR
        return cls(request, viewer, party)

    def url(self, name: str, **parts: object) -> str:
        return reverse(name, kwargs={"campaign_id": self.party.campaign_id, "party_id": self.party.pk, **parts})

    def read(self) -> Reading:
        return read_party(self.party, referee=self.viewer.is_referee)

    def render(self, template: str, context: Context) -> HttpResponse:
        always = {"campaign": self.viewer.campaign, "viewer": self.viewer, "party": self.party}
        return render(self.request, template, always | context)


@require_safe
def campaign(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    party = parties_for(viewer).first()
    if not party:
        raise Http404
    return redirect("table" if viewer.is_referee else "players-map", campaign_id=campaign_id, party_id=party.pk)


@require_safe
@never_cache
def screen(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, at_table: bool) -> HttpResponse:
    seat = Seat.take(request, campaign_id, party_id, at_table=at_table)
    reading = seat.read()
    context = _day(seat, reading)
    boot = {
        "layout": seat.party.map.layout,
        "terrains": {id: {"name": t.name, "look": t.like} for id, t in reading.scene.ruleset.terrains.items()},
        "party": context["view"],
        "seq": reading.seq,
        "may_order": seat.viewer.may_order,
        "urls": _table_urls(seat) if at_table else _players_urls(seat),
    }
    return seat.render("play/table.html" if at_table else "play/players.html", context | {"boot": boot})


def _players_urls(seat: Seat) -> dict[str, str]:
    return {
        "party": seat.url("api-party") + "?as=player",
        "chart": seat.url("api-chart"),
        "orders": seat.url("api-orders"),
        "route": seat.url("api-route"),
        "socket": _socket(seat.url("api-party-feed")),
        "panels": seat.url("players-map"),
    }


def _table_urls(seat: Seat) -> dict[str, str]:
    campaign = {"campaign_id": seat.party.campaign_id}
    map = campaign | {"map_id": seat.party.map_id}
    return _players_urls(seat) | {
        "party": seat.url("api-party"),
        "socket": _socket(reverse("api-referees-feed", kwargs=campaign)),
        "panels": seat.url("table"),
        "map": reverse("api-map", kwargs=map),
        "hexes": reverse("api-hexes", kwargs=map),
        "search": reverse("api-map-search", kwargs=map),
        "hex_panel": reverse("hex-panel", kwargs={**map, "label": "0000"}),
        "join": reverse("join-screen", kwargs=campaign | {"audience_id": seat.party.audience_id}),
    }


def _socket(feed_path: str) -> str:
    return feed_path.replace("/api/", "/ws/", 1)


def _party(seat: Seat, reading: Reading | None = None) -> Context:
    return {"view": (reading or seat.read()).view.model_dump(mode="json")}


def _day(seat: Seat, reading: Reading | None = None) -> Context:
    proposals = [
        dict(proposal)
        | {f"{verb}_url": seat.url(f"api-{verb}", order_id=proposal.id) for verb in ("approve", "decline")}
        for proposal in proposal_views(open_proposals(seat.party))
    ]
    return _party(seat, reading) | {"proposals": proposals}


def _log(seat: Seat) -> Context:
    before = seat.request.GET.get("before", "")
    day = int(before) if before.isascii() and before.isdigit() and len(before) < 10 else None
    entries, older = read_log(seat.party, referee=seat.viewer.is_referee, before=day)
    days = [
        {"day": day, "date": date, "entries": list(group)}
        for (day, date), group in groupby(entries, lambda entry: (entry.day, entry.date))
    ]
    return {"days": days[::-1], "older": None if older is None else f"{seat.request.path}?before={older}"}


_PANELS: dict[str, Callable[[Seat], Context]] = {"day": _day, "log": _log, "party": _party}


@require_safe
@never_cache
def panel(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, name: str, at_table: bool) -> HttpResponse:
    seat = Seat.take(request, campaign_id, party_id, at_table=at_table)
    if name not in _PANELS:
        raise Http404
    return seat.render(f"play/panels/{name}.html", _PANELS[name](seat))
