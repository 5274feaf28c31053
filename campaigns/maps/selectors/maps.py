"""Looks up a referee's maps. Anyone else gets a 404."""

import uuid

from django.db.models import IntegerField, QuerySet, UUIDField
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.models import Seat
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.areas import Area
from campaigns.maps.models import Feature, Map, MapHex
from rules.core.hexes import LabelError

IN_A_HEX = {
    "map": Parameter("map", UUIDField),
    "column": Parameter("column", IntegerField),
    "row": Parameter("row", IntegerField),
}
_HEX = CompiledQuery(MapHex.objects.filter(**IN_A_HEX).select_related("region"))
_FEATURES = CompiledQuery(Feature.objects.filter(**IN_A_HEX))


def maps_for(seat: Seat) -> QuerySet[Map]:
    if not seat.is_referee:
        raise Http404
    return seat.campaign.maps.all()


def map_for(seat: Seat, map_id: uuid.UUID) -> Map:
    return get_object_or_404(maps_for(seat), pk=map_id)


def hex_for(seat: Seat, map_id: uuid.UUID, label: str) -> MapHex:
    map = map_for(seat, map_id)
    try:
        return hex_at(map, *map.naming.parse(label))
    except LabelError as error:
        raise Http404 from error


def hex_at(map: Map, column: int, row: int) -> MapHex:
    if not (hex := _HEX.first(map=map.pk, column=column, row=row)):
        raise Http404
    hex.map = map
    return hex


def features_of(hex: MapHex) -> QuerySet[Feature]:
    return Area.at(hex.column, hex.row).select(Feature, hex.map)


def features_at(map: Map, column: int, row: int) -> list[Feature]:
    return _FEATURES.all(map=map.pk, column=column, row=row)
