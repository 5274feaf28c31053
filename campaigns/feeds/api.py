"""Feeds over REST."""

import uuid

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.access.api.base import RefereeView
from campaigns.common.api import Page, operation, parse_query
from campaigns.common.api.pagination import HIGHEST_LIMIT
from campaigns.common.json_text import from_json
from campaigns.feeds.encoders import Encoder
from campaigns.feeds.messages import PlayersMessage, RefereesMessage
from campaigns.feeds.selectors import page_after

PAGE = 200


class FeedQuery(BaseModel):
    after: int = Field(0, ge=0, lt=2**63, description="The number of the last message that you have.")


class FeedPageQuery(FeedQuery):
    limit: int = Field(PAGE, ge=1, le=HIGHEST_LIMIT, description="The most results on a page.")


class FeedPage(Page[PlayersMessage]):
    pass


class RefereesFeedPage(Page[RefereesMessage]):
    pass


def feed_response(request: Request, audience_id: uuid.UUID) -> Response:
    query = parse_query(FeedPageQuery, request)
    texts, more = page_after(audience_id, query.after, query.limit, Encoder())
    next = replace_query_param(request.build_absolute_uri(), "after", query.after + len(texts))
    return Response({"results": [from_json(text) for text in texts], "next": next if more else None})


class RefereesFeed(RefereeView):
    tag = "Feeds"

    @operation("list_referees_feed", {200: RefereesFeedPage}, query=FeedPageQuery)
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The referees' feed. A WebSocket at this path, with /ws/v1/ for /api/v1/, streams the same messages."""
        return feed_response(request, self.seat.audience_id)
