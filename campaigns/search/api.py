"""Search, mentions, and the pages that a party has been given, over REST."""

import uuid
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.common.api import Page, PageQuery, operation, paged_list, parse_query
from campaigns.common.api.pagination import next_page, read_cursor
from campaigns.maps.selectors.maps import hex_for
from campaigns.maps.selectors.pages import page_for
from campaigns.play.api.parties import PartyView
from campaigns.search.results import Result
from campaigns.search.schemas import GivenPage, Hit
from campaigns.search.selectors.given import pages_given_to
from campaigns.search.selectors.key import search_campaign
from campaigns.search.selectors.known import search_known
from campaigns.search.selectors.mentions import index_the_key, mentions_of_hex, mentions_of_page
from campaigns.search.words import Query
from rules.core.limits import CHARACTERS_IN_A_NAME

MOST_HITS = 1_000


class WordsQuery(PageQuery):
    q: str = Field("", max_length=CHARACTERS_IN_A_NAME, description="Words, or their beginnings, or a hex number.")
    limit: int = Field(20, ge=1, le=500, description="The most results on a page.")


class CampaignQuery(WordsQuery):
    map: uuid.UUID | None = Field(None, description="The map whose places come before those of the others.")


class HitPage(Page[Hit]):
    pass


class GivenPagePage(Page[GivenPage]):
    pass


def _hits(request: Request, search: Callable[[Query, int], Iterable[Result]]) -> Response:
    asked, (start,) = parse_query(WordsQuery, request), read_cursor(request) or [0]
    query, end = Query(asked.q), min(start + asked.limit, MOST_HITS)
    results = list(islice(_each_once(search(query, end + 1)), start, end + 1))
    more = next_page(request, [end]) if start + len(results) > end < MOST_HITS else None
    return answer(HitPage(results=[result.hit(query) for result in results[: end - start]], next=more))


def _each_once(results: Iterable[Result]) -> Iterator[Result]:
    seen = set()
    for result in results:
        if result not in seen:
            seen.add(result)
            yield result


def _mentions(request: Request, hits: list[Hit]) -> Response:
    numbered, more = paged_list(request, enumerate(hits), lambda pair: [pair[0]])
    return answer(HitPage(results=[hit for _, hit in numbered], next=more))


class CampaignSearch(RefereeView):
    tag = "Search"

    @operation("search_campaign", {200: HitPage}, query=CampaignQuery)
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Find words in every key, page, pin and journal, whatever their case or accents. Names come first."""
        first_map = parse_query(CampaignQuery, request).map
        return _hits(request, lambda query, count: search_campaign(self.seat, query, count, first_map))


class PartySearch(PartyView):
    tag = "Search"

    @operation("search_party", {200: HitPage}, query=WordsQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Find words in what the party's players know. A referee gets what they get."""
        return _hits(request, lambda query, count: search_known(self.seat, self.party, query))


class GivenPages(PartyView):
    tag = "Pages"

    @operation("list_given_pages", {200: GivenPagePage})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """What the party has been given by `give_page`, the earliest first."""
        numbered, more = paged_list(request, enumerate(pages_given_to(self.party)), lambda pair: [pair[0]])
        return answer(GivenPagePage(results=[page for _, page in numbered], next=more))


class PageMentions(RefereeView):
    tag = "Pages"

    @operation("list_page_mentions", {200: HitPage})
    def get(self, request: Request, campaign_id: uuid.UUID, page_id: uuid.UUID) -> Response:
        """The pages, features and hexes whose notes link to a page."""
        page = page_for(self.seat, page_id)
        index_the_key(page.campaign_id)
        return _mentions(request, mentions_of_page(page))


class HexMentions(RefereeView):
    tag = "Maps"

    @operation("list_hex_mentions", {200: HitPage})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """The pages, features and hexes whose notes link to a hex, or to a feature in it."""
        hex = hex_for(self.seat, map_id, label)
        index_the_key(hex.map.campaign_id)
        return _mentions(request, mentions_of_hex(hex.map, hex.label))
