"""Maps over REST. All of it is for referees only."""

import uuid
from typing import Annotated

from django.http import Http404
from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.common.api import (
    Page,
    PageQuery,
    operation,
    paged,
    paged_list,
    parse,
    parse_change,
    parse_query,
)
from campaigns.feeds.selectors import latest_seq
from campaigns.maps import schemas
from campaigns.maps.areas import BLOCK, Area
from campaigns.maps.models import Feature
from campaigns.maps.presenters import drawn_hexes, keyed_hex, map_overview
from campaigns.maps.selectors.maps import features_of, hex_for, map_for, maps_for
from campaigns.maps.selectors.search import search
from campaigns.maps.services import key
from campaigns.maps.services.maps import delete_map, relabel_map, rename_map, rescale_map
from rules.core.hexes import Labels
from rules.core.limits import CHARACTERS_IN_A_NAME

BLOCK_HELP = f'A block is "bx,by": column and row, each divided by {BLOCK} and rounded down.'


def _block(name: str) -> Area:
    if not (area := Area.of_block(name)):
        raise ValueError(f"Ask for one block, like ?block=0,0. {BLOCK_HELP}")
    return area


Block = Annotated[
    Area, PlainValidator(_block), WithJsonSchema({"type": "string", "pattern": r"^-?[0-9]{1,6},-?[0-9]{1,6}$"})
]


class BlockQuery(BaseModel):
    block: Block = Field(description=BLOCK_HELP)


class SearchQuery(PageQuery):
    q: str = Field(
        "", max_length=CHARACTERS_IN_A_NAME, description="A hex number, or part of a feature's or region's name."
    )


class MapChange(schemas.Change):
    """Only the fields that are sent change."""

    name: schemas.Name = "Map"
    labels: Labels = Field(Labels.DIGITS, strict=False)
    miles: schemas.Miles = 6


class MapPage(Page[schemas.MapOutline]):
    pass


class MatchPage(Page[schemas.Match]):
    pass


class FeaturePage(Page[schemas.KeyedFeature]):
    pass


class MapsView(RefereeView):
    tag = "Maps"


class Maps(MapsView):
    @operation("list_maps", {200: MapPage})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's maps, oldest first."""
        maps, more = paged(request, maps_for(self.seat), "number")
        return answer(MapPage.model_validate({"results": maps, "next": more}))


class OneMap(MapsView):
    @operation("get_map", {200: schemas.MapOutline})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """A map's name, layout, scale and bounds."""
        return answer(schemas.MapOutline.model_validate(map_for(self.seat, map_id)))

    @operation("update_map", {200: schemas.MapOutline}, body=MapChange)
    def patch(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Rename a map, or change its miles to the hex or what its screens call a hex."""
        map = map_for(self.seat, map_id)
        change = parse_change(MapChange, request, schemas.MapOutline)
        if "name" in change.model_fields_set:
            rename_map(map, change.name)
        if "labels" in change.model_fields_set:
            relabel_map(map, change.labels)
        if "miles" in change.model_fields_set:
            rescale_map(map, change.miles)
        return answer(schemas.MapOutline.model_validate(map))

    @operation("delete_map", {204: None}, refuses=[409])
    def delete(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Delete a map with its key. While a party stands on it, the answer is 409."""
        delete_map(map_for(self.seat, map_id))
        return Response(status=204)


class Hexes(MapsView):
    @operation("get_hex_block", {200: schemas.HexBlock}, query=BlockQuery)
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """One block of hexes, without their long texts."""
        map = map_for(self.seat, map_id)
        area = parse_query(BlockQuery, request).block
        # Read the feed number first, so that an edit made meanwhile is replayed (harmlessly) and not missed.
        seq = latest_seq(self.seat.audience_id)
        return answer(schemas.HexBlock(seq=seq, hexes=drawn_hexes(map, area)))


class Overview(MapsView):
    @operation("get_map_overview", {200: schemas.MapOverview})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """The terrain, zone and region of every hex, in one small answer: enough to draw the map from afar."""
        map = map_for(self.seat, map_id)
        seq = latest_seq(self.seat.audience_id)  # first, as for a block
        return answer(schemas.MapOverview.model_validate({"seq": seq, **map_overview(map)}))


class Search(MapsView):
    @operation("search_map", {200: MatchPage}, query=SearchQuery)
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """The few hexes that match best, the best first."""
        matches = search(map_for(self.seat, map_id), parse_query(SearchQuery, request).q)
        ranked, more = paged_list(request, enumerate(matches), lambda pair: [pair[0]])
        return answer(MatchPage(results=[match for _, match in ranked], next=more))


class OneHex(MapsView):
    @operation("get_hex", {200: schemas.KeyedHex})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """A hex's whole key."""
        return answer(keyed_hex(hex_for(self.seat, map_id, label)))

    @operation("update_hex", {200: schemas.KeyedHex}, body=schemas.HexChange)
    def patch(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """Change the fields sent. A party learns of the change when it next looks at the hex."""
        hex = hex_for(self.seat, map_id, label)
        key.change_hex(hex, parse_change(schemas.HexChange, request, schemas.KeyedHex), self.seat)
        return answer(keyed_hex(hex))


class Features(MapsView):
    @operation("list_features", {200: FeaturePage})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """A hex's features, in the order of its key."""
        features, more = paged(request, features_of(hex_for(self.seat, map_id, label)), "position", "id")
        return answer(FeaturePage.model_validate({"results": features, "next": more}))

    @operation("create_feature", {201: schemas.KeyedFeature}, body=schemas.NewFeature)
    def post(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str) -> Response:
        """Add a feature to a hex."""
        hex = hex_for(self.seat, map_id, label)
        feature = key.add_feature(hex, parse(schemas.NewFeature, request.data), self.seat)
        return answer(schemas.KeyedFeature.model_validate(feature), 201)


class OneFeature(MapsView):
    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(Http404() if isinstance(exc, Feature.DoesNotExist) else exc)

    @operation("get_feature", {200: schemas.KeyedFeature})
    def get(
        self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str, feature_id: uuid.UUID
    ) -> Response:
        """A feature, with its texts."""
        feature = get_object_or_404(features_of(hex_for(self.seat, map_id, label)), pk=feature_id)
        return answer(schemas.KeyedFeature.model_validate(feature))

    @operation("update_feature", {200: schemas.KeyedFeature}, body=schemas.FeatureChange)
    def patch(
        self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str, feature_id: uuid.UUID
    ) -> Response:
        """Change the fields sent."""
        hex = hex_for(self.seat, map_id, label)
        change = parse_change(schemas.FeatureChange, request, schemas.KeyedFeature)
        feature = key.change_feature(hex, feature_id, change, self.seat)
        return answer(schemas.KeyedFeature.model_validate(feature))

    @operation("delete_feature", {204: None})
    def delete(
        self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID, label: str, feature_id: uuid.UUID
    ) -> Response:
        """Take a feature off the map."""
        key.remove_feature(hex_for(self.seat, map_id, label), feature_id, self.seat)
        return Response(status=204)
