"""From pasted text to lines of cells, each with what its place on the page says of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from rules.core.member_lists import divider_of, plain_dashes, plain_spacing, records
from rules.tables.html_tables import without_html
from rules.tables.markdown import WIKI_LINK, plain
from rules.tables.rolls import DASH, Lead, leading_roll

# Lists are left as lines, since their numbers are rolls, and most rolls are not Markdown's list markers.
_BLOCKS = MarkdownIt("zero").enable(["table", "heading", "fence", "blockquote"]).disable("inline")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---$", re.MULTILINE)
_QUOTE = re.compile(r"^ {0,3}(?:> ?)+(?:\[!(\w+)\][-+]?)?")
_BULLET = re.compile(rf"(?:[*+]|{DASH}) +|[\u2022\u25e6\u25aa\u25cf\u25cb\u25a0\u2023\xb7\uf0b7] *")
# A comment, a tag, Obsidian's name for a block or its dice, or a spreadsheet's totals.
_ASIDE = re.compile(r"#(?![\d ]| *[|\t,;]|$)|\^[\w-]+$|`dice: ?\[.*`$|(?i:totals?)[ :|\d.%]*$|<!--.*-->$|%%.*%%$")
_STATED_DIVIDER = re.compile(r"sep=.?")
_RUN_OF_SPACES = re.compile(r" {3,}| {2}(?![a-z])")
_DRAWN_BAR = re.compile("[\u2502\u2503\u2551]")
_RULED = re.compile(r"[-=:+_*~ \u2500-\u257f]*")
_LIST_OF_ROLLS = re.compile(r"^\d+(?:, ?\d+)+[.:)]? (?=[A-Z-])")
_TAB = 4


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]
    """Markdown, from the margin to the last that is filled."""
    indent: int = 0
    gap: bool = False
    """A blank or ruled line comes before it."""
    bullet: bool = False
    heading: bool = False
    header: bool = False
    """It heads a Markdown table."""
    aside: bool = False

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return self.cells[next((place for place, cell in enumerate(self.cells) if cell), 0) :]

    @cached_property
    def words(self) -> str:
        return " ".join(filter(None, map(plain, self.cells)))

    @cached_property
    def lead(self) -> Lead | None:
        return leading_roll(self.filled[0]) if self.filled else None

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


def _divider(text: str) -> str:
    """Commas are also those of sentences, and of rolls such as "1,2 Wolves"."""
    lines = [_LIST_OF_ROLLS.sub("1 ", line) for line in text.split("\n")]
    divider = divider_of("\n".join(lines))
    in_a_sheet = re.compile(rf'^[-\dd"]+{divider}|{divider}\S|^[^{divider}]+({divider} [^{divider}]+){{2}}$')
    return (
        divider
        if divider == "\t" or 2 * sum(bool(in_a_sheet.search(line)) for line in lines) >= sum(map(bool, lines))
        else "\t"
    )


def read_lines(text: str) -> list[Line]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), plain_spacing(without_html(text)))
    source = _unwrapped(_DRAWN_BAR.sub("|", text).split("\n"))
    headings, headers = _structure(source)
    for number in headings:
        source[number - 1] = ""
    lines, gap = [], False
    for number, cells in records(body := "\n".join(source), _divider(body)):
        line = headings.get(number) or _line(number, cells, source[number - 1])
        if line:
            lines.append(replace(line, gap=gap, header=number in headers))
        gap = not line and number - 1 not in headers
    return _with_counts_apart(lines)


def _with_counts_apart(lines: list[Line]) -> list[Line]:
    """Where a dash follows each roll, "2 - 3 ogres" is not a range."""
    rows = [line.cells[0] for line in lines if line.lead and line.lead.rest]
    for mark in (" - ", " \u2013 ", " \u2014 ", "\u2014", "\u2013"):
        if 2 * sum(bool(re.match(rf"[\d-]+{mark}(?![\d-]+\b)", row)) for row in rows) >= len(rows) > 1:
            count = re.compile(rf"^(\d+){mark}(?=\d+(?:-\d+)? (?!{DASH}))")
            return [replace(line, cells=(count.sub(r"\1: ", line.cells[0]), *line.cells[1:])) for line in lines]
    return lines


def _unwrapped(source: list[str]) -> list[str]:
    """Without the marks of fences, quotations and callouts."""
    for token in _BLOCKS.parse("\n".join(source)):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            source[start] = ""
            source[end - 1] = (
                "" if _QUOTE.sub("", source[end - 1]).strip().startswith(token.markup) else source[end - 1]
            )
        elif token.type == "blockquote_open" and not token.level:
            quoted = source[start:end]
            if not re.match(r">=?\d", quoted[0].strip()) or all(
                line.lstrip().startswith(">") for line in quoted[1:] or [""]
            ):
                source[start:end] = [_QUOTE.sub(lambda mark: "#" if mark[1] else "", line) for line in quoted]
    return source


def _structure(source: list[str]) -> tuple[dict[int, Line], set[int]]:
    """The headings, and the lines that head tables, by their numbers."""
    headings, headers = {}, set()
    tokens = _BLOCKS.parse("\n".join(source))
    for place, token in enumerate(tokens):
        number = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            headers.add(number)
        elif token.type == "heading_open" and (words := " ".join(tokens[place + 1].content.split())):
            if re.match(r"\s*#(?:\t| *\|| {2,}\S+ {2})", source[number - 1]):  # it heads a column of rolls
                continue
            headings[number] = Line(number, (words,), heading=True)
    return headings, headers


def _line(number: int, cells: list[str], source: str) -> Line | None:
    cells = [WIKI_LINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), cell) for cell in cells]
    whole = " ".join(cells).strip()
    if len(barred := escapedSplit(whole)) > 1 and (len(cells) == 1 or len(escapedSplit("".join(cells[:2]))) > 1):
        cells = barred[whole.startswith("|") :]
    elif len(cells) == 1:
        cells = _RUN_OF_SPACES.split(_BULLET.sub("- ", whole, 1) if _BULLET.match(whole) else whole)
    cells = [" ".join(cell.split()) for cell in cells]
    if _RULED.fullmatch(plain_dashes("".join(map(plain, cells)))) or _STATED_DIVIDER.fullmatch(whole):
        return None
    filled = [place for place, cell in enumerate(cells) if cell]
    first, cells = filled[0], cells[: filled[-1] + 1]
    if bullet := _BULLET.match(cells[first] + " "):
        cells[first] = cells[first][bullet.end() :]
        if not cells[first] and len(cells) - first == 2:
            del cells[first]
        elif not cells[first]:  # a dash for a blank cell
            cells[first], bullet = "-", None
    indent = _TAB * first or len(source.expandtabs(_TAB)) - len(source.expandtabs(_TAB).lstrip())
    return Line(number, tuple(cells), indent, bullet=bool(bullet), aside=bool(_ASIDE.match(whole)))


def run_on(line: Line) -> Iterator[Line]:
    """The rows of a table that is written in one line, "d6: 1-3 wolves, 4-5 boar, 6 ogre"; or else the line."""
    cell, starts, last = line.cells[0], [], None
    for number in re.finditer(r"(?:^|(?<= ))[*(\[]{0,2}\d", cell) if len(line.cells) == 1 else ():
        lead = leading_roll(cell[number.start() : number.start() + 200])
        if not (lead and lead.rest and (lead.roll.least == last + 1 if last else lead.roll.least in (1, 2))):
            continue
        before = cell[: number.start()].rstrip()
        if not lead.bare or (before.endswith((",", ";", ".")) if last else not before or before.endswith(":")):
            starts.append(number.start())
            last = lead.roll.most
    if len(starts) < 2 or line.heading:
        yield line
        return
    for start, end in zip([0, *starts], [*starts, len(cell)], strict=True):
        if part := cell[start:end].strip(" ,;/"):
            yield Line(line.number, (part,), gap=line.gap and not start)
