"""The referee's table and the players' map, and the fragments that they fetch."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import page_not_found

from campaigns.access.models import Seat
from campaigns.access.selectors import seat_of
from campaigns.parties.models import Party
from campaigns.parties.selectors import first_party, own_party, parties_for
from campaigns.play.presenters.boot import screen_context
from campaigns.play.presenters.company import onward
from campaigns.play.presenters.dialogs import form_context
from campaigns.play.presenters.page import PageContext
from campaigns.play.presenters.panels import PANELS, render_panel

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
    return page.render("play/table.html", screen_context(page, "table"))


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
    return page.render(_PLAYERS_SCREENS[name], screen_context(page, name))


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


@require_safe
@never_cache
def panel(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, name: str, at_table: bool) -> HttpResponse:
    page = PageContext.take(request, campaign_id, party_id, at_table=at_table)
    if name in PANELS:
        return HttpResponse(render_panel(page.for_panels(), name))
    return page.render(f"play/forms/{name}.html", form_context(page, name))
