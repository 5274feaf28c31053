"""Feeds over REST."""

import uuid

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.access.api import Error, RefereeView, parse
from campaigns.feeds.reading import messages_after

PAGE = 200


class FeedQuery(BaseModel):
    after: int = Field(0, ge=0, lt=2**63)


class FeedMessage(BaseModel):
    """Its other fields depend on its type. Pass over a type that you do not know."""

    model_config = ConfigDict(extra="allow")

    seq: int = Field(description="From 1, without gaps.")
    type: str


class FeedPage(BaseModel):
    results: list[FeedMessage]
    next: str | None = Field(description="The address of the next page, while there is more to read.")


feed_schema = extend_schema(
    parameters=[OpenApiParameter("after", int, description="The number of the last message that you have.")],
    responses={200: FeedPage, "4XX": Error},
)


def feed_response(request: Request, audience_id: uuid.UUID) -> Response:
    after = parse(FeedQuery, request.query_params.dict()).after
    messages = messages_after(audience_id, after, PAGE + 1)
    more = replace_query_param(request.build_absolute_uri(), "after", after + PAGE) if len(messages) > PAGE else None
    return Response({"results": messages[:PAGE], "next": more})


class RefereesFeed(RefereeView):
    @feed_schema
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The referees' feed. A WebSocket at this path, with /ws/v1/ for /api/v1/, streams the same messages."""
        return feed_response(request, self.viewer.audience_id)
