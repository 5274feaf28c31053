"""Builds a draft from a key's rows. Several rows for one hex are combined."""

from collections import Counter

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.remarks import Remarks, shortened
from campaigns.mapmaking.formats.sheets import cells
from campaigns.mapmaking.formats.sheets.columns import MAKING_A_FEATURE
from campaigns.mapmaking.formats.sheets.edges import Edges
from campaigns.mapmaking.formats.sheets.locator import Locator
from campaigns.mapmaking.formats.sheets.places import add_features
from campaigns.mapmaking.formats.sheets.records import Record, Schema, has_unseen_words
from campaigns.mapmaking.formats.terrain import Terrains
from campaigns.maps.drafts import Choices, ColumnsUnclear, Draft, DraftHex, Number
from rules.core.hexes import Labels
from rules.core.limits import CHARACTERS_IN_A_NAME, HEXES_ON_A_MAP

_OF_THE_LAND = {"zone", "region", "tribe", "layout"}


class Key:
    def __init__(self, draft: Draft, choices: Choices, sample: list[list[str]], verbatim: bool) -> None:
        """Takes a draft that has only its columns, and some rows by which to judge the hex numbers."""
        self._draft, self._choices, self._verbatim = draft, choices, verbatim
        self.remarks, self._terrains, self._edges = Remarks(), Terrains(choices), Edges()
        self._schema = Schema(draft.columns, row_is_called="Line" if draft.format in ("text", "markdown") else "Row")
        hex, column, row, terrain = (self._schema.columns[role] for role in ("hex", "column", "row", "terrain"))
        if not hex and not (column and row):
            raise self._unclear()
        self._locator = Locator(self._schema, choices, None if verbatim else sample)
        self._skipped: Counter[int] = Counter()
        self._letterings: Counter[Labels] = Counter()
        self._bare_cells = (hex[0].index, terrain[0].index) if len(hex) == len(terrain) == 1 and not column else None
        self._grounds: dict[str, tuple[str, str]] = {}
        """The terrain and its words, for each cell that has given one with nothing to remark on."""

    def add_bare(self, row: list[str]) -> bool:
        """Adds a row that gives only a new hex's number and ground seen before, as most of a large key's do."""
        if not self._bare_cells or row.count("") != len(row) - 2 or len(row) <= max(self._bare_cells):
            return False
        ground, hexes = self._grounds.get(row[self._bare_cells[1]]), self._draft.hexes
        if not (ground and (number := self._locator.plain_hex(row[self._bare_cells[0]]))):
            return False
        if number in hexes or len(hexes) == HEXES_ON_A_MAP:
            return False
        hexes[number] = DraftHex(*ground)
        return True

    def add(self, line: int, row: list[str]) -> None:
        """Adds one row, to each hex that it names."""
        row, asides = (row, []) if self._verbatim else self._schema.without_markdown(row)
        record = Record(self._schema, line, row, self.remarks)
        numbers, words = self._locator.hexes(record)
        if words or asides:
            record.cells["notes"] = [*filter(None, [words]), *record.cells.get("notes", ()), *asides]
        if not numbers:
            self.remarks.add("Rows with no hex number, left out", f"row {line} ({next(filter(None, row), '')})")
        for number in numbers:
            self._add_to(number, record)

    def _add_to(self, number: Number, record: Record) -> None:
        """Most of a row's cells are empty, and are skipped."""
        roles, hexes = record.cells.keys(), self._draft.hexes
        hex = hexes.get(number) or hexes.setdefault(number, DraftHex())
        if len(hexes) > HEXES_ON_A_MAP:
            raise record.over_limit(f"the map past the limit of {HEXES_ON_A_MAP:,} hexes")
        if words := shortened(record.said("terrain", " "), CHARACTERS_IN_A_NAME):
            self._add_terrain(number, hex, words)
        if not _OF_THE_LAND.isdisjoint(roles):
            self._add_land(hex, record)
        if "description" in roles or "notes" in roles:
            hex.description, hex.notes = record.text("description", hex.description), record.text("notes", hex.notes)
        if not MAKING_A_FEATURE.isdisjoint(roles):
            add_features(record, hex, self._locator.label(number))
        if "paths" in roles or "barriers" in roles:
            self._edges.add(record, number)
        if "shown" in roles:
            self._letterings.update(labels for labels in Labels if labels.of(*number) == record.said("shown"))
        if "skip" in roles:
            self._skipped.update(record.unused())

    def _add_terrain(self, number: Number, hex: DraftHex, words: str) -> None:
        if not hex.terrain_words:
            self._terrains.settle(hex, words, self.remarks)
            if hex.terrain and words not in self._grounds and not has_unseen_words(words):
                self._grounds[words] = hex.terrain, words
        elif words != hex.terrain_words and self._terrains.match(words) != hex.terrain:
            self.remarks.add("Second terrains for one hex, left out", f"{words} in {self._locator.label(number)}")

    def _add_land(self, hex: DraftHex, record: Record) -> None:
        hex.zone = record.parsed("zone", cells.zone) or hex.zone
        hex.region = record.name("region") or hex.region
        if tribe := record.name("tribe"):
            if hex.region:
                self._draft.tribes[hex.region] = tribe
            else:
                self.remarks.add("Tribes with no region, left out", tribe)
        if layout := record.parsed("layout", cells.layout):
            if (earlier := self._draft.stated_layout) not in (None, layout):
                raise BadFile(f"Row {record.line} has the layout {layout}, and an earlier row {earlier}.")
            self._draft.stated_layout = layout

    def finish(self) -> Draft:
        draft, grid, label = self._draft, self._locator.grid, self._locator.label
        if not draft.hexes:
            raise self._unclear()
        draft.labels, draft.stated_layout = grid.labels, grid.layout or draft.stated_layout
        if self._letterings and not self._choices.labels:
            draft.labels = max(Labels, key=self._letterings.__getitem__)
        draft.layout = self._choices.layout or draft.stated_layout or draft.layout
        draft.hexes = dict(sorted(draft.hexes.items()))
        for number in self._edges.draw_on(draft):
            self.remarks.add("Paths and barriers that join no two neighbours on the map, left out", label(number))
        for number, hex in draft.hexes.items():
            if not hex.terrain_words and number not in draft.beneath:
                self.remarks.add("Hexes with no terrain", label(number))
        for prefix in self._schema.prefixes.values():
            self.remarks.add("Columns added to the notes", prefix.removesuffix(": "))
        headings = {column.index: column.heading for column in draft.columns}
        for index, count in sorted(self._skipped.items()):
            self.remarks.add("Cells in unused columns, left out", headings.get(index) or f"column {index + 1}", count)
        draft.warnings = grid.warnings + self.remarks.sentences()
        return draft

    def _unclear(self) -> ColumnsUnclear:
        return ColumnsUnclear(
            "No column of the sheet holds hex numbers. Give it one headed Hex, with numbers like 0203, "
            "or two headed x and y.",
            self._draft.columns,
        )
