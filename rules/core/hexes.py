"""Hex geometry: axial coordinates, and the four ways in which maps print them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

_LABEL = re.compile(r"(-?\d\d)(-?\d\d)|(-?\d{1,6})\.(-?\d{1,6})", re.ASCII)
_LETTERED = re.compile(r"([a-z]{1,2})[-. ]?(\d{1,3})", re.ASCII | re.IGNORECASE)
_LAST_LETTERED = 26 * 27
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}


class Hex(NamedTuple):
    q: int
    r: int

    def step(self, side: int) -> "Hex":
        """The neighbour across a side. Sides count clockwise from 0, and are the same in every layout."""
        across, down = SIDES[side % 6]
        return Hex(self.q + across, self.r + down)

    def neighbours(self) -> tuple["Hex", ...]:
        return _neighbours(self)

    def side_towards(self, other: "Hex") -> int | None:
        """The side shared with `other`, or None if it is no neighbour."""
        return _SIDE_OF.get((other.q - self.q, other.r - self.r))

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))

    def within(self, radius: int) -> Iterator["Hex"]:
        for q in range(-radius, radius + 1):
            for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
                yield Hex(self.q + q, self.r + r)

    def shifted(self, start: "Hex", end: "Hex") -> "Hex":
        """This hex, moved as far as it is from `start` to `end`."""
        return Hex(self.q + end.q - start.q, self.r + end.r - start.r)


SIDES = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""What a step across each side adds to q and r."""
_SIDE_OF = {offset: side for side, offset in enumerate(SIDES)}


@lru_cache(maxsize=4096)
def _neighbours(hex: Hex) -> tuple[Hex, ...]:
    q, r = hex
    return tuple(Hex(q + across, r + down) for across, down in SIDES)


@lru_cache(maxsize=512)
def around(centre: Hex, radius: int) -> tuple[Hex, ...]:
    """`Hex.within`, remembered, for the small circles that every step looks at."""
    return tuple(centre.within(radius))


def nearest_hex(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > max(off_r, off_s):
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)


def opposite(side: int) -> int:
    return (side + 3) % 6


def spelt_out(direction: str) -> str:
    return "-".join(_COMPASS[letter] for letter in direction)


class LabelError(ValueError):
    pass


@lru_cache(maxsize=4096)
def format_label(column: int, row: int) -> str:
    left = str(column).zfill(3 if column < 0 else 2)
    right = str(row).zfill(3 if row < 0 else 2)
    return left + right if -100 < column < 100 and -100 < row < 100 else f"{left}.{right}"


def parse_label(label: str) -> tuple[int, int]:
    """A label's column and row."""
    match = _LABEL.fullmatch(label)
    if not match:
        raise LabelError(f"{label[:40]!r} is not a hex number: write column then row, like 0203 or 100.07.")
    column, row = (int(half) for half in match.groups() if half)
    return column, row


class Layout(StrEnum):
    EVEN_Q = "even-q"
    ODD_Q = "odd-q"
    EVEN_R = "even-r"
    ODD_R = "odd-r"

    def __init__(self, name: str) -> None:
        self.flat = name.endswith("q")
        self._even = name.startswith("even")

    @property
    def directions(self) -> tuple[str, ...]:
        """Direction names in the order that a d6 counts them."""
        return ("n", "ne", "se", "s", "sw", "nw") if self.flat else ("ne", "e", "se", "sw", "w", "nw")

    def direction(self, side: int) -> str:
        # Side 0 faces north on flat tops, and north-west (the last name) on pointy ones.
        return self.directions[(side if self.flat else side - 1) % 6]

    def side(self, direction: str) -> int:
        return (self.directions.index(direction) + (0 if self.flat else 1)) % 6

    def heading(self, side: int) -> str:
        """A side's direction in words: "south-east"."""
        return spelt_out(self.direction(side))

    def hex_at(self, column: int, row: int) -> Hex:
        return Hex(column, row - self._slant(column)) if self.flat else Hex(column - self._slant(row), row)

    def offset(self, hex: Hex) -> tuple[int, int]:
        """The printed column and row."""
        return (hex.q, hex.r + self._slant(hex.q)) if self.flat else (hex.q + self._slant(hex.r), hex.r)

    def across(self, column: int, row: int, side: int) -> tuple[int, int]:
        """The printed column and row of a hex's neighbour."""
        return self.offset(self.hex_at(column, row).step(side))

    def label(self, hex: Hex) -> str:
        return _label(self, hex)

    def parse(self, label: str) -> Hex:
        return _parse(self, label)

    def _slant(self, line: int) -> int:
        return (line + self._even) // 2


class Labels(StrEnum):
    """What people call a map's hexes. Programs always say 0203."""

    DIGITS = "digits"
    LETTERS = "letters"
    DOUBLED_EVEN = "doubled-even"
    """A1, A3, B2: a row's number counts half hexes, and its sum with the column's is even."""
    DOUBLED_ODD = "doubled-odd"
    """A2, A4, B1."""

    @property
    def layout(self) -> Layout | None:
        """Doubled rows say which columns are lower."""
        return {Labels.DOUBLED_EVEN: Layout.EVEN_Q, Labels.DOUBLED_ODD: Layout.ODD_Q}.get(self)

    def of(self, column: int, row: int) -> str:
        printed = self._doubled(column, row) if self.layout else row
        if self == Labels.DIGITS or not (0 < column <= _LAST_LETTERED and 0 <= printed < 1000):
            return format_label(column, row)
        first, last = divmod(column - 1, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{printed}"

    def shown(self, label: str) -> str:
        """From 0203 to B3."""
        return self.of(*parse_label(label))

    def parse(self, text: str) -> tuple[int, int]:
        """The column and row of a hex as people call it, or as programs do."""
        if self == Labels.DIGITS or _LABEL.fullmatch(text):
            return parse_label(text)
        if (printed := parse_lettered(text)) and (number := self.halved(*printed) if self.layout else printed):
            return number
        raise LabelError(f"{text[:40]!r} is not a hex of this map: write one like {self.of(2, 3)}.")

    def halved(self, column: int, printed: int) -> tuple[int, int] | None:
        """The hex at a doubled row, or None for a row that this column skips."""
        row = (printed + 1) // 2
        return (column, row) if self._doubled(column, row) == printed else None

    def _doubled(self, column: int, row: int) -> int:
        return 2 * row - (column + (self == Labels.DOUBLED_ODD)) % 2


def parse_lettered(text: str) -> tuple[int, int] | None:
    """B3 is column 2, and AA3 column 27."""
    if not (match := _LETTERED.fullmatch(text)):
        return None
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(match[1][::-1])), int(match[2])


@lru_cache(maxsize=4096)
def _label(layout: Layout, hex: Hex) -> str:
    return format_label(*layout.offset(hex))


@lru_cache(maxsize=4096)
def _parse(layout: Layout, label: str) -> Hex:
    return layout.hex_at(*parse_label(label))
