"""Encounter and hazard tables over REST, for referees."""

import uuid

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, RefereeView, parse
from campaigns.preparing import tables
from campaigns.preparing.schemas import NewTable, TablePage, TableText, WholeTable
from campaigns.preparing.shelf import KINDS, shelf_for, table_for
from rules.core.tables import TableError


class TablesView(RefereeView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, tables.Conflict):
            exc = ApiError(409, "linked", str(exc))
        elif isinstance(exc, TableError):
            exc = ApiError(
                400, "invalid", str(exc), {"name" if isinstance(exc, tables.BadName) else "text": [str(exc)]}
            )
        return super().handle_exception(exc)

    def answer(self, kind: str, name: str, status: int = 200) -> Response:
        return Response(WholeTable.model_validate(table_for(self.viewer, kind, name)).model_dump(mode="json"), status)


class Tables(TablesView):
    @extend_schema(operation_id="campaigns_tables_list", responses={200: TablePage, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every table, the starters included, and what each serves."""
        shelves = [shelf_for(self.viewer, kind) for kind in KINDS]
        page = {
            "results": [table for shelf in shelves for table in shelf.tables.values()],
            "regions_without": {shelf.kind: shelf.bare_regions for shelf in shelves},
        }
        return Response(TablePage.model_validate(page).model_dump(mode="json"))

    @extend_schema(request=NewTable, responses={201: WholeTable, "4XX": Error})
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Add a table."""
        new = parse(NewTable, request.data)
        return self.answer(new.kind, tables.add_table(self.viewer.campaign, new.kind, new.name, new.text), 201)


class OneTable(TablesView):
    @extend_schema(responses={200: WholeTable, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """A table's text, and how it is read."""
        return self.answer(kind, table_name)

    @extend_schema(request=TableText, responses={200: WholeTable, "4XX": Error})
    def put(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """Replace a table's text."""
        table = table_for(self.viewer, kind, table_name)
        tables.save_table(self.viewer.campaign, table.kind, table.name, parse(TableText, request.data).text)
        return self.answer(kind, table_name)

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """Delete one of the campaign's own tables, or put a starter back as it was."""
        table = table_for(self.viewer, kind, table_name)
        tables.discard_table(self.viewer.campaign, table.kind, table.name)
        return Response(status=204)
