"""Bringing in maps over REST. All of it is for referees only."""

import uuid

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, RefereeView, parse
from campaigns.access.services import Refused
from campaigns.imports import schemas, services
from campaigns.imports.discarding import discard_import
from campaigns.imports.finding import import_for, imports_for
from campaigns.imports.models import Import, Status
from campaigns.imports.outfitting import start_party
from campaigns.imports.uploads import contents_of, name_of
from campaigns.maps.areas import Area
from campaigns.maps.finding import map_for
from campaigns.play.api.parties import PartyName

_UPLOAD = schemas.UploadFields.model_json_schema()
_UPLOAD.update(title="Upload", required=["file"])
_UPLOAD["properties"]["file"] = {"type": "string", "format": "binary"}


def _answer(job: Import, status: int = 200) -> Response:
    return Response(schemas.ImportState.model_validate(job).model_dump(mode="json", by_alias=True), status)


class RefusingView(RefereeView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, services.OutOfTurn):
            exc = ApiError(409, "out_of_turn", str(exc))
        elif isinstance(exc, Refused):
            exc = ApiError(400, "refused", str(exc))
        return super().handle_exception(exc)


class Imports(RefusingView):
    parser_classes = [*RefereeView.parser_classes, MultiPartParser]  # type: ignore[list-item]

    @extend_schema(operation_id="campaigns_imports_list", responses={200: schemas.ImportPage, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The imports that are not finished."""
        page = schemas.ImportPage.model_validate({"results": imports_for(self.viewer).exclude(status=Status.DONE)})
        return Response(page.model_dump(mode="json", by_alias=True))

    @extend_schema(
        request={"application/json": schemas.NewImport, "multipart/form-data": _UPLOAD},
        responses={202: schemas.ImportState, "4XX": Error},
    )
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Upload a file or generate a region, to preview it; or make a blank map. Read the import until it is ready."""
        campaign = self.viewer.campaign
        if file := request.FILES.get("file"):
            fields = parse(schemas.UploadFields, request.POST.dict())
            choices = schemas.ImportChoices(onto=fields.onto)
            return _answer(
                services.begin_import(campaign, fields.name or name_of(file), choices, contents_of(file)), 202
            )
        if request.content_type.startswith("multipart/"):
            raise ApiError(400, "invalid", "Send the map in a field called file.", {"file": ["Field required."]})
        new = parse(schemas.NewImport, request.data)
        choices = schemas.ImportChoices.model_validate(new.model_dump(exclude={"name"}))
        return _answer(services.begin_import(campaign, new.name, choices), 202)


class OneImport(RefusingView):
    @extend_schema(responses={200: schemas.ImportState, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Its progress and, once it is ready, its preview."""
        return _answer(import_for(self.viewer, import_id))

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Discard it, and stop any work on it. A map that it has finished stays."""
        discard_import(import_for(self.viewer, import_id))
        return Response(status=204)


class Choices(RefusingView):
    @extend_schema(request=schemas.ImportChoices, responses={202: schemas.ImportState, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Read the map again, with these choices added to the earlier ones."""
        job = import_for(self.viewer, import_id)
        return _answer(services.choose(job, parse(schemas.ImportChoices, request.data)), 202)


class Confirm(RefusingView):
    @extend_schema(request=schemas.Confirmation, responses={202: schemas.ImportState, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Store what the preview shows. Read the import until it is done."""
        job = import_for(self.viewer, import_id)
        return _answer(services.confirm(job, parse(schemas.Confirmation, request.data).name), 202)


class Hexes(RefusingView):
    @extend_schema(
        parameters=[OpenApiParameter("block", str, required=True, description="As for a map's hexes.")],
        responses={200: schemas.PreviewBlock, "4XX": Error},
    )
    def get(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """One block of the preview's hexes, without their texts."""
        job, name = import_for(self.viewer, import_id), request.query_params.get("block", "")
        if Area.of_block(name) is None:
            raise ApiError(400, "invalid", "Ask for one block, like ?block=0,0.", {"block": ["Not a block's name."]})
        return Response({"hexes": job.blocks.filter(name=name).values_list("hexes", flat=True).first() or {}})


class MapParties(RefusingView):
    @extend_schema(request=schemas.NewParty, responses={201: PartyName, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Start a new party on a map."""
        party = start_party(map_for(self.viewer, map_id), parse(schemas.NewParty, request.data))
        return Response(PartyName(id=party.pk, name=party.name).model_dump(mode="json"), 201)
