"""Encounter and hazard tables, read from the text that a referee pastes in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.core.dice import DiceError, parse_dice
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT, NESTING_OF_TABLES

TableKind = Literal["encounter", "hazard"]

_RANGE = re.compile(r"(\d{1,6})(?:\s?[-\u2010-\u2015]\s?(\d{1,6}))?(?:[.:)]?\s*[|\t]|[.:)]?\s|[.:)])\s*(.*)", re.ASCII)
_LINK = re.compile(r"(?:->|\u2192)\s*(.+)|\[\[(.+)\]\]")
_HEADING = re.compile(r"(\d*d(?:\d+|%)(?:[+-]\d+)?)(?:\s*[|\t].*|:)?", re.IGNORECASE)
_USUAL_SPEED = 8
_USUAL_SAVE = 14


class TableError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    appearing: str
    speed: int
    text: str


@dataclass(frozen=True, slots=True)
class Hazard:
    name: str
    save: int
    damage: str
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    table: str


@dataclass(frozen=True, slots=True)
class Row:
    least: int
    most: int
    entry: Creature | Hazard | Link


@dataclass(frozen=True, slots=True)
class Table:
    dice: str
    rows: tuple[Row, ...]

    def at(self, result: int) -> Creature | Hazard | Link:
        return next(row.entry for row in self.rows if row.least <= result <= row.most)


def table_key(name: str) -> str:
    """ "Wooded Hills" and "wooded_hills" name the same table."""
    return "_".join(name.casefold().replace("_", " ").split())


@lru_cache(maxsize=256)
def parse_table(kind: TableKind, text: str) -> Table:
    if len(text) > CHARACTERS_IN_A_TEXT:
        raise TableError(f"A table is limited to {CHARACTERS_IN_A_TEXT:,} characters.")
    lines = [
        (number, line.strip(" \t\ufeff|")) for number, line in enumerate(text.replace("\xa0", " ").splitlines(), 1)
    ]
    # Spreadsheets and Markdown leave rules and empty cells between the rows.
    lines = [(number, line) for number, line in lines if line.strip("-:| \t") and not line.startswith("#")]
    heading = _HEADING.fullmatch(lines[0][1]) if lines else None
    lines = lines[bool(heading) :]
    if not lines:
        raise TableError("The table has no entries: write one on each line.")
    numbered = any(_RANGE.fullmatch(line) for _, line in lines)
    rows = {number: _row(kind, number, line, None if numbered else n) for n, (number, line) in enumerate(lines, 1)}
    dice = heading[1] if heading else _dice_for(list(rows.values()))
    try:
        _check_cover(dice, rows)
    except DiceError as error:
        raise TableError(str(error)) from None
    return Table(parse_dice(dice).text, tuple(rows.values()))


def _row(kind: TableKind, number: int, line: str, position: int | None) -> Row:
    try:
        if position:
            return Row(position, position, _entry(kind, line))
        if not (match := _RANGE.fullmatch(line)):
            raise TableError("it needs a roll in front, like 3 or 3-5, as the other lines have.")
        least, most = (100 if roll == "00" else int(roll) for roll in (match[1], match[2] or match[1]))
        if least > most:
            raise TableError(f"the range {least}-{most} runs backwards.")
        return Row(least, most, _entry(kind, match[3]))
    except (TableError, DiceError) as error:
        raise TableError(f"Line {number}: {error}") from None


def _entry(kind: TableKind, line: str) -> Creature | Hazard | Link:
    if link := _LINK.fullmatch(line):
        return Link(table_key(link[1] or link[2]))
    name, second, third, text = [*(cell.strip() for cell in re.split(r"[|\t]", line, maxsplit=3)), "", "", ""][:4]
    if not 0 < len(name) <= CHARACTERS_IN_A_NAME or "\0" in line:
        raise TableError(f"it needs a name of up to {CHARACTERS_IN_A_NAME} plain characters, then | before the rest.")
    if kind == "encounter":
        return Creature(name, parse_dice(second or "1").text, _whole(third, "a speed in MP a day", _USUAL_SPEED), text)
    return Hazard(name, _whole(second, "a saving throw's target", _USUAL_SAVE), parse_dice(third or "0").text, text)


def _whole(cell: str, meaning: str, usual: int) -> int:
    if not cell:
        return usual
    if not (match := re.fullmatch(r"(\d{1,4})\s*(?:\+|mp)?", cell, re.IGNORECASE | re.ASCII)):
        raise TableError(f"{cell[:40]!r} should be {meaning}, as a whole number.")
    return int(match[1])


def _dice_for(rows: list[Row]) -> str:
    """Rolls of 2 to 12 mean 2d6."""
    least, most = min(row.least for row in rows), max(row.most for row in rows)
    return f"{least}d{most // least}" if least > 1 and most % least == 0 else f"d{most}"


def _check_cover(dice: str, rows: Mapping[int, Row]) -> None:
    expression = parse_dice(dice)
    wanted = expression.least
    for number, row in sorted(rows.items(), key=lambda item: item[1].least):
        if row.least < expression.least or row.most > expression.most:
            raise TableError(f"Line {number}: {dice} only gives {expression.least} to {expression.most}.")
        if row.least < wanted:
            raise TableError(f"Line {number}: a roll of {row.least} is already taken by another line.")
        if row.least > wanted:
            break
        wanted = row.most + 1
    if wanted <= expression.most:
        raise TableError(f"No line covers a roll of {wanted} on {dice}.")


def check_links(tables: Mapping[str, Table]) -> None:
    """Refuse a dead link, a loop, or tables nested too deep."""
    depths: dict[str, int] = {}

    def depth(chain: tuple[str, ...]) -> int:
        *above, name = chain
        if name not in tables:
            raise TableError(f"The table {above[-1]!r} links to {name!r}, and there is no such table.")
        if name in above:
            raise TableError(f"These tables link in a loop: {' -> '.join(chain)}.")
        if name not in depths and len(chain) <= NESTING_OF_TABLES:
            links = [row.entry.table for row in tables[name].rows if isinstance(row.entry, Link)]
            depths[name] = 1 + max((depth((*chain, link)) for link in links), default=0)
        if len(above) + depths.get(name, 1) > NESTING_OF_TABLES:
            raise TableError(f"Tables under {chain[0]!r} nest past the limit of {NESTING_OF_TABLES}.")
        return depths[name]

    for name in tables:
        depth((name,))
