"""Hex numbers as people type them, and as spreadsheets mangle them."""

import re
from collections.abc import Iterable

from campaigns.maps.drafts import Number
from rules.core.hexes import parse_lettered
from rules.core.member_lists import plain_dashes, plain_width

_LONGEST = 24
_WRAPPING = re.compile(r"^(?:[\s'\"=#(\[]|hex(?:es)?(?![a-z]))++|[\s\"\]).:]++$", re.IGNORECASE)
_DIGITS = re.compile(r"\d{1,4}|\d{6}", re.ASCII)
_STANDARD = re.compile(r"(\d{2,6})\.(\d{2,6})", re.ASCII)
_NEGATIVE = re.compile(r"(-\d\d)(-?\d\d)", re.ASCII)
_PAIR = re.compile(r"(-?\d{1,6})(?: ?[.,;:/_x] ?|\s)(-?\d{1,6})", re.ASCII)
_DASHED = re.compile(r"(\d{1,3})-(\d{1,3})", re.ASCII)
_CUBE = re.compile(r"(-?\d{1,6}) ?[,;/ ] ?(-?\d{1,6}) ?[,;/ ] ?(-?\d{1,6})", re.ASCII)
_WHOLE_LABEL = r"(?:\d{4}|\d{6}|\d{1,3}\.\d\d|[A-Za-z]{1,2}\d{1,3})(?!\w)"
_JOINT = r"\s*+(?:,?\s*+(?:and|&)|[,;/+]|(?<=\s))\s*+"
_RUN = re.compile(r"(?<=\d) ?(?:-|to|\.\.+|\u2026) ?(?=\w)")
_TITLED = re.compile(rf"(?i:hex )?({_WHOLE_LABEL})[-:.\s]++(\(?[^\W\d].*)", re.DOTALL)
_LONGEST_LIST = 400
_LONGEST_RUN = 100
_GROUPED = re.compile(r"[1-9]\d?[,.'\u2019 ]\d{3}", re.ASCII)
_DECIMAL = re.compile(r"(\d+)[.,](\d+)", re.ASCII)
_ACCOUNTING = re.compile(r"\((\d{1,6})\)|(\d{1,6})-", re.ASCII)
_WHOLE = re.compile(r"([-+]?\d{1,6})(?:[.,]0+)?", re.ASCII)


def _bare(cell: str, longest: int = _LONGEST) -> str:
    return " ".join(_WRAPPING.sub("", plain_dashes(plain_width(cell))).split()) if len(cell) <= longest else ""


def _cube(cell: str) -> Number | None:
    """The q and r of "1, -1, 0"."""
    match = _CUBE.fullmatch(cell)
    return (int(match[1]), int(match[2])) if match and not sum(map(int, match.groups())) else None


