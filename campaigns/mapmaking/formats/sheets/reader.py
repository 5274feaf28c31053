"""Reads a sheet's rows into a draft. Several rows for one hex are combined."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar, cast

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.features import feature_called, feature_of_kind, match_feature
from campaigns.mapmaking.formats.limits import COLUMNS_IN_A_SHEET, LINES_IN_A_FILE, STEPS_IN_ALL_PATHS
from campaigns.mapmaking.formats.markdown import has_comment, has_marks, link_label, plain
from campaigns.mapmaking.formats.remarks import Remarks, shortened
from campaigns.mapmaking.formats.sheets import cells, secrecy
from campaigns.mapmaking.formats.sheets.cells import Row
from campaigns.mapmaking.formats.sheets.columns import (
    MAKING_A_FEATURE,
    OF_A_FEATURE,
    guess_columns,
    heading_row,
    role_of,
)
from campaigns.mapmaking.formats.sheets.grids import Grid, grid_of
from campaigns.mapmaking.formats.sheets.mangled_numbers import refuse_dates
from campaigns.mapmaking.formats.sheets.numbers import Numbering, StandardNumbering, coordinate
from campaigns.mapmaking.formats.sheets.surroundings import other_tables, with_banner
from campaigns.mapmaking.formats.terrain import Terrains
from campaigns.maps.drafts import (
    Choices,
    ColumnsUnclear,
    Draft,
    DraftBarrier,
    DraftColumn,
    DraftFeature,
    DraftHex,
    DraftPath,
    Number,
)
from rules.core.hexes import Labels, Layout
from rules.core.limits import (
    CHARACTERS_IN_A_KIND,
    CHARACTERS_IN_A_NAME,
    CHARACTERS_IN_A_TEXT,
    FEATURES_IN_A_HEX,
    HEXES_ON_A_MAP,
)
from rules.core.member_lists import plain_width
from rules.core.places import BarrierKind, Found, PathKind
from rules.core.prices import read_prices

Value = TypeVar("Value")
ROWS_JUDGED = 2_000
_NO_ROWS = "Read as a hex key, this has headings but no rows under them. Give each hex a row, with its number."
_OF_THE_LAND = {"zone", "region", "tribe", "layout"}
_FACTS: dict[str, Callable[[str], object]] = {
    "prices": read_prices,
    "height": cells.height,
    "water": cells.flag,
    "shelter": cells.flag,
}
_AS_WRITTEN = {"notes", "feature_notes", "skip"}
"""The roles whose Markdown is kept."""
_BARE_LINK = re.compile(r"[^|]*[^|\s]\|[^|\s][^|]*")
"""Obsidian's note|label, without its brackets."""
_NO_NAME = {"-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "#n/a", "na", "none", "null", "unnamed", "?"}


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
    key = _Key(Draft(format, Layout.EVEN_Q, columns=columns, beneath=choices.beneath), choices, verbatim)
    key.learn_numbering([row for _, row in body])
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


class _Key:
    def __init__(self, draft: Draft, choices: Choices, verbatim: bool) -> None:
        self._verbatim = verbatim
        self._numbering: Numbering = StandardNumbering()
        self._grid = Grid(choices.labels or draft.labels)
        self.draft, self.choices, self.terrains, self.remarks = draft, choices, Terrains(choices), Remarks()
        self._line = 0
        self._row: list[str] = []
        self._cells: dict[str, list[str]] = {}
        self._columns: dict[str, list[DraftColumn]] = defaultdict(list)
        for column in draft.columns:
            self._columns[column.role].append(column)
        self._roles = {column.index: column.role for column in draft.columns if column.role != "skip"}
        self._prefixes = {
            column.index: f"{column.heading}: "
            for column in self._columns["notes"]
            if column.heading and role_of(column.heading) in (None, *OF_A_FEATURE)
        }
        self._skipped: Counter[int] = Counter()
        self._letterings: Counter[Labels] = Counter()
        self._barriers: list[tuple[Number, cells.Link]] = []
        if not self._columns["hex"] and not (self._columns["column"] and self._columns["row"]):
            raise self._unclear()
        hex, terrain = self._columns["hex"], self._columns["terrain"]
        is_simple = len(hex) == len(terrain) == 1 and not self._columns["column"]
        self._bare_cells = (hex[0].index, terrain[0].index) if is_simple else None
        self._grounds: dict[str, tuple[str, str]] = {}
        """The terrain and its words, for each cell that has given one with nothing to remark on."""

    def learn_numbering(self, rows: list[list[str]]) -> None:
        if self._verbatim:
            return
        sample = [self._by_role(row) for row in rows]
        self._numbering = Numbering("\n\n".join(row.get("hex", ())) for row in sample)
        numbers: set[Number] = set()
        for self._cells in sample:
            numbers.update(self._numbers(Remarks())[0])
        by_pair = not self._columns["hex"]
        letters = sum(row.get("column", [""])[0].isalpha() for row in sample)
        axes = "".join(column.heading for role in ("column", "row") for column in self._columns[role]).lower()
        self._grid = grid_of(
            numbers,
            self.choices,
            lettered=2 * letters > len(sample) if by_pair else self._numbering.lettered,
            cubic=bool(self._columns["third"] or "axial" in axes) if by_pair else self._numbering.cubic,
            q_and_r=by_pair and axes == "qr",
        )

    def add_bare(self, row: list[str]) -> bool:
        """Adds a row that gives only a new hex's number and ground seen before, as most of a large key's do."""
        if not self._bare_cells or row.count("") != len(row) - 2 or len(row) <= max(self._bare_cells):
            return False
        label, ground = row[self._bare_cells[0]], self._grounds.get(row[self._bare_cells[1]])
        if not (ground and label.replace(".", "", 1).isdigit() and len(label) > 2):
            return False
        number, hexes = self._numbering.number(label), self.draft.hexes
        if not (place := number and self._grid.place(number)) or place in hexes or len(hexes) == HEXES_ON_A_MAP:
            return False
        hexes[place] = DraftHex(*ground)
        return True

    def add(self, line: int, row: list[str]) -> None:
        """Adds one row, to each hex that it names."""
        asides = []
        if not self._verbatim and (has_marks(whole := " ".join(row)) or "|" in whole):
            shown = [
                index for index, cell in enumerate(row) if cell and self._roles.get(index, "skip") not in _AS_WRITTEN
            ]
            asides, row = [row[index] for index in shown if has_comment(row[index])], row.copy()
            for index in shown:
                row[index] = plain(row[index])
                if self._roles[index] == "feature" and _BARE_LINK.fullmatch(row[index]):
                    asides.append(row[index])
                    row[index] = link_label(row[index])
        self._line, self._row, self._cells = line, row, self._by_role(row)
        numbers, words = self._numbers(self.remarks)
        if words or asides:
            self._cells["notes"] = [*filter(None, [words]), *self._cells.get("notes", ()), *asides]
        if not (places := list(filter(None, map(self._grid.place, dict.fromkeys(numbers))))):
            self.remarks.add("Rows with no hex number, left out", f"row {line} ({next(filter(None, row), '')})")
        for number in places:
            self._add_to(number)

    def _add_to(self, number: Number) -> None:
        """Most of a row's cells are empty, and are skipped."""
        roles, row = self._cells.keys(), self._row
        hex = self.draft.hexes.get(number) or self.draft.hexes.setdefault(number, DraftHex())
        if len(self.draft.hexes) > HEXES_ON_A_MAP:
            raise self._over_limit(f"the map past the limit of {HEXES_ON_A_MAP:,} hexes")
        self._add_terrain(number, hex)
        if not _OF_THE_LAND.isdisjoint(roles):
            self._add_land(hex)
        if "description" in roles or "notes" in roles:
            hex.description, hex.notes = self._text(hex.description, "description"), self._text(hex.notes, "notes")
        if not MAKING_A_FEATURE.isdisjoint(roles):
            self._add_features(number, hex)
        if "paths" in roles or "barriers" in roles:
            self._add_links(number)
        if "shown" in roles:
            self._letterings.update(labels for labels in Labels if labels.of(*number) == self._said("shown"))
        if "skip" in roles:
            self._skipped.update(index for index, cell in enumerate(row) if cell and index not in self._roles)

    def finish(self) -> Draft:
        draft = self.draft
        if not draft.hexes:
            raise self._unclear()
        draft.labels, draft.stated_layout = self._grid.labels, self._grid.layout or draft.stated_layout
        if self._letterings and not self.choices.labels:
            draft.labels = max(Labels, key=self._letterings.__getitem__)
        draft.layout = self.choices.layout or draft.stated_layout or draft.layout
        draft.hexes = dict(sorted(draft.hexes.items()))
        self._settle_links()
        for number, hex in draft.hexes.items():
            if not hex.terrain_words and number not in draft.beneath:
                self.remarks.add("Hexes with no terrain", self._grid.labels.of(*number))
        for prefix in self._prefixes.values():
            self.remarks.add("Columns added to the notes", prefix.removesuffix(": "))
        headings = {column.index: column.heading for column in draft.columns}
        for index, count in sorted(self._skipped.items()):
            self.remarks.add("Cells in unused columns, left out", headings.get(index) or f"column {index + 1}", count)
        draft.warnings = self._grid.warnings + self.remarks.sentences()
        return draft

    def _by_role(self, row: list[str]) -> dict[str, list[str]]:
        filled: dict[str, list[str]] = {}
        for index, cell in enumerate(row):
            if cell:
                filled.setdefault(self._roles.get(index, "skip"), []).append(self._prefixes.get(index, "") + cell)
        return filled

    def _said(self, role: str, between: str = "\n\n") -> str:
        """All that the row says in the columns of one role."""
        return between.join(self._cells.get(role, ()))

    def _numbers(self, remarks: Remarks) -> tuple[list[Number], str]:
        """The row's hexes as the key numbers them, and any other words in their cell."""
        label = self._said("hex")
        numbers, words = self._numbering.numbers(label) if label else ([], "")
        if not self._columns["column"]:
            if numbers and len(label) < 3 and label.isdigit() and numbers[0][0] == 0:
                remarks.add("Short hex numbers, read as column 00", label)
            return numbers, words
        column, row = (coordinate(self._said(role)) for role in ("column", "row"))
        if column is None or row is None:
            return numbers, words
        if numbers and numbers != [(column, row)]:
            remarks.add("Rows whose column and row differ from their hex number, which stands", label)
        return numbers or [(column, row)], words

    def _add_terrain(self, number: Number, hex: DraftHex) -> None:
        if words := shortened(self._said("terrain", " "), CHARACTERS_IN_A_NAME):
            if not hex.terrain_words:
                self.terrains.settle(hex, words, self.remarks)
                if hex.terrain and words not in self._grounds and not (has_marks(words) or "|" in words):
                    self._grounds[words] = hex.terrain, words
            elif words != hex.terrain_words and self.terrains.match(words) != hex.terrain:
                self.remarks.add("Second terrains for one hex, left out", f"{words} in {self._grid.labels.of(*number)}")

    def _add_land(self, hex: DraftHex) -> None:
        hex.zone = self._parsed("zone", cells.zone) or hex.zone
        hex.region = self._name("region") or hex.region
        if tribe := self._name("tribe"):
            if hex.region:
                self.draft.tribes[hex.region] = tribe
            else:
                self.remarks.add("Tribes with no region, left out", tribe)
        if layout := self._parsed("layout", cells.layout):
            if (earlier := self.draft.stated_layout) not in (None, layout):
                raise BadFile(f"Row {self._line} has the layout {layout}, and an earlier row {earlier}.")
            self.draft.stated_layout = layout

    def _add_features(self, number: Number, hex: DraftHex) -> None:
        found, kind = self._found(number, hex), self._said("feature_kind").lower()
        # A row that gives its feature's kind and how it is found is exact: nothing is guessed from the name, or merged.
        exact = bool(found and kind)
        named = [(name, heading) for name, heading in self._under("feature") if name]
        named = [(name, heading) for name, heading in named if exact or name.casefold() not in _NO_NAME]
        if not named and (kind or self._said("feature_text") or self._said("feature_notes")):
            named = [(kind.capitalize() or "Site", "")]
        for name, heading in named:
            feature = DraftFeature(name, kind) if exact else _guess_feature(name, kind, heading)
            feature.found = found or "entering"
            feature.stated = frozenset(field for field, value in (("found", found), ("kind", kind)) if value)
            if feature.found == "entering" and (
                secrecy.is_secret_heading(heading) or (not exact and secrecy.is_marked(name))
            ):
                feature.found = "never"
                self.remarks.add("Places marked as secret, found only if revealed", name)
            self._finish_feature(hex, feature)
            if not exact:
                _hide_alike([feature, *(other for other in hex.features if other.name == feature.name)])
            if exact or feature not in hex.features:
                hex.features.append(feature)
        if len(hex.features) > FEATURES_IN_A_HEX:
            raise self._over_limit(f"a hex past the limit of {FEATURES_IN_A_HEX} features")

    def _found(self, number: Number, hex: DraftHex) -> Found | None:
        """How the feature is found, or None if the row does not say. In doubt it is hidden: a leak cannot be undone."""
        ways: list[Found] = []
        for cell, heading in self._under("found"):
            # Under Visible, an empty cell beside ticked ones is a no.
            if cell or secrecy.hides(heading) is False:
                if not (way := secrecy.found(cell.strip(), heading)):
                    doubt = "Places kept hidden until you reveal them, as how they are found was not understood"
                    self.remarks.add(doubt, f"{self._grid.labels.of(*number)} ({cell})")
                    hex.notes = self._joined(hex.notes, f"{heading or 'Found'}: {cell}")
                ways.append(way or "never")
        return secrecy.most_hidden(*ways) if ways else None

    def _under(self, role: str) -> list[tuple[str, str]]:
        """The row's cell in each column of one role, with the column's heading."""
        row = self._row
        return [(row[each.index] if each.index < len(row) else "", each.heading) for each in self._columns[role]]

    def _finish_feature(self, hex: DraftHex, feature: DraftFeature) -> None:
        if len(feature.name) > CHARACTERS_IN_A_NAME:
            # A cell this long is key text, which players must not get as a name.
            self.remarks.add("Features too long for a name, kept whole in the notes", f"row {self._line}")
            hex.notes, feature.name = self._joined(hex.notes, feature.name), feature.kind.capitalize()
        if len(feature.kind) > CHARACTERS_IN_A_KIND:
            raise self._over_limit(f"a feature's kind past the limit of {CHARACTERS_IN_A_KIND} characters")
        feature.text, feature.notes = self._text("", "feature_text"), self._text("", "feature_notes")
        for role, parse in _FACTS.items():
            if (value := self._parsed(role, parse)) is not None:
                setattr(feature, role, value)
                feature.stated |= {role}

    def _add_links(self, number: Number) -> None:
        for link in self._parsed("paths", cells.paths) or ():
            self.draft.paths.append(DraftPath(cast(PathKind, link.kind), (number, link.neighbour)))
        self._barriers.extend((number, link) for link in self._parsed("barriers", cells.barriers) or ())
        if len(self.draft.paths) + len(self._barriers) > STEPS_IN_ALL_PATHS:
            raise self._over_limit(f"the paths and barriers past the limit of {STEPS_IN_ALL_PATHS:,} hexes")

    def _settle_links(self) -> None:
        """Which hexes are neighbours is known only once the layout is."""
        draft, heading = self.draft, "Paths and barriers that join no two neighbours on the map, left out"
        paths, draft.paths = draft.paths, []
        for path in paths:
            if draft.edge(*path.waypoints):
                draft.paths.append(path)
            else:
                self.remarks.add(heading, self._grid.labels.of(*path.waypoints[0]))
        for number, link in self._barriers:
            if edge := draft.edge(number, link.neighbour):
                draft.barriers.append(DraftBarrier(cast(BarrierKind, link.kind), *edge, link.crossing))
            else:
                self.remarks.add(heading, self._grid.labels.of(*number))

    def _parsed(self, role: str, parse: Callable[[str], Value | None]) -> Value | None:
        if not (cell := self._said(role, ";")):
            return None
        if (value := parse(plain_width(cell).strip())) is None:
            self.remarks.add(f"Cells not understood as {role}, left out", f"row {self._line} ({cell})")
        return value

    def _name(self, role: str) -> str:
        if len(name := self._said(role, " ").strip()) > CHARACTERS_IN_A_NAME:
            raise self._over_limit(f"a {role}'s name past the limit of {CHARACTERS_IN_A_NAME} characters")
        return name

    def _text(self, earlier: str, role: str) -> str:
        return self._joined(earlier, self._said(role))

    def _joined(self, earlier: str, more: str) -> str:
        text = f"{earlier}\n\n{more}" if earlier and more and earlier != more else earlier or more
        if len(text) > CHARACTERS_IN_A_TEXT:
            raise self._over_limit(f"a text past the limit of {CHARACTERS_IN_A_TEXT:,} characters")
        return text

    def _over_limit(self, limit: str) -> BadFile:
        return BadFile(f"{'Line' if self.draft.format in ('text', 'markdown') else 'Row'} {self._line} takes {limit}.")

    def _unclear(self) -> ColumnsUnclear:
        return ColumnsUnclear(
            "No column of the sheet holds hex numbers. Give it one headed Hex, with numbers like 0203, "
            "or two headed x and y.",
            self.draft.columns,
        )


def _hide_alike(namesakes: list[DraftFeature]) -> None:
    """A place that has several rows is hidden if any of them hides it."""
    found = secrecy.most_hidden(*(feature.found for feature in namesakes))
    for feature in namesakes:
        feature.found = found


def _guess_feature(name: str, kind: str, heading: str) -> DraftFeature:
    settled = heading.lower().startswith(("settlement", "town"))
    matched = match_feature(kind) if kind else feature_called(name)
    feature = matched or feature_of_kind(name, kind or ("settlement" if settled else "site"))
    feature.name = secrecy.unmarked(name)
    return feature
