"""Reading a party: how it stands, its chart, its log, its feed, its routes and its skirmish."""

import uuid
from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import CampaignView, answer
from campaigns.access.models import Seat
from campaigns.access.selectors import referee_of
from campaigns.common.api import Page, PageQuery, operation, paged, parse_query
from campaigns.common.api.pagination import paged_list
from campaigns.feeds.api import FeedPage, FeedPageQuery, feed_response
from campaigns.feeds.selectors import latest_seq
from campaigns.maps.api import BLOCK_HELP, Block
from campaigns.maps.models import Map
from campaigns.maps.overviews import Overview, overview_of
from campaigns.parties.charts import read_chart
from campaigns.parties.models import Party
from campaigns.parties.selectors import as_known_to, parties_for, party_for
from campaigns.play.presenters.parties import known_entries, read_party, true_entries
from campaigns.play.schemas import parties as schemas
from campaigns.play.selectors.curtain import held_lines
from campaigns.play.selectors.log import entries_of
from campaigns.play.world import calendar_of, scene_of
from rules.core import schemas as core_schemas
from rules.core import secrecy
from rules.core.chart import Known
from rules.core.fields import Label, Name
from rules.core.hexes import Labels, Layout
from rules.core.orders import Giver
from rules.core.refusal import Refusal
from rules.expedition.markets import MarketView, market_view
from rules.forecast.rehearsal import preview
from rules.skirmish.reach import ReachView, reach


class PartyName(BaseModel):
    id: uuid.UUID
    name: str


class PartyPage(Page[PartyName]):
    pass


class KnownPartyNow(schemas.KnownParty):
    seq: int = Field(description="The last message of the players' feed that this includes.")


class TruePartyNow(schemas.TrueParty):
    seq: int = Field(description="The last message of the referees' feed that this includes.")


class PartyNow(RootModel[KnownPartyNow | TruePartyNow]):
    pass


class Chart(BaseModel):
    seq: int = Field(description="Replay the players' feed after this number to keep it current.")
    layout: Layout = Field(description="That of its map, which says which hexes are neighbours.")
    labels: Labels = Field(description="What people call its hexes.")
    hexes: dict[str, core_schemas.ChartedView]

    @classmethod
    def of(cls, map: Map, seq: int, hexes: object) -> "Chart":
        return cls.model_validate({"seq": seq, "layout": map.layout, "labels": map.labels, "hexes": hexes})


class ChartedGround(BaseModel):
    terrain: str | None
    known: Known


class ChartOverview(Overview[ChartedGround]):
    seq: int = Field(description="Replay the players' feed after this number to keep it current.")


class LogPage(Page[schemas.KnownEntry | schemas.TrueEntry]):
    pass


class ViewQuery(BaseModel):
    viewed_as: Literal["player"] | None = Field(
        None, alias="as", description="Referees: get exactly what the players get."
    )


class ViewedPageQuery(ViewQuery, PageQuery):
    pass


class ChartQuery(ViewQuery):
    block: Block | None = Field(None, description=BLOCK_HELP)


class RouteQuery(ViewQuery):
    to: Label = Field(description="As for `travel`.")
    true_map: bool = Field(False, description="Referees: how the party would really fare, from where it really is.")


class PartyView(CampaignView):
    """For a party's players and for referees. To anyone else the party does not exist."""

    tag = "Parties"

    party: Party

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.party = party_for(self.seat, self.kwargs["party_id"])
        if request.method == "GET" and request.query_params.get("as") == "player":
            self.party = self.party.as_released()

    def sees_as_referee(self) -> bool:
        return not parse_query(ViewQuery, self.request).viewed_as and self.seat.is_referee


class PartyList(CampaignView):
    tag = "Parties"

    @operation("list_parties", {200: PartyPage})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every party, for a referee; for anyone else, their own."""
        parties, more = paged(request, parties_for(self.seat), "number")
        names = [PartyName(id=party.pk, name=as_known_to(self.seat, party).name) for party in parties]
        return answer(PartyPage(results=names, next=more))


class OneParty(PartyView):
    @operation("get_party", {200: PartyNow}, query=ViewQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The party, as you may know it."""
        reading = read_party(self.party, referee=self.sees_as_referee())
        return Response(reading.view.model_dump(mode="json") | {"seq": reading.seq})


