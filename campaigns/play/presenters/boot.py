"""What a screen starts with: its day panel, and the `boot` data and addresses that its scripts read."""

import uuid

from django.urls import reverse
from django.utils.http import urlencode

from campaigns.maps.announcements import terrain_looks
from campaigns.maps.models import Map
from campaigns.maps.selectors.pictures import picture_of, players_picture_of
from campaigns.play.presenters.asks import known_asks, true_asks
from campaigns.play.presenters.company import whereabouts
from campaigns.play.presenters.first_view import blocks_around
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.presenters.panels import day, template_of


def screen_context(page: PageContext, screen: str) -> Context:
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
        "socket": socket_of(page.url("api-party-feed")),
        "panels": page.url("players-map"),
    }


def map_urls(map: Map) -> dict[str, str]:
    """What a referee's page needs to draw a map, and keep it current."""
    ids = [map.campaign_id, map.pk]
    return _campaign_urls(map.campaign_id) | {
        "socket": socket_of(reverse("api-referees-feed", args=[map.campaign_id])) + "?presence",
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


def socket_of(feed_path: str) -> str:
    return feed_path.replace("/api/", "/ws/", 1)
