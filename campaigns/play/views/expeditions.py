"""The referee's Expeditions page: every party on one map, the town and its roster."""

import uuid
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from campaigns.access.models import Seat
from campaigns.access.selectors import referee_of
from campaigns.common.exceptions import Refused
from campaigns.common.views import form_page
from campaigns.feeds.selectors import latest_seq
from campaigns.maps.announcements import terrain_looks
from campaigns.maps.models import Map
from campaigns.maps.selectors.maps import map_for, maps_for
from campaigns.maps.selectors.pictures import picture_of
from campaigns.play.presenters.boot import map_urls, table_urls
from campaigns.play.presenters.company import whereabouts
from campaigns.play.presenters.expeditions import LISTS, town_on
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.schemas.expeditions import NewTown
from campaigns.play.services.towns import likely_site, name_at, settle
from rules.core.fields import explain
from rules.core.hexes import LabelError, format_label


@form_page
@never_cache
def expeditions(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """A POST founds the town."""
    referee, error = referee_of(request, campaign_id), ""
    map = _asked_map(request, referee)
    if not map:
        return redirect("maps", campaign_id)
    if request.method == "POST" and not (error := _create_town(request, map)):
        return redirect(f"{request.path}?map={map.pk}")
    context = _context(request, referee, map) | {"error": error}
    return render(request, "play/expeditions/expeditions.html", context, status=400 if error else 200)


@require_safe
@never_cache
def listing(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID, listed: str) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    map = map_for(referee, map_id)
    context = {"campaign": referee.campaign, "map": map, "town": town_on(map)} | LISTS[listed](referee, map)
    return render(request, f"play/expeditions/{listed}.html", context)


def _asked_map(request: HttpRequest, referee: Seat) -> Map | None:
    if "map" in request.GET:
        try:
            return map_for(referee, uuid.UUID(request.GET["map"]))
        except ValueError:
            raise Http404 from None
    parties = referee.campaign.parties
    party = parties.towns().first() or parties.active().first()
    return party.map if party else maps_for(referee).first()


def _create_town(request: HttpRequest, map: Map) -> str:
    """Founds the town. Returns an error message if it could not."""
    given = {name: text for name in ("name", "hex") if (text := request.POST.get(name, "").strip())}
    try:
        if "hex" in given:
            given["hex"] = format_label(*map.naming.parse(given["hex"]))
        settle(map, NewTown.model_validate({"map": map.pk, **given}))
    except ValidationError as error:
        return explain(error).capitalize()
    except (LabelError, Refused) as refusal:
        return str(refusal)
    return ""


def _context(request: HttpRequest, referee: Seat, map: Map) -> Context:
    campaign, town = referee.campaign, town_on(map)
    # Read the feed number first, so that a change made meanwhile is replayed (harmlessly) and not missed.
    seq = latest_seq(referee.audience_id)
    if town:
        page = PageContext(request, referee, town)
        party, urls = page.reading.view.model_dump(mode="json"), table_urls(page)
    else:
        party, urls = _site(map), map_urls(map)
    boot = {
        "layout": map.layout,
        "labels": map.labels,
        "terrains": terrain_looks(campaign),
        "party": party,
        "parties": whereabouts(campaign),
        "seq": seq,
        "picture": bool(picture_of(map)),
        "urls": urls | {f"{name}_list": reverse(f"expeditions-{name}", args=[campaign.pk, map.pk]) for name in LISTS},
    }
    return {"campaign": campaign, "seat": referee, "map": map, "maps": maps_for(referee), "party": town, "boot": boot}


def _site(map: Map) -> Context:
    """Until there is a town, the map opens on where one would be."""
    hex = format_label(map.first_column, map.first_row)
    with suppress(Refused):
        hex = likely_site(map)
    return {"id": "", "map": map.pk, "hex": hex, "name": name_at(map, hex), "steps": {}}
