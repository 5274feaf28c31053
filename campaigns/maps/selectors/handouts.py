"""Looks up the pictures that referees can show. Anyone else gets a 404."""

import uuid
from collections import defaultdict

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.models import Seat
from campaigns.common.compiled import CompiledQuery
from campaigns.maps.models import Feature, Handout, Map
from campaigns.maps.selectors.maps import IN_A_HEX

_OF_A_HEX = CompiledQuery(Handout.objects.filter(**IN_A_HEX))


def handouts_for(seat: Seat) -> QuerySet[Handout]:
    if not seat.is_referee:
        raise Http404
    return seat.campaign.handouts.select_related("map")


def handout_for(seat: Seat, handout_id: uuid.UUID) -> Handout:
    return get_object_or_404(handouts_for(seat), pk=handout_id)


def features_pictured(handouts: list[Handout]) -> dict[uuid.UUID, Feature]:
    """By handout. One whose feature has been deleted is on the hex alone, until that is undone."""
    on_features = {each.pk: (each.map_id, each.column, each.row, each.feature_key) for each in handouts}
    maps, keys = {each.map_id for each in handouts}, {each.feature_key for each in handouts} - {""}
    features = Feature.objects.filter(map__in=maps - {None}, key__in=keys).only("map", "column", "row", "key", "name")
    by_place = {(each.map_id, each.column, each.row, each.key): each for each in features}
    return {id: by_place[place] for id, place in on_features.items() if place in by_place}


def handouts_in(map: Map, column: int, row: int) -> dict[str, list[Handout]]:
    """By the id of the feature that they are on. The hex's own are under an empty id."""
    if not (handouts := _OF_A_HEX.all(map=map.pk, column=column, row=row)):
        return {}
    features, found = features_pictured(handouts), defaultdict(list)
    for handout in handouts:
        found[str(features[handout.pk].pk) if handout.pk in features else ""].append(handout)
    return dict(found)
