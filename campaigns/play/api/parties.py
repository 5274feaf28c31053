"""Reading a party: how it stands, its chart, its log, its feed and its routes."""

import uuid
from typing import Any, Literal

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.access.api import ApiError, CampaignView, Error, parse
from campaigns.feeds.api import feed_response, feed_schema
from campaigns.feeds.reading import latest_seq
from campaigns.maps.areas import BLOCK, Area
from campaigns.parties.charts import read_chart
from campaigns.parties.finding import parties_for, party_for
from campaigns.parties.models import Party
from campaigns.play import schemas
from campaigns.play.showing import read_log, read_party
from campaigns.play.world import scene_of
from rules.core import secrecy, views
from rules.core.fields import Label
from rules.core.refusal import Refusal
from rules.expedition.routes import preview

AS_PLAYER = OpenApiParameter("as", str, enum=["player"], description="Referees: get exactly what the players get.")
_BLOCK_HELP = f'A block is "bx,by": column and row, each divided by {BLOCK} and rounded down.'


class PartyName(BaseModel):
    id: uuid.UUID
    name: str


class PartyPage(BaseModel):
    results: list[PartyName]
    next: str | None = Field(None, description="Always null: a campaign's parties fit on one page.")


class KnownPartyNow(schemas.KnownParty):
    seq: int = Field(description="The last message of the players' feed that this includes.")


class TruePartyNow(schemas.TrueParty):
    seq: int = Field(description="The last message of the referees' feed that this includes.")


class PartyNow(RootModel[KnownPartyNow | TruePartyNow]):
    pass


class Chart(BaseModel):
    seq: int = Field(description="Replay the players' feed after this number to keep it current.")
    hexes: dict[str, views.ChartedView]


class LogPage(BaseModel):
    results: list[schemas.KnownEntry] | list[schemas.TrueEntry] = Field(description="A week, oldest first.")
    next: str | None = Field(description="The address of the week before, while there is one.")


class ViewQuery(BaseModel):
    viewed_as: Literal["player"] | None = Field(None, alias="as")
    before: int | None = Field(None, ge=0, lt=2**31)


class RouteQuery(BaseModel):
    to: Label


class PartyView(CampaignView):
    """For a party's players and for referees. To anyone else the party does not exist."""

    party: Party

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.party = party_for(self.viewer, self.kwargs["party_id"])


class Parties(CampaignView):
    @extend_schema(operation_id="campaigns_parties_list", responses={200: PartyPage, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every party, for a referee; for anyone else, their own."""
        names = [PartyName(id=party.pk, name=party.name) for party in parties_for(self.viewer)]
        return Response(PartyPage(results=names, next=None).model_dump(mode="json"))


class OneParty(PartyView):
    @extend_schema(parameters=[AS_PLAYER], responses={200: PartyNow, "4XX": Error})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The party, as you may know it."""
        query = parse(ViewQuery, request.query_params.dict())
        reading = read_party(self.party, referee=self.viewer.is_referee and not query.viewed_as)
        return Response(reading.view.model_dump(mode="json") | {"seq": reading.seq})


class PartyChart(PartyView):
    @extend_schema(
        parameters=[OpenApiParameter("block", str, description=_BLOCK_HELP)], responses={200: Chart, "4XX": Error}
    )
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """What the party has charted, rightly or wrongly: all of it, or one block."""
        block = request.query_params.get("block")
        area = Area.of_block(block) if block is not None else None
        if block is not None and not area:
            raise ApiError(400, "invalid", _BLOCK_HELP, {"block": [_BLOCK_HELP]})
        # Read first: a change made meanwhile is then replayed, which is harmless, and never missed.
        seq = latest_seq(self.party.audience_id)
        hexes = secrecy.chart_news({}, read_chart(self.party, area), self.party.map.grid)
        return Response(Chart.model_validate({"seq": seq, "hexes": hexes}).model_dump(mode="json"))


class PartyLog(PartyView):
    @extend_schema(
        parameters=[AS_PLAYER, OpenApiParameter("before", int, description="A day's number.")],
        responses={200: LogPage, "4XX": Error},
    )
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The log as it now stands, without what was undone, from the latest week backwards."""
        query = parse(ViewQuery, request.query_params.dict())
        entries, older = read_log(
            self.party, referee=self.viewer.is_referee and not query.viewed_as, before=query.before
        )
        more = None if older is None else replace_query_param(request.build_absolute_uri(), "before", older)
        return Response(LogPage(results=entries, next=more).model_dump(mode="json"))


class PartyFeed(PartyView):
    @feed_schema
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The players' feed. A WebSocket at this path, with /ws/v1/ for /api/v1/, streams the same messages."""
        return feed_response(request, self.party.audience_id)


class PartyRoute(PartyView):
    @extend_schema(
        parameters=[OpenApiParameter("to", str, required=True)], responses={200: views.RouteView, "4XX": Error}
    )
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The way that `travel` would take, by the party's chart and from where it believes it is."""
        to, scene = parse(RouteQuery, request.query_params.dict()).to, scene_of(self.party)
        try:
            return Response(preview(scene, [scene.layout.parse(to)]).model_dump(mode="json"))
        except Refusal as refusal:
            raise ApiError(422, refusal.code, refusal.detail) from None
