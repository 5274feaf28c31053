"""The referee's table and the players' map, and the fragments that they fetch."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import page_not_found

from campaigns.access.models import Seat
from campaigns.access.selectors import seat_of
from campaigns.maps.announcements import terrain_looks
from campaigns.maps.models import Map
from campaigns.maps.selectors.pictures import picture_of, players_picture_of
from campaigns.parties.models import Party
from campaigns.parties.selectors import first_party, own_party, parties_for
from campaigns.play.presenters.asks import known_asks, true_asks
from campaigns.play.presenters.company import onward, whereabouts
from campaigns.play.presenters.dialogs import form_context
from campaigns.play.presenters.first_view import blocks_around
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.presenters.panels import PANELS, day, render_panel, template_of

_PLAYERS_SCREENS = {"players-map": "play/players.html", "television": "play/television.html"}
_SHEET = "#faf4e4"
"""`--sheet` in tokens.css."""


@require_safe
def campaign(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """Redirects to the user's current party. A page that was showing a party passes its `screen` and `party`."""
    seat = seat_of(request, campaign_id)
    party = _referees_party(seat, request.GET.get("party")) if seat.is_referee else own_party(seat)
    if not party and seat.is_referee:
        return redirect("maps", campaign_id=campaign_id)
    if not party:
        raise Http404
    name = "table" if seat.is_referee else "players-map" if seat.may_order else "television"
    if request.GET.get("screen") in _PLAYERS_SCREENS:
        name = request.GET["screen"]
    return redirect(name, campaign_id=campaign_id, party_id=party.pk)


def _referees_party(referee: Seat, last_shown: str | None) -> Party | None:
    shown = next((party for party in parties_for(referee) if str(party.pk) == last_shown), None)
    return (shown and onward(shown)) or first_party(referee)


@require_safe
@never_cache
def table(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID) -> HttpResponse:
    page = PageContext.take(request, campaign_id, party_id, at_table=True)
    return page.render("play/table.html", _context(page, "table"))


@require_safe
@never_cache
def players_screen(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, name: str) -> HttpResponse:
    """A phone may ask for a party that its player has since left, and is redirected to their current one."""
    seat = seat_of(request, campaign_id)
    present = f"{reverse('campaign', args=[campaign_id])}?screen={name}"
    try:
        page = PageContext.take(request, campaign_id, party_id, at_table=False)
    except Http404 as error:
        missing = page_not_found(request, error)
        missing["Refresh"] = f"0; url={present}"
        return missing
    if not seat.is_referee and page.party.audience_id != seat.audience_id:
        return redirect(present)
    return page.render(_PLAYERS_SCREENS[name], _context(page, name))


@require_safe
@never_cache
def manifest(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID) -> HttpResponse:
    """The web app manifest, with which a phone keeps the players' map on its home screen."""
    page = PageContext.take(request, campaign_id, party_id, at_table=False)
    icons = [
        {"src": static(f"images/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    start = f"{reverse('campaign', args=[campaign_id])}?screen=players-map"
    described = {"name": page.seat.campaign.name, "short_name": "Hexcrawl", "start_url": start, "scope": "/"}
    look = {"display": "standalone", "theme_color": _SHEET, "background_color": _SHEET, "icons": icons}
    return JsonResponse(described | look, content_type="application/manifest+json")


def _context(page: PageContext, screen: str) -> Context:
    reading, context, at_table = page.reading, day(page), screen == "table"
    urls = table_urls(page) if at_table else _players_urls(page)
    if not at_table:  # it may be a referee who has opened the players' screen
        urls |= {name: f"{urls[name]}?as=player" for name in ("chart", "overview", "pieces", "route")}
    urls["seat"] += "?" + urlencode({"screen": screen, "party": str(page.party.pk)})
    boot = {
        "layout": page.party.map.layout,
        "labels": page.party.map.labels,
        "terrains": terrain_looks(page.seat.campaign),
        "party": context["view"],
        "seq": reading.seq,
        "seat": str(page.seat.pk),
        "asks": (true_asks if at_table else known_asks)(page.party).model_dump(mode="json"),
        "may_order": page.seat.may_order,
        "picture": bool(picture_of(page.party.map) if at_table else players_picture_of(page.party.map)),
        "urls": urls,
    }
    if at_table:
        boot["parties"] = whereabouts(page.seat.campaign)
    else:
        boot["chart"] = blocks_around(page.party, reading.view.hex)
    return context | {
        "boot": boot,
        "day_panel": template_of(page, "day"),
    }


def _campaign_urls(campaign_id: uuid.UUID) -> dict[str, str]:
    routes = {"seat": "campaign", "parties": "api-parties", "handouts": "api-handouts"}
    return {name: reverse(route, args=[campaign_id]) for name, route in routes.items()}


def _players_urls(page: PageContext) -> dict[str, str]:
    return _campaign_urls(page.party.campaign_id) | {
        "party": page.url("api-party") + "?as=player",
        "chart": page.url("api-chart"),
        "overview": page.url("api-chart-overview"),
        "pieces": page.url("api-pieces"),
        "orders": page.url("api-orders"),
        "asks": page.url("api-asks"),
        "route": page.url("api-route"),
        "forecasts": page.url("api-forecasts"),
        "reach": page.url("api-reach"),
        "socket": _socket(page.url("api-party-feed")),
        "panels": page.url("players-map"),
    }


def map_urls(map: Map) -> dict[str, str]:
    """What a referee's page needs to draw a map, and keep it current."""
    ids = [map.campaign_id, map.pk]
    return _campaign_urls(map.campaign_id) | {
        "socket": _socket(reverse("api-referees-feed", args=[map.campaign_id])) + "?presence",
        "map": reverse("api-map", args=ids),
        "picture": reverse("api-picture", args=ids),
        "hexes": reverse("api-hexes", args=ids),
        "search": f"{reverse('api-search', args=[map.campaign_id])}?map={map.pk}",
        "hex_panel": reverse("hex-panel", args=[*ids, "0000"]),
    }


def table_urls(page: PageContext) -> dict[str, str]:
    own = {
        "party": page.url("api-party"),
        "panels": page.url("table"),
        "used": reverse("api-used-hexes", args=[page.party.campaign_id, page.party.map_id]),
        "wanderers": reverse("api-wanderers", args=[page.party.campaign_id]),
        "new_wanderer": reverse("new-wanderer", args=[page.party.campaign_id]),
        "join": reverse("join-screen", args=[page.party.campaign_id, page.party.audience_id]),
    }
    return _players_urls(page) | map_urls(page.party.map) | own


def _socket(feed_path: str) -> str:
    return feed_path.replace("/api/", "/ws/", 1)


@require_safe
@never_cache
def panel(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, name: str, at_table: bool) -> HttpResponse:
    page = PageContext.take(request, campaign_id, party_id, at_table=at_table)
    if name in PANELS:
        return HttpResponse(render_panel(page.for_panels(), name))
    return page.render(f"play/forms/{name}.html", form_context(page, name))
