"""The campaigns that a user or a token belongs to."""

import uuid

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns.access.api import CampaignView, Error, parse
from campaigns.access.models import Membership, Role
from campaigns.access.policy import HasSessionOrToken
from campaigns.access.viewers import holder_of, seats_of

PAGE = 100


class Campaign(BaseModel):
    id: uuid.UUID
    name: str
    ruleset: str
    role: Role = Field(description="What you are in it. A spectator may read, and give no orders.")


class CampaignPage(BaseModel):
    results: list[Campaign]
    next: str | None = Field(description="The address of the next page, while there is more to read.")


class CampaignQuery(BaseModel):
    after: uuid.UUID = uuid.UUID(int=0)


def _campaign_of(seat: Membership) -> Campaign:
    return Campaign(id=seat.campaign_id, name=seat.campaign.name, ruleset=seat.campaign.ruleset, role=Role(seat.role))


class CampaignList(APIView):
    permission_classes = [HasSessionOrToken]

    @extend_schema(
        operation_id="campaigns_list",
        parameters=[OpenApiParameter("after", uuid.UUID, description="The last campaign of the page before.")],
        responses={200: CampaignPage, "4XX": Error},
    )
    def get(self, request: Request) -> Response:
        """Your campaigns. A token has one."""
        after = parse(CampaignQuery, request.query_params.dict()).after
        seats = list(seats_of(holder_of(request)).filter(campaign_id__gt=after).order_by("campaign_id")[: PAGE + 1])
        page = CampaignPage(results=[_campaign_of(seat) for seat in seats[:PAGE]], next=None)
        if len(seats) > PAGE:
            page.next = replace_query_param(request.build_absolute_uri(), "after", str(page.results[-1].id))
        return Response(page.model_dump(mode="json"))


class CampaignDetail(CampaignView):
    @extend_schema(responses={200: Campaign, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """A campaign, and your role in it."""
        return Response(_campaign_of(self.viewer).model_dump(mode="json"))
