"""Exports as downloads. The page's preview and buttons use these routes too."""

import uuid
from collections.abc import Iterable
from typing import Any

from csp.constants import NONE
from csp.decorators import csp
from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from campaigns.access.api import ApiError, CampaignView, Error, RefereeView, parse
from campaigns.exports.files import MEDIA_TYPES, export
from campaigns.exports.options import ChartOptions, MapOptions, Options
from campaigns.exports.subjects import ChartSubject, MapSubject, Subject
from campaigns.maps.finding import map_for
from campaigns.parties.finding import party_for
from rules.core.refusal import Refusal

_RESPONSES: dict[Any, Any] = {(200, media): OpenApiTypes.BINARY for media in MEDIA_TYPES.values()} | {"4XX": Error}
# A second guard, behind the escaping: an SVG opened from our origin can load and run nothing.
_inert = method_decorator(csp({"default-src": [NONE], "frame-ancestors": [NONE], "sandbox": True}))


class ErrorsInJson(DefaultContentNegotiation):
    """`format` names the file, whatever the client accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def _parameters(options: type[Options]) -> list[OpenApiParameter]:
    fields = options.model_json_schema()["properties"]
    return [
        OpenApiParameter(name, field["anyOf"][0] if "anyOf" in field else field, description=field["description"])
        for name, field in fields.items()
    ]


def _download(subject: Subject) -> HttpResponse:
    try:
        file = export(subject)
    except Refusal as refusal:
        raise ApiError(422, refusal.code, refusal.detail) from None
    headers = {"Content-Disposition": content_disposition_header(True, file.name), "Cache-Control": "private, no-cache"}
    return HttpResponse(file.data, file.media_type, headers=headers)


class MapExport(RefereeView):
    content_negotiation_class = ErrorsInJson

    @extend_schema(parameters=_parameters(MapOptions), responses=_RESPONSES)
    @_inert
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
        """The map as a file: a picture, Text Mapper text, or its key."""
        map = map_for(self.viewer, map_id)
        return _download(MapSubject(map, parse(MapOptions, request.query_params.dict())))


class ChartExport(CampaignView):
    content_negotiation_class = ErrorsInJson

    @extend_schema(parameters=_parameters(ChartOptions), responses=_RESPONSES)
    @_inert
    def get(self, request: Request, campaign_id: uuid.UUID, party_id: uuid.UUID) -> HttpResponse:
        """The party's chart as a file. It holds what the players know, and is the same for a referee."""
        party = party_for(self.viewer, party_id)
        return _download(ChartSubject(party, parse(ChartOptions, request.query_params.dict())))
