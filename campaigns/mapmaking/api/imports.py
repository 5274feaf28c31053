"""Bringing in maps over REST. All of it is for referees only."""

import uuid

from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.common.api import ApiError, Page, invalid, operation, paged, parse, parse_query
from campaigns.common.exceptions import Refused
from campaigns.mapmaking.forms.maps import contents_of, name_of
from campaigns.mapmaking.imports.previews import preview_block, preview_overview
from campaigns.mapmaking.models import Import, Status
from campaigns.mapmaking.schemas import imports
from campaigns.mapmaking.selectors import import_for, imports_for
from campaigns.mapmaking.services import imports as services
from campaigns.maps.api import BlockQuery

_UPLOAD = imports.UploadFields.model_json_schema()
_UPLOAD.update(title="Upload", required=["file"])
_UPLOAD["properties"]["file"] = {"type": "string", "format": "binary"}


class ImportPage(Page[imports.ImportState]):
    pass


def _answer(job: Import, status: int = 200) -> Response:
    return answer(imports.ImportState.model_validate(job), status)


class ImportsView(RefereeView):
    tag = "Imports"

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, services.OutOfTurn):
            exc = ApiError(409, "out_of_turn", str(exc))
        elif isinstance(exc, Refused):
            exc = ApiError(400, "invalid", str(exc))
        return super().handle_exception(exc)


class Imports(ImportsView):
    parser_classes = [*RefereeView.parser_classes, MultiPartParser]

    @operation("list_imports", {200: ImportPage})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The imports that are not finished."""
        jobs, more = paged(request, imports_for(self.seat).exclude(status=Status.DONE), "id")
        return answer(ImportPage.model_validate({"results": jobs, "next": more}))

    @operation(
        "create_import",
        {202: imports.ImportState},
        body={"application/json": imports.NewImport, "multipart/form-data": _UPLOAD},
    )
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Send a file or a text, or generate a region, to preview it; or make a blank map. Poll until it is ready."""
        campaign = self.seat.campaign
        if file := request.FILES.get("file"):
            fields = parse(imports.UploadFields, request.POST.dict())
            choices = imports.ImportChoices(onto=fields.onto)
            return _answer(
                services.begin_import(campaign, fields.name or name_of(file), choices, contents_of(file)), 202
            )
        if request.content_type.startswith("multipart/"):
            raise invalid({"file": ["Send the map in a field called file."]})
        new = parse(imports.NewImport, request.data)
        choices = imports.ImportChoices.model_validate(new.model_dump(exclude={"name", "text"}))
        data = None if new.text is None else new.text.encode()
        return _answer(services.begin_import(campaign, new.name, choices, data), 202)


class OneImport(ImportsView):
    @operation("get_import", {200: imports.ImportState})
    def get(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Its progress and, once it is ready, its preview."""
        return _answer(import_for(self.seat, import_id))

    @operation("delete_import", {204: None})
    def delete(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Discard it, and stop any work on it. A map that it has finished stays."""
        services.discard_import(import_for(self.seat, import_id))
        return Response(status=204)


class Choices(ImportsView):
    @operation("change_import_choices", {202: imports.ImportState}, body=imports.ImportChoices)
    def post(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Read the map again, with these choices added to the earlier ones."""
        job = import_for(self.seat, import_id)
        return _answer(services.choose(job, parse(imports.ImportChoices, request.data)), 202)


class Confirm(ImportsView):
    @operation("confirm_import", {202: imports.ImportState}, body=imports.Confirmation)
    def post(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """Store what the preview shows. Read the import until it is done."""
        job = import_for(self.seat, import_id)
        return _answer(services.confirm(job, self.seat, parse(imports.Confirmation, request.data).name), 202)


class Hexes(ImportsView):
    @operation("get_import_block", {200: imports.PreviewBlock}, query=BlockQuery)
    def get(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """One block of the preview's hexes, without their texts."""
        job = import_for(self.seat, import_id)
        return Response({"hexes": preview_block(job, parse_query(BlockQuery, request).block)})


class Overview(ImportsView):
    @operation("get_import_overview", {200: imports.PreviewOverview})
    def get(self, request: Request, campaign_id: uuid.UUID, import_id: uuid.UUID) -> Response:
        """The terrain of all the preview's hexes, in one small answer."""
        return answer(preview_overview(import_for(self.seat, import_id)))
