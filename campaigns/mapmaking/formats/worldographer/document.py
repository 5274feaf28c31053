"""Parses a .wxx file, keeping only the few kinds of element that a map is made from."""

import codecs
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from xml.parsers import expat

from campaigns.common.exceptions import BadFile
from campaigns.common.text import UNICODE, encoding_of
from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE, LINES_IN_A_FILE, check_unpacked
from campaigns.mapmaking.formats.markup import PIECE, stream
from campaigns.mapmaking.formats.remarks import CONVERT_IT
from rules.core.limits import HEXES_ON_A_MAP

_START = re.compile(r"\s*+(?:<\?xml|<!DOCTYPE|<map[\s>])")
_DECLARATION = re.compile(r"\A[\s\ufeff]*+(?:<\?xml[^>]*+>)?")
# XML 1.1 allows control characters that the parser, which knows only 1.0, does not.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0?[0-8bcef]|x1[\da-f]|[0-8]|1[124-9]|2\d|3[01]);", re.I)
_KEPT = {
    "map": {"gridandnumbering", "terrainmap", "tiles", "features", "labels", "shapes", "notes"},
    "tiles": {"tilerow"},
    "features": {"feature"},
    "feature": {"location", "label"},
    "labels": {"label"},
    "label": {"location"},
    "shapes": {"shape"},
    "shape": {"p"},
    "notes": {"note"},
    "note": {"notetext", "location"},
}
_WITH_TEXT = {"terrainmap", "tilerow", "label", "notetext"}
_USED = re.compile(r"type|tags|title|key|c?[xy][12]?|isGMOnly|strokeColor|.*[vV]iewLevel|tiles.*|number.*|hexO.*")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def all(self, tag: str, *deeper: str) -> Iterator["Element"]:
        for child in self.children:
            if child.tag == tag:
                yield from child.all(*deeper) if deeper else [child]

    def first(self, tag: str) -> "Element | None":
        return next(self.all(tag), None)

    def whole(self, name: str) -> int:
        value = self.get(name, "0").strip()
        if not re.fullmatch(r"-?[0-9]{1,9}", value):
            raise BadFile(f"The file is damaged: {name} of <{self.tag}> is not a whole number.")
        return int(value)


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def unpacked(data: bytes) -> Iterator[str]:
    """Yields a gzip's text in chunks. Its size is checked first, so a decompression bomb is refused before parsing."""
    size = tags = 0
    for piece in _inflated(data):
        check_unpacked(size := size + len(piece))
        _check_tags(tags := tags + piece.count(b"<"))
    pieces = _inflated(data)
    head = next(pieces, b"")
    encoding = encoding_of(head, UNICODE)
    if not (encoding and recognises(head.decode(encoding, "ignore"))):
        raise BadFile(f"This file is compressed, but is no Worldographer map. Unpack it. {CONVERT_IT}")
    return codecs.iterdecode(chain([head], pieces), encoding)


def _check_tags(count: int) -> None:
    if count > LINES_IN_A_FILE:
        raise BadFile(f"The file's XML has more than the limit of {LINES_IN_A_FILE:,} tags.")


def _inflated(data: bytes) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while piece := file.read(PIECE):
                yield piece
    except (OSError, EOFError, zlib.error) as error:
        raise BadFile("The compressed file is damaged or cut short. Save or copy it again.") from error


def parse(pieces: Iterable[str]) -> tuple[Element, Counter[str]]:
    """Returns the root element, and a count of each tag that was skipped."""
    builder = _Builder()
    try:
        stream(_as_xml_1_0(pieces), builder)
    except UnicodeError as error:
        raise BadFile("The file is damaged: its text is neither UTF-16 nor UTF-8.") from error
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise BadFile(f"The file's XML is damaged or cut short at line {error.lineno}: {cause}.") from error
    return builder.root, builder.passed


def _as_xml_1_0(pieces: Iterable[str]) -> Iterator[bytes]:
    held = ""
    for index, piece in enumerate(pieces):
        text = held + (piece if index else _DECLARATION.sub("", piece))
        cut = text.find("&", -8)  # A character reference may continue in the next chunk.
        text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield _CONTROLS.sub("", text).encode()
    yield held.encode()


class _Builder:
    def __init__(self) -> None:
        self.root = Element("", {})
        self.passed: Counter[str] = Counter()
        self._open: list[Element | None] = []
        self._elements = self._characters = 0
        self._has_tiles = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        _check_tags(self._elements)
        parent = self._open[-1] if self._open else None
        if self._open and not (parent and tag in _KEPT.get(parent.tag, ())):
            self.passed[tag] += 1
            self._open.append(None)
            return
        element = Element(tag, {name: value for name, value in attributes.items() if _USED.fullmatch(name)})
        self._count(sum(map(len, element.attributes.values())))
        if tag == "tiles" and not self._has_tiles:
            self._has_tiles = True
            _check_hexes(element.whole("tilesWide") * element.whole("tilesHigh"))
        if parent:
            parent.children.append(element)
        else:
            self.root = element
        self._open.append(element)

    def text(self, text: str) -> None:
        if (element := self._open[-1]) and element.tag in _WITH_TEXT:
            self._count(len(text))
            element.pieces.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > BYTES_IN_A_FILE:
            raise BadFile(f"The map's tiles, labels and notes are past the limit of {BYTES_IN_A_FILE >> 20} MB.")


def _check_hexes(count: int) -> None:
    if count > HEXES_ON_A_MAP:
        raise BadFile(f"The map has {count:,} hexes, which is past the limit of {HEXES_ON_A_MAP:,}.")
