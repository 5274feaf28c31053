"""The two screens, and the fragments that they fetch."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.viewers import viewer_of
from campaigns.parties.finding import parties_for
from campaigns.pictures.finding import picture_for, picture_of
from campaigns.play.pages.forms import form_context
from campaigns.play.pages.panels import PANELS, day
from campaigns.play.pages.seats import Context, Seat

_SHEET = "#faf4e4"
"""`--sheet` in tokens.css."""


@require_safe
def campaign(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    party = parties_for(viewer).first()
    if not party and viewer.is_referee:
        return redirect("maps", campaign_id=campaign_id)
    if not party:
        raise Http404
    name = "table" if viewer.is_referee else "players-map" if viewer.may_order else "television"
    return redirect(name, campaign_id=campaign_id, party_id=party.pk)


@require_safe
@never_cache
def screen(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, at_table: bool) -> HttpResponse:
    seat = Seat.take(request, campaign_id, party_id, at_table=at_table)
    return seat.render("play/table.html" if at_table else "play/players.html", _context(seat, at_table=at_table))


@require_safe
@never_cache
def television(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID) -> HttpResponse:
    seat = Seat.take(request, campaign_id, party_id, at_table=False)
    return seat.render("play/television.html", _context(seat, at_table=False))


@require_safe
@never_cache
def manifest(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID) -> HttpResponse:
    """What a phone needs to keep the players' map on its home screen."""
    seat = Seat.take(request, campaign_id, party_id, at_table=False)
    icons = [
        {"src": static(f"images/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    described = {"name": seat.party.name, "short_name": "Hexcrawl", "start_url": seat.url("players-map"), "scope": "/"}
    look = {"display": "standalone", "theme_color": _SHEET, "background_color": _SHEET, "icons": icons}
    return JsonResponse(described | look, content_type="application/manifest+json")


def _context(seat: Seat, *, at_table: bool) -> Context:
    reading, context = seat.reading, day(seat)
    boot = {
        "layout": seat.party.map.layout,
        "terrains": {id: {"name": t.name, "look": t.like} for id, t in reading.scene.ruleset.terrains.items()},
        "party": context["view"],
        "seq": reading.seq,
        "may_order": seat.viewer.may_order,
        "picture": bool(picture_of(seat.party.map) if at_table else picture_for(seat.party)),
        "urls": _table_urls(seat) if at_table else _players_urls(seat),
    }
    return context | {
        "boot": boot,
        "has_weather": "weather" in reading.scene.ruleset.named_rolls(reading.scene),
        "other_parties": parties_for(seat.viewer).exclude(pk=seat.party.pk) if at_table else (),
    }


def _players_urls(seat: Seat) -> dict[str, str]:
    return {
        "party": seat.url("api-party") + "?as=player",
        "chart": seat.url("api-chart"),
        "pieces": seat.url("api-pieces"),
        "orders": seat.url("api-orders"),
        "route": seat.url("api-route"),
        "forecasts": seat.url("api-forecasts"),
        "reach": seat.url("api-reach"),
        "socket": _socket(seat.url("api-party-feed")),
        "panels": seat.url("players-map"),
    }


def _table_urls(seat: Seat) -> dict[str, str]:
    campaign = {"campaign_id": seat.party.campaign_id}
    map = campaign | {"map_id": seat.party.map_id}
    return _players_urls(seat) | {
        "party": seat.url("api-party"),
        "socket": _socket(reverse("api-referees-feed", kwargs=campaign)) + "?presence",
        "panels": seat.url("table"),
        "map": reverse("api-map", kwargs=map),
        "picture": reverse("api-picture", kwargs=map),
        "hexes": reverse("api-hexes", kwargs=map),
        "search": reverse("api-map-search", kwargs=map),
        "hex_panel": reverse("hex-panel", kwargs={**map, "label": "0000"}),
        "join": reverse("join-screen", kwargs=campaign | {"audience_id": seat.party.audience_id}),
    }


def _socket(feed_path: str) -> str:
    return feed_path.replace("/api/", "/ws/", 1)


@require_safe
@never_cache
def panel(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, name: str, at_table: bool) -> HttpResponse:
    seat = Seat.take(request, campaign_id, party_id, at_table=at_table)
    if name in PANELS:
        return seat.render(f"play/panels/{name}.html", PANELS[name](seat))
    return seat.render(f"play/forms/{name}.html", form_context(seat, name))
