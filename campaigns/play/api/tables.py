"""Tables over REST, for referees."""

import uuid

from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.common.api import ApiError, operation, paged_list, parse, parse_change
from campaigns.play.schemas.tables import NewTable, TablePage, TableText, WholeTable
from campaigns.play.selectors.pastes import BadName
from campaigns.play.selectors.tables import KINDS, table_for, table_set_for
from campaigns.play.services import tables
from rules.core.tables import TableError


class TablesView(RefereeView):
    tag = "Tables"

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, tables.TableConflict):
            exc = ApiError(409, "linked", str(exc))
        elif isinstance(exc, TableError):
            exc = ApiError(400, "invalid", str(exc), {"name" if isinstance(exc, BadName) else "text": [str(exc)]})
        return super().handle_exception(exc)

    def show(self, kind: str, name: str, status: int = 200) -> Response:
        return answer(WholeTable.model_validate(table_for(self.seat, kind, name)), status)


class Tables(TablesView):
    @operation("list_tables", {200: TablePage})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every table, the starters included, and what each serves."""
        table_sets = [table_set_for(self.seat, kind) for kind in KINDS]
        listed = (table for table_set in table_sets for table in table_set.tables.values())
        results, more = paged_list(request, listed, lambda table: [table.kind, table.name])
        page = {
            "results": results,
            "next": more,
            "regions_without": {each.kind: each.bare_regions for each in table_sets if each.kind != "other"},
        }
        return answer(TablePage.model_validate(page))

    @operation("create_table", {201: WholeTable}, body=NewTable)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Add a table. Where the text holds several, all are added, and the answer is the first."""
        new = parse(NewTable, request.data)
        first, *_ = tables.save_tables(self.seat.campaign, new.kind, new.name, new.text, replace=new.replace)
        return self.show(first.table.kind, first.key, 201)


class OneTable(TablesView):
    @operation("get_table", {200: WholeTable})
    def get(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """A table's text, and how it is read."""
        return self.show(kind, table_name)

    @operation("replace_table", {200: WholeTable}, body=TableText, refuses=[409])
    def put(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """Replace a table's text."""
        table = table_for(self.seat, kind, table_name)
        new = parse_change(TableText, request, WholeTable)
        tables.save_tables(self.seat.campaign, table.kind, table.name, new.text, editing=True, replace=new.replace)
        return self.show(kind, table_name)

    @operation("delete_table", {204: None}, refuses=[400, 409])
    def delete(self, request: Request, campaign_id: uuid.UUID, kind: str, table_name: str) -> Response:
        """Delete one of the campaign's own tables, or put a starter back as it was."""
        table = table_for(self.seat, kind, table_name)
        tables.discard_table(self.seat.campaign, table.kind, table.name)
        return Response(status=204)
