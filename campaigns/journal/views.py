"""The journal's page, and the parts of it that are fetched again as the game goes on: its days, or `only` one."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.selectors import seat_of
from campaigns.common.views import number_in
from campaigns.journal.days import DAYS_ON_A_PAGE, Day, Journal
from campaigns.journal.plot import plot_supplies
from campaigns.journal.presenters import DayInWords
from campaigns.journal.schemas import March
from campaigns.maps.announcements import terrain_looks
from campaigns.maps.selectors.pictures import picture_of, players_picture_of
from campaigns.play.presenters.boot import socket_of
from campaigns.play.presenters.page import Context, PageContext

ANY_MAP = uuid.UUID(int=0)
"""Stands in an address for the map that the script wants."""


@require_safe
@never_cache
def journal(request: HttpRequest, campaign_id: uuid.UUID, party_id: uuid.UUID, whole: bool) -> HttpResponse:
    is_referee = seat_of(request, campaign_id).is_referee
    as_player = is_referee and request.GET.get("as") == "player"
    page = PageContext.take(request, campaign_id, party_id, at_table=is_referee and not as_player)
    journal = Journal(page.party, referee=page.seat.is_referee)
    if not whole and (only := number_in(request.GET.get("only"))) is not None:
        number = min(only, page.party.last_day)  # it may just have been undone
        day = journal.read(range(number, number + 1))[0]
        return page.render("journal/day.html", {"words": DayInWords(day), "day": day, "journal": journal})
    seq, numbers = journal.open_at(_before(request))
    days = journal.read(numbers)
    query = {"as": "player"} if as_player else {}
    context = {
        "days_in_words": [DayInWords(day) for day in days],
        "plot": plot_supplies(days, with_water=page.terms.water),
        "journal": journal,
        "starting_point": _starting_point(page, days),
        "turns": _page_links(page, numbers, query),
        "as_player": as_player,
    }
    if not whole:
        return page.render("journal/days.html", context)
    return page.render("journal/journal.html", context | {"boot": _boot(page, seq)})


def _before(request: HttpRequest) -> int | None:
    """Turns `?day=` into the `before` of the page that begins with that day."""
    day = number_in(request.GET.get("day"))
    return None if day is None else max(day, 1) + DAYS_ON_A_PAGE


def _starting_point(page: PageContext, days: list[Day]) -> str:
    """JSON for the map: the party's hex, if no day has a trail."""
    if any(day.trail for day in days):
        return "null"
    map = page.party.map
    return March(map=map.pk, layout=map.grid, labels=map.naming, hexes=[page.reading.view.hex]).model_dump_json()


def _page_links(page: PageContext, numbers: range, query: dict[str, str]) -> dict[str, str]:
    def address(**day: int) -> str:
        return f"{page.url('journal')}?{urlencode([*query.items(), *day.items()])}"

    earlier = {"earlier": address(day=max(numbers.start - DAYS_ON_A_PAGE, 0))} if numbers.start else {}
    later = {"later": address(day=numbers.stop), "latest": address()} if numbers.stop <= page.party.last_day else {}
    return earlier | later


def _boot(page: PageContext, seq: int) -> Context:
    party, campaign = page.party, page.seat.campaign
    urls = {
        "days": page.url("journal-days"),
        "notes": page.url("api-notes"),
        "recaps": page.url("api-recaps"),
        "chart": page.url("api-chart-of-map", map_id=ANY_MAP),
        "pieces": page.url("api-pieces"),
    }
    feed = page.url("api-party-feed")
    if not page.seat.is_referee:  # it may be a referee who is showing the players their journal
        urls |= {name: f"{urls[name]}?as=player" for name in ("chart", "pieces")}
    if page.seat.is_referee:
        feed = reverse("api-referees-feed", args=[campaign.pk])
        urls["hexes"] = reverse("api-hexes", args=[campaign.pk, ANY_MAP])
        urls["picture"] = reverse("api-picture", args=[campaign.pk, party.map_id])
    return {
        "terrains": terrain_looks(campaign),
        "party": {"id": party.pk, "map": party.map_id},
        "picture": bool(picture_of(party.map) if page.seat.is_referee else players_picture_of(party.map)),
        "seq": seq,
        "urls": urls | {"socket": socket_of(feed)},
    }
