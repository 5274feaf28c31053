"""Text Mapper's syntax: one statement a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.limits import LINES_IN_A_FILE
from campaigns.mapmaking.formats.remarks import Remarks, shortened
from campaigns.mapmaking.formats.text_mapper.comments import Comments
from campaigns.maps.drafts import Number
from rules.core.limits import CHARACTERS_IN_A_TEXT
from rules.core.member_lists import plain_dashes

_NUMBER = re.compile(r"(-?\d{1,6})\.(-?\d{1,6})(?:\.(\d\d))?(?!\d)|(-?\d\d)(-?\d\d)(\d\d)?(?![\d.])", re.ASCII)
HEX_LINE = re.compile(r"^[^\S\n]*+-?(?:\d\d-?\d\d|\d{1,6}\.-?\d)[-.\d]*+(?!\S)", re.MULTILINE)
_FENCE = re.compile(r"^[^\S\n]*+(?:`{3,}+|~{3,}+)[^\S\n]*+(text-mapper)?[^\S\n]*+$", re.MULTILINE)
DRAWING = re.compile(
    r"<|(?:text|glow|label|other|url|license|include)(?!\S)|\S+\s+(?:attributes|path|xml|lib)(?!\S)", re.IGNORECASE
)
_HEAD = re.compile(r"[-\u2010-\u2015\u2212]?\d[^\s\"“„#]*")
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<attribute>[\w-]++=)? ["“”„] (?P<label>[^"“”]*+) (?P<closed>["“”])?
      | (?:rotate|translate|scale)\([^()]*+\)
      | (?P<word>[^\s"“”„\#,;]++)""",
    re.VERBOSE,
)
_LABELS = re.compile(r'["“][^"“”]*+["”]')
_LAYERS = re.compile(r"(?:\s[a-z0-9()=-]++)++")
_SIZE = re.compile(r"[-+]?[\d.]+(?:%|pt|px)?")


class Statement(NamedTuple):
    line: int
    numbers: list[Number]
    """One for a hex, several for a path, none for an option."""
    words: list[str]
    labels: list[str]


def recognises(text: str) -> bool:
    return bool(HEX_LINE.search(text))


def is_marked(text: str) -> bool:
    """Whether the text says what it is: as an export does, or an Obsidian note."""
    fenced = "text-mapper" in text and any(fence[1] for fence in _FENCE.finditer(text))
    return fenced or text.startswith("# hexcrawl ")


def is_statement(line: str) -> bool:
    """Whether a line looks more like Text Mapper's than like a row of a sheet."""
    if line.startswith("# ") or DRAWING.match(line.lstrip()):
        return True
    if not (head := HEX_LINE.match(line)):
        return False
    rest = line[head.end() :].rstrip()
    if not rest.startswith("\t"):
        return not rest.lstrip().startswith((",", ";", "|"))
    words = _LABELS.sub("x", rest)
    return bool(_LAYERS.fullmatch(words)) and (" " not in words or words.count("\t") == 1)


def statements(text: str, comments: Comments, remarks: Remarks) -> Iterator[Statement]:
    for line, source in _lines(text, remarks):
        if source[0] == "#":
            comments.read(line, source)
        elif head := _HEAD.match(source):
            if len(source) > CHARACTERS_IN_A_TEXT:
                raise BadFile(f"Line {line} is longer than the limit of {CHARACTERS_IN_A_TEXT:,} characters.")
            numbers, levels = _numbers(line, plain_dashes(head[0]))
            if any(levels):
                remarks.add("Lines for levels other than 0, left out", f"line {line}")
            else:
                yield Statement(line, numbers, *_words_and_labels(line, source[head.end() :]))
        elif source[:7].lower() in ("option ", "option\t"):
            yield Statement(line, [], source[7:].partition("#")[0].lower().split(maxsplit=1)[:1], [])
        elif not DRAWING.match(source):
            remarks.add("Lines that are not Text Mapper, left out", f"line {line}")


def _lines(text: str, remarks: Remarks) -> Iterator[tuple[int, str]]:
    """The numbered lines that say something: of an Obsidian note, only those in its map block."""
    if text.count("\n") > LINES_IN_A_FILE:
        raise BadFile(f"The file has more than the limit of {LINES_IN_A_FILE:,} lines.")
    start, end = _map_block(text, remarks)
    for line, source in enumerate(text[start:end].split("\n"), text.count("\n", 0, start) + 1):
        if source := source.strip():
            yield line, source


def _map_block(text: str, remarks: Remarks) -> tuple[int, int]:
    fences = _FENCE.finditer(text)
    opening = next((fence for fence in fences if fence[1]), None)
    if opening is None:
        return 0, len(text)
    closing = next(fences, None)
    for block, _ in enumerate((fence for fence in fences if fence[1]), 2):
        remarks.add("Further maps in the note, left out", f"block {block}")
    return opening.end(), closing.start() if closing else len(text)


def _numbers(line: int, head: str) -> tuple[list[Number], list[int]]:
    """Scans rather than splits, because a dash both joins numbers and makes them negative."""
    numbers, levels, position = [], [], 0
    while match := _NUMBER.match(head, position):
        column, row, level = match.groups()[:3] if match[1] else match.groups()[3:]
        numbers.append((int(column), int(row)))
        levels.append(int(level or 0))
        if match.end() == len(head):
            return numbers, levels
        if head[match.end()] != "-":
            break
        position = match.end() + 1
    raise BadFile(
        f"Line {line} starts with {shortened(head)}, which is not a hex number or a path. "
        "Write column then row, like 0203 or 100.07, and a path like 0203-0405."
    )


def _words_and_labels(line: int, rest: str) -> tuple[list[str], list[str]]:
    words: list[str] = []
    labels: list[str] = []
    for token in _TOKEN.finditer(rest):
        if token["word"] and not _SIZE.fullmatch(token["word"]):
            words.append(token["word"].casefold())
        elif token["label"] is not None:
            if not token["closed"]:
                raise BadFile(f"Line {line} opens a quotation mark and does not close it.")
            if (label := " ".join(token["label"].split())) and token["attribute"] in (None, "name="):
                labels.append(label)
    return words, labels
