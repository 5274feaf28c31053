"""Reads a sheet: finds its headings and the rows of its key, among whatever else it holds."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.limits import COLUMNS_IN_A_SHEET, LINES_IN_A_FILE
from campaigns.mapmaking.formats.markdown import plain
from campaigns.mapmaking.formats.sheets import cells
from campaigns.mapmaking.formats.sheets.cells import Row
from campaigns.mapmaking.formats.sheets.columns import guess_columns, heading_row, role_of
from campaigns.mapmaking.formats.sheets.key import Key
from campaigns.mapmaking.formats.sheets.mangled_numbers import refuse_dates
from campaigns.mapmaking.formats.sheets.surroundings import other_tables, with_banner
from campaigns.maps.drafts import Choices, Draft
from rules.core.hexes import Layout

ROWS_JUDGED = 2_000
_NO_ROWS = "Read as a hex key, this has headings but no rows under them. Give each hex a row, with its number."


def read(format: str, rows: Iterable[Row], choices: Choices, verbatim: bool = False, headed: bool = False) -> Draft:
    """`verbatim` is for a key that Hexcrawl exported, in which even spaces are kept. `headed` has headings first."""
    filled = _filled(rows, verbatim)
    marked = list(islice(filled, ROWS_JUDGED))
    sample = marked if verbatim else [(line, [plain(cell) for cell in row]) for line, row in marked]
    top = 0 if headed and sample else heading_row(sample)
    above, headings, body = ([], [], sample) if top is None else (sample[:top], sample[top][1], sample[top + 1 :])
    if not body:
        raise BadFile(_NO_ROWS if headings else "The sheet is empty.")
    marked = marked[len(marked) - len(body) :]
    others = set() if headed or verbatim else other_tables(headings, body)
    body = [(line, row) for line, row in body if line not in others]
    columns = guess_columns(with_banner(headings, above), body, choices.columns)
    refuse_dates(columns, body)
    draft = Draft(format, Layout.EVEN_Q, columns=columns, beneath=choices.beneath)
    key = Key(draft, choices, [row for _, row in body], verbatim)
    for line, _ in above:
        key.remarks.add("Rows above the headings, left out", f"row {line}")
    for line, row in chain(marked, filled):
        if line in others:
            key.remarks.add("Rows of another table, left out", f"row {line}")
        elif row != headings and not key.add_bare(row):
            key.add(line, row)
    return key.finish()


def key_likeness(rows: Iterable[Row]) -> int:
    """A score for choosing a sheet: 0 without hex numbers, higher with headings and with terrain."""
    sample = [(line, row[:COLUMNS_IN_A_SHEET]) for line, row in islice(rows, ROWS_JUDGED) if any(row)]
    top = heading_row(sample)
    columns = guess_columns([], sample, {}) if top is None else guess_columns(sample[top][1], sample[top + 1 :], {})
    numbers = [column for column in columns if column.role in ("hex", "column") and column.sample]
    if not numbers:
        return 0
    return 1 + 2 * (role_of(numbers[0].heading) == numbers[0].role) + any(each.role == "terrain" for each in columns)


def _filled(rows: Iterable[Row], verbatim: bool) -> Iterator[Row]:
    for line, row in rows:
        if line > LINES_IN_A_FILE:
            raise BadFile(f"The sheet has more than the limit of {LINES_IN_A_FILE:,} rows.")
        if len(row) > COLUMNS_IN_A_SHEET:
            if any(row[COLUMNS_IN_A_SHEET:]):
                raise BadFile(f"Row {line} is past the limit of {COLUMNS_IN_A_SHEET} columns.")
            row = row[:COLUMNS_IN_A_SHEET]
        if not verbatim:
            row = list(map(str.strip, row))
        if whole := "".join(row):
            yield line, list(map(cells.unguarded, row)) if "'" in whole else row
