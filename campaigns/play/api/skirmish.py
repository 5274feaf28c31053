"""Reading the open skirmish. The board itself is the party's `skirmish`."""

import uuid

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, parse
from campaigns.play.api.parties import AS_PLAYER, PartyView, ViewQuery
from campaigns.play.world import scene_of
from rules.core.fields import Name
from rules.core.orders import Giver
from rules.core.refusal import Refusal
from rules.skirmish.reach import ReachView, reach


class ReachQuery(ViewQuery):
    creature: Name


class CreaturesReach(PartyView):
    @extend_schema(
        parameters=[AS_PLAYER, OpenApiParameter("creature", str, required=True)],
        responses={200: ReachView, "4XX": Error},
    )
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """Where a creature can go with its TS, by what you know of the board."""
        query, scene = parse(ReachQuery, request.query_params.dict()), scene_of(self.party)
        by = Giver(referee=self.viewer.is_referee and not query.viewed_as, player=str(self.viewer.pk))
        try:
            return Response(reach(scene.rules.skirmish, scene.party, query.creature, by).model_dump(mode="json"))
        except Refusal as refusal:
            raise ApiError(422, refusal.code, refusal.detail) from None
