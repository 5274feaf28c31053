"""A sheet's row, with its cells known by the roles of their columns."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.markdown import has_comment, has_marks, link_label, plain
from campaigns.mapmaking.formats.remarks import Remarks
from campaigns.mapmaking.formats.sheets.columns import OF_A_FEATURE, role_of
from campaigns.maps.drafts import DraftColumn
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT
from rules.core.member_lists import plain_width

Value = TypeVar("Value")

_AS_WRITTEN = {"notes", "feature_notes", "skip"}
"""The roles whose Markdown is kept."""
_BARE_LINK = re.compile(r"[^|]*[^|\s]\|[^|\s][^|]*")
"""Obsidian's note|label, without its brackets."""


class Schema:
    """How one sheet's rows are read."""

    def __init__(self, columns: list[DraftColumn], *, row_is_called: str) -> None:
        self.row_is_called = row_is_called
        self.columns: dict[str, list[DraftColumn]] = defaultdict(list)
        for column in columns:
            self.columns[column.role].append(column)
        self.roles = {column.index: column.role for column in columns if column.role != "skip"}
        self.prefixes = {
            column.index: f"{column.heading}: "
            for column in self.columns["notes"]
            if column.heading and role_of(column.heading) in (None, *OF_A_FEATURE)
        }
        """In the notes, a cell under a heading such as Treasure keeps that heading."""

    def without_markdown(self, row: list[str]) -> tuple[list[str], list[str]]:
        """The row as players may read it. Also gives, for the notes, each cell that has lost a comment or a path."""
        if not has_unseen_words(" ".join(row)):
            return row, []
        shown = [index for index, cell in enumerate(row) if cell and self.roles.get(index, "skip") not in _AS_WRITTEN]
        asides, row = [row[index] for index in shown if has_comment(row[index])], row.copy()
        for index in shown:
            row[index] = plain(row[index])
            if self.roles[index] == "feature" and _BARE_LINK.fullmatch(row[index]):
                asides.append(row[index])
                row[index] = link_label(row[index])
        return row, asides


def has_unseen_words(text: str) -> bool:
    """Whether a reader of its Markdown may see something else than is written."""
    return has_marks(text) or "|" in text


class Record:
    def __init__(self, schema: Schema, line: int, row: list[str], remarks: Remarks) -> None:
        self._schema, self.line, self._row, self.remarks = schema, line, row, remarks
        self.cells: dict[str, list[str]] = {}
        """Those that are filled, by role."""
        for index, cell in enumerate(row):
            if cell:
                self.cells.setdefault(schema.roles.get(index, "skip"), []).append(schema.prefixes.get(index, "") + cell)

    def said(self, role: str, between: str = "\n\n") -> str:
        """All that the row says in the columns of one role."""
        return between.join(self.cells.get(role, ()))

    def under(self, role: str) -> list[tuple[str, str]]:
        """The cell in each column of one role, empty or not, with the column's heading."""
        row = self._row
        return [(row[each.index] if each.index < len(row) else "", each.heading) for each in self._schema.columns[role]]

    def unused(self) -> list[int]:
        """The indexes of the filled cells that have no role."""
        return [index for index, cell in enumerate(self._row) if cell and index not in self._schema.roles]

    def parsed(self, role: str, parse: Callable[[str], Value | None]) -> Value | None:
        if not (cell := self.said(role, ";")):
            return None
        if (value := parse(plain_width(cell).strip())) is None:
            self.remarks.add(f"Cells not understood as {role}, left out", f"row {self.line} ({cell})")
        return value

    def name(self, role: str) -> str:
        if len(name := self.said(role, " ").strip()) > CHARACTERS_IN_A_NAME:
            raise self.over_limit(f"a {role}'s name past the limit of {CHARACTERS_IN_A_NAME} characters")
        return name

    def text(self, role: str, after: str = "") -> str:
        return self.joined(after, self.said(role))

    def joined(self, earlier: str, more: str) -> str:
        text = f"{earlier}\n\n{more}" if earlier and more and earlier != more else earlier or more
        if len(text) > CHARACTERS_IN_A_TEXT:
            raise self.over_limit(f"a text past the limit of {CHARACTERS_IN_A_TEXT:,} characters")
        return text

    def over_limit(self, limit: str) -> BadFile:
        return BadFile(f"{self._schema.row_is_called} {self.line} takes {limit}.")
