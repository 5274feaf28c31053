"""The editor over REST, for referees."""

import uuid

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, parse
from campaigns.editor.schemas import EditHistory, EditResult, MapEdit, RegionPage
from campaigns.editor.services import edit_map, history_of, step_through
from campaigns.maps.api import EditingView
from campaigns.maps.finding import map_for
from campaigns.play.ordering import Conflict


class EditorView(EditingView):
    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(ApiError(409, exc.code, str(exc)) if isinstance(exc, Conflict) else exc)


class Edits(EditorView):
    @extend_schema(responses={200: EditHistory, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """What your own undo and redo would do."""
        return Response(history_of(map_for(self.viewer, map_id), self.viewer).model_dump())

    @extend_schema(request=MapEdit, responses={200: EditResult, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Make one edit, which is one step of undo."""
        map = map_for(self.viewer, map_id)
        return Response(edit_map(map, self.viewer, parse(MapEdit, request.data).root).model_dump())


class Step(EditorView):
    undo = True

    @extend_schema(request=None, responses={200: EditResult, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """Undo or redo one of your own edits. Whatever someone else has changed since stays, and is counted."""
        return Response(step_through(map_for(self.viewer, map_id), self.viewer, undo=self.undo).model_dump())


class Regions(EditorView):
    @extend_schema(responses={200: RegionPage, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, map_id: uuid.UUID) -> Response:
        """A map's regions, by name."""
        regions = map_for(self.viewer, map_id).regions.order_by("name").values("name", "tribe")
        return Response(RegionPage.model_validate({"results": list(regions)}).model_dump())
