"""Maps over REST. All of it is for referees only."""

import uuid

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.access.api import ApiError, Error, RefereeView, parse
from campaigns.access.services import Refused
from campaigns.feeds.reading import latest_seq
from campaigns.maps import editing, schemas
from campaigns.maps.areas import BLOCK, Area
from campaigns.maps.finding import hex_for, map_for, maps_for
from campaigns.maps.hex_key import drawn_hexes, keyed_hex
from campaigns.maps.models import Feature
from campaigns.maps.search import MOST_MATCHES, search
from campaigns.maps.services import delete_map, rename_map
from rules.core.limits import CHARACTERS_IN_A_NAME

MAPS_ON_A_PAGE = 100
_BLOCK_HELP = f'A block is "bx,by": column and row, each divided by {BLOCK} and rounded down.'


class PageQuery(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)


class SearchQuery(BaseModel):
    q: str = Field("", max_length=CHARACTERS_IN_A_NAME)


class MapChange(schemas.Change):
    name: schemas.Name


def _answer(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status=status)


def _invalid(field: str, sentence: str) -> ApiError:
    return ApiError(400, "invalid", sentence, {field: [sentence]})


class Maps(RefereeView):
    @extend_schema(
        operation_id="campaigns_maps_list",
        parameters=[OpenApiParameter("page", int)],
        responses={200: schemas.MapPage, "4XX": Error},
    )
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's maps, oldest first."""
        page = parse(PageQuery, request.query_params.dict()).page
        maps = list(maps_for(self.viewer)[(page - 1) * MAPS_ON_A_PAGE : page * MAPS_ON_A_PAGE + 1])
        more = replace_query_param(request.build_absolute_uri(), "page", page + 1) if maps[MAPS_ON_A_PAGE:] else None
        return _answer(schemas.MapPage.model_validate({"results": maps[:MAPS_ON_A_PAGE], "next": more}))


class OneMap(RefereeView):
    @extend_schema(responses={200: schemas.MapOutline, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """A map's name, layout and bounds."""
        return _answer(schemas.MapOutline.model_validate(map_for(self.viewer, map_id)))

    @extend_schema(request=MapChange, responses={200: schemas.MapOutline, "4XX": Error})
    def patch(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Rename a map."""
        map = map_for(self.viewer, map_id)
        rename_map(map, parse(MapChange, request.data).name)
        return _answer(schemas.MapOutline.model_validate(map))

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Delete a map with its key. While a party stands on it, the answer is 409."""
        try:
            delete_map(map_for(self.viewer, map_id))
        except Refused as refusal:
            raise ApiError(409, "in_use", str(refusal)) from refusal
        return Response(status=204)


class Hexes(RefereeView):
    @extend_schema(
        operation_id="campaigns_maps_hexes_list",
        parameters=[OpenApiParameter("block", str, required=True, description=_BLOCK_HELP)],
        responses={200: schemas.HexBlock, "4XX": Error},
    )
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """One block of hexes, without their long texts."""
        map = map_for(self.viewer, map_id)
        area = Area.of_block(request.query_params.get("block", ""))
        if area is None:
            raise _invalid("block", f"Ask for one block, like ?block=0,0. {_BLOCK_HELP}")
        # Read first: an edit made meanwhile is then replayed, which is harmless, and never missed.
        seq = latest_seq(self.viewer.audience_id)
        return _answer(schemas.HexBlock(seq=seq, hexes=drawn_hexes(map, area)))


class Search(RefereeView):
    @extend_schema(
        description=f"The {MOST_MATCHES} best matches for a hex number, or for part of a feature's or region's name.",
        parameters=[OpenApiParameter("q", str)],
        responses={200: schemas.Matches, "4XX": Error},
    )
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        map = map_for(self.viewer, map_id)
        return _answer(schemas.Matches(results=search(map, parse(SearchQuery, request.query_params.dict()).q)))


class EditingView(RefereeView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, editing.EditRefused):
            return super().handle_exception(_invalid(exc.field, str(exc)))
        return super().handle_exception(Http404() if isinstance(exc, Feature.DoesNotExist) else exc)


class OneHex(EditingView):
    @extend_schema(responses={200: schemas.KeyedHex, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """A hex's whole key."""
        return _answer(keyed_hex(hex_for(self.viewer, map_id, label)))

    @extend_schema(request=schemas.HexChange, responses={200: schemas.KeyedHex, "4XX": Error})
    def patch(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """Change the fields sent. A party learns of the change when it next looks at the hex."""
        hex = hex_for(self.viewer, map_id, label)
        editing.change_hex(hex, parse(schemas.HexChange, request.data), self.viewer)
        return _answer(keyed_hex(hex))


class Features(EditingView):
    @extend_schema(request=schemas.NewFeature, responses={201: schemas.KeyedFeature, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """Add a feature to a hex."""
        hex = hex_for(self.viewer, map_id, label)
        feature = editing.add_feature(hex, parse(schemas.NewFeature, request.data), self.viewer)
        return _answer(schemas.KeyedFeature.model_validate(feature), 201)


class OneFeature(EditingView):
    @extend_schema(request=schemas.FeatureChange, responses={200: schemas.KeyedFeature, "4XX": Error})
    def patch(
        self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str, feature_id: uuid.UUID
    ) -> Response:
        """Change the fields sent."""
        hex = hex_for(self.viewer, map_id, label)
        feature = editing.change_feature(hex, feature_id, parse(schemas.FeatureChange, request.data), self.viewer)
        return _answer(schemas.KeyedFeature.model_validate(feature))

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(
        self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str, feature_id: uuid.UUID
    ) -> Response:
        """Take a feature off the map."""
        editing.remove_feature(hex_for(self.viewer, map_id, label), feature_id, self.viewer)
        return Response(status=204)
