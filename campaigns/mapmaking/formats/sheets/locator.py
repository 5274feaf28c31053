"""Finds the hexes that a row is about, from its hex number or its column and row."""

from campaigns.mapmaking.formats.remarks import Remarks
from campaigns.mapmaking.formats.sheets.grids import Grid, grid_of
from campaigns.mapmaking.formats.sheets.numbers import Numbering, coordinate
from campaigns.mapmaking.formats.sheets.records import Record, Schema
from campaigns.maps.drafts import Choices, Number
from rules.core.hexes import Labels


class Locator:
    def __init__(self, schema: Schema, choices: Choices, sample: list[list[str]] | None) -> None:
        """It learns the sheet's numbering from some of its rows. With none, the numbers are as an export has them."""
        self._columns = schema.columns
        if sample is None:
            self._numbering, self.grid = Numbering(["0101"]), Grid(choices.labels or Labels.DIGITS)
        else:
            unheard = Remarks()
            records = [Record(schema, 0, row, unheard) for row in sample]
            self._numbering = Numbering(record.said("hex") for record in records)
            self.grid = self._grid_of(records, choices)

    def _grid_of(self, records: list[Record], choices: Choices) -> Grid:
        by_pair = not self._columns["hex"]
        letters = sum(record.cells.get("column", [""])[0].isalpha() for record in records)
        axes = "".join(column.heading for role in ("column", "row") for column in self._columns[role]).lower()
        return grid_of(
            {number for record in records for number in self._numbers(record)[0]},
            choices,
            lettered=2 * letters > len(records) if by_pair else self._numbering.lettered,
            cubic=bool(self._columns["third"] or "axial" in axes) if by_pair else self._numbering.cubic,
            q_and_r=by_pair and axes == "qr",
        )

    def hexes(self, record: Record) -> tuple[list[Number], str]:
        """The row's hexes, and any other words in their cell."""
        numbers, words = self._numbers(record)
        return list(filter(None, map(self.grid.place, dict.fromkeys(numbers)))), words

    def plain_hex(self, cell: str) -> Number | None:
        """For a cell that is one number in digits, about which there is nothing to remark."""
        number = self._numbering.number(cell) if len(cell) > 2 and cell.replace(".", "", 1).isdigit() else None
        return number and self.grid.place(number)

    def label(self, number: Number) -> str:
        return self.grid.labels.of(*number)

    def _numbers(self, record: Record) -> tuple[list[Number], str]:
        """As the key numbers them."""
        label = record.said("hex")
        numbers, words = self._numbering.numbers(label) if label else ([], "")
        if not self._columns["column"]:
            if numbers and len(label) < 3 and label.isdigit() and numbers[0][0] == 0:
                record.remarks.add("Short hex numbers, read as column 00", label)
            return numbers, words
        column, row = (coordinate(record.said(role)) for role in ("column", "row"))
        if column is None or row is None:
            return numbers, words
        if numbers and numbers != [(column, row)]:
            record.remarks.add("Rows whose column and row differ from their hex number, which stands", label)
        return numbers or [(column, row)], words