class Numbering:
    """How one column writes its hex numbers. Some cells can only be understood beside the others."""

    def __init__(self, sample: Iterable[str] = ()) -> None:
        cells = [bare for cell in sample if (bare := _bare(cell))]
        plain = [cell for cell in cells if _DIGITS.fullmatch(cell)]
        pairs = [cell for cell in cells if _PAIR.fullmatch(cell)]
        decimals = [match for cell in pairs if (match := _DECIMAL.fullmatch(cell))]
        four_digits = any(len(cell) > 3 for cell in plain)
        # 1,214 among 101 and 102 is hex 1214.
        self._grouped = bool(plain) and not four_digits and all(map(_GROUPED.fullmatch, pairs))
        # 101.0 throughout is hex 0101.
        self._floats = len(decimals) > 1 and not plain and all(int(match[2]) == 0 for match in decimals)
        self._floats &= any(len(match[1]) > 2 for match in decimals)
        # 1.1 among 1.09 and 1.11 has lost its zero, and so has 2 among 2.01.
        self.trimmed = not self._floats and any(re.fullmatch("0[1-9]", match[2]) for match in decimals)
        # 01-02 among 0101 is row -2, and alone is row 2.
        self._dash_is_minus = four_digits or any(map(_NEGATIVE.fullmatch, cells))
        # 101, 102 among 103 and 104 is two hexes, and alone is column 101.
        label = rf"(?:{_WHOLE_LABEL}|\d{{3}}(?!\w))" if plain and not self._grouped else _WHOLE_LABEL
        self._item = re.compile(rf"{label}(?:{_RUN.pattern}{label})?")
        self._list = re.compile(rf"{self._item.pattern}(?:{_JOINT}{self._item.pattern})*+")
        self.lettered = 2 * sum(bool(re.match(r"[A-Za-z]{1,2}[-. ]?\d", cell)) for cell in cells) > len(cells)
        self.cubic = 2 * sum(_cube(cell) is not None for cell in cells) > len(cells)

    def numbers(self, cell: str) -> tuple[list[Number], str]:
        """The hexes of a cell such as "0201, 0202", "0201-0204" or "0201 Old mill", and any words after them."""
        if cell.replace(".", "", 1).isdigit() and (number := self.number(cell)):
            return [number], ""
        text = _bare(cell, _LONGEST_LIST)
        if self._list.fullmatch(text) and not re.fullmatch(r"\w+(?:\.\d+)?", text):
            runs = [self._run(item) for item in self._item.findall(text)]
            # The cell stays in the notes where a run could mean more hexes than its ends.
            unsure = any(len(run) == 2 and sum(abs(a - b) for a, b in zip(*run, strict=True)) > 1 for run in runs)
            return [number for run in runs for number in run], f"Hexes {text}" if unsure else ""
        if number := self.number(cell):
            return [number], ""
        parts = [self.number(part) for part in re.split(r";|&|\band\b|\) ?,|(?<=\d), (?=\d+[,-]\d)|/(?=\d+,)", text)]
        if len(parts) > 1 and None not in parts:
            return list(filter(None, parts)), ""
        if (titled := _TITLED.fullmatch(cell)) and (number := self.number(titled[1])):
            return [number], titled[2]
        return [], ""

    def _run(self, item: str) -> list[Number]:
        """A run goes down a column or along a row. Of any other, only the ends are sure."""
        ends = [number for end in _RUN.split(item) if (number := self.number(end))]
        if len(ends) != 2:
            return ends
        columns, rows = (range(min(pair), max(pair) + 1) for pair in zip(*ends, strict=True))
        if min(len(columns), len(rows)) > 1 or len(columns) + len(rows) > _LONGEST_RUN:
            return ends
        return [(column, row) for column in columns for row in rows]

    def number(self, cell: str) -> Number | None:
        if len(cell) == 4 and cell.isascii() and cell.isdigit():
            return divmod(int(cell), 100)
        if not (self._floats or self._grouped) and (match := _STANDARD.fullmatch(cell)):
            return int(match[1]), int(match[2])
        cell = self._mended(_bare(cell))
        if _DIGITS.fullmatch(cell):
            return divmod(int(cell), 1000 if len(cell) == 6 else 100)
        if match := _NEGATIVE.fullmatch(cell) or _PAIR.fullmatch(cell):
            return int(match[1]), int(match[2])
        if match := _DASHED.fullmatch(cell):
            return int(match[1]), int(match[2]) * (-1 if self._dash_is_minus else 1)
        return _cube(cell) or parse_lettered(cell)

    def _mended(self, cell: str) -> str:
        if self._grouped and _GROUPED.fullmatch(cell):
            return cell[:-4] + cell[-3:]
        if match := _DECIMAL.fullmatch(cell):
            return match[1] if self._floats else cell + "0" * (self.trimmed and len(match[2]) == 1)
        return f"{cell}.00" if self.trimmed and cell.isdigit() and len(cell) < 3 else cell


def looks_like_hex(cell: str) -> bool:
    """Small numbers do not count, since they could be anything."""
    bare = _bare(cell)
    return not (bare.isdigit() and len(bare) < 3) and _ANY.number(bare) is not None


def coordinate(cell: str) -> int | None:
    """A column or row that has a cell of its own: a whole number, or a letter."""
    if match := _ACCOUNTING.fullmatch(cell):
        return -int(match[1] or match[2])
    bare = _bare(cell)
    if match := _WHOLE.fullmatch(bare):
        return int(match[1])
    return int(bare, 36) - 9 if len(bare) == 1 and bare.isascii() and bare.isalpha() else None


_ANY = Numbering()