class PartyChart(PartyView):
    @operation("get_chart", {200: Chart}, query=ChartQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """What the party has charted, rightly or wrongly: all of it, or one block."""
        area = parse_query(ChartQuery, request).block
        # Read the feed number first, so that a change made meanwhile is replayed (harmlessly) and not missed.
        seq = latest_seq(self.party.audience_id)
        hexes = secrecy.chart_news({}, read_chart(self.party, area), self.party.map.grid)
        return answer(Chart.of(self.party.map, seq, hexes))


class PartyChartOverview(PartyView):
    @operation("get_chart_overview", {200: ChartOverview}, query=ViewQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The terrain of every charted hex and how well it is known: enough to draw the chart from afar."""
        seq, offset = latest_seq(self.party.audience_id), self.party.map.grid.offset
        # Sorted, since the order of the rows would tell what has changed behind the curtain.
        hexes = sorted((*offset(hex), each.terrain, each.known) for hex, each in read_chart(self.party).items())
        overview = overview_of(hexes, lambda terrain, known: {"terrain": terrain, "known": known})
        return answer(ChartOverview.model_validate({"seq": seq, **overview}))


class PartyLog(PartyView):
    @operation("list_log", {200: LogPage}, query=ViewedPageQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The log as it now stands, without what was undone, the latest entry first."""
        referee = self.sees_as_referee()
        rows = entries_of(self.party, referee=referee).defer("before", "played")
        entries, more = paged(request, rows, "-day", "-number")
        shown = (true_entries if referee else known_entries)(entries, calendar_of(self.party.campaign))
        return answer(LogPage(results=list(shown), next=more))


class HeldLinePage(Page[schemas.HeldLine]):
    pass


class HeldLines(PartyView):
    def find_seat(self, request: Request) -> Seat:
        return referee_of(request, self.kwargs["campaign_id"])

    @operation("list_held_lines", {200: HeldLinePage})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Referees: the lines that the curtain holds, in the order that players will get them."""
        page, more = paged_list(request, held_lines(self.party), lambda each: (each[0], each[1].line))
        return answer(HeldLinePage(results=[line for _, line in page], next=more))


class PartyMarket(PartyView):
    @operation("get_market", {200: MarketView}, refuses=[422])
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """What `buy` can get where the party stands, and at what price."""
        if not (market := market_view(scene_of(self.party))):
            raise Refusal("no_market", "There is no market here.")
        return answer(market)


class PartyFeed(PartyView):
    tag = "Feeds"

    @operation("list_party_feed", {200: FeedPage}, query=FeedPageQuery)
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The players' feed. A WebSocket at this path, with /ws/v1/ for /api/v1/, streams the same messages."""
        return feed_response(request, self.party.audience_id)


class PartyRoute(PartyView):
    tag = "Routes"

    @operation("get_route", {200: core_schemas.RouteView}, query=RouteQuery, refuses=[403, 422])
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The way that `travel` would take, by the party's chart and from where it believes it is."""
        query = parse_query(RouteQuery, request)
        if query.true_map and not self.seat.is_referee:
            raise PermissionDenied("Only a referee may see a route on the true map.")
        scene = scene_of(self.party)
        return answer(preview(scene, scene.layout.parse(query.to), true_map=query.true_map))


class ReachQuery(ViewQuery):
    creature: Name = Field(description="Its name on the board.")


class CreaturesReach(PartyView):
    tag = "Skirmishes"

    @operation("get_reach", {200: ReachView}, query=ReachQuery, refuses=[422])
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Where a creature can go with its TS, by what you know of the board."""
        query, scene = parse_query(ReachQuery, request), scene_of(self.party)
        by = Giver(referee=self.sees_as_referee(), player=str(self.seat.pk))
        return answer(reach(scene.rules.skirmish, scene.party, query.creature, by))
