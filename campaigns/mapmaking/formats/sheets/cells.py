"""Parses and writes the short cells of a hex key."""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

from campaigns.maps.drafts import Number
from rules.core.hexes import Layout, parse_label
from rules.core.limits import FEET_OF_HEIGHT
from rules.core.places import BarrierKind, Crossing, PathKind, Zone
from rules.core.prices import read_prices

Row = tuple[int, list[str]]
"""A row's line in the file, and its cells."""

_FORMULA = re.compile(
    r"'*+(?:[\t\r\n]|\s*+[-=+@\uff0d\uff1d\uff0b\uff20])|'*+\d++(?:\.-?\d*0|\.\d{3,}|(?:[-/:]\d++)++)\Z"
)
_LINK = re.compile(r"([a-z]+) (?:to|facing) (-?\d\d-?\d\d|-?\d{1,6}\.-?\d{1,6})(?: with ([a-z]+))?", re.ASCII)
_THOUSANDS = re.compile(r"^([1-9]\d?)[,.'\u2019\s](?=\d{3}(?!\d))")
_HEIGHT = re.compile(r"(\d{1,6})(?:[.,]0+)? ?(?:ft\.?|feet|')?", re.ASCII)
_FLAGS = dict.fromkeys(["yes", "y", "true", "x", "1"], True) | dict.fromkeys(["no", "n", "false", "0"], False)
_ZONES: dict[str, Zone] = {zone: zone for zone in get_args(Zone)}
_ZONES |= {"civilised": "civilized", "borderland": "borderlands", "wild": "wilderness"}


class Link(NamedTuple):
    kind: str
    neighbour: Number
    crossing: Crossing | None


def guarded(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run as a formula or convert (100.10, 01-02)."""
    return "'" + text if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def zone(cell: str) -> Zone | None:
    return _ZONES.get(cell.lower())


def flag(cell: str) -> bool | None:
    return _FLAGS.get(cell.lower())


def layout(cell: str) -> Layout | None:
    return next((layout for layout in Layout if layout == cell.lower()), None)


def height(cell: str) -> int | None:
    match = _HEIGHT.fullmatch(_THOUSANDS.sub(r"\1", cell))
    return int(match[1]) if match and int(match[1]) <= FEET_OF_HEIGHT else None


FACTS_OF_A_FEATURE: dict[str, Callable[[str], object]] = {
    "prices": read_prices,
    "height": height,
    "water": flag,
    "shelter": flag,
}


def paths(cell: str) -> list[Link] | None:
    """From "road to 0102; stream to 0201"."""
    return _links(cell, get_args(PathKind))


def barriers(cell: str) -> list[Link] | None:
    """From "river facing 0102 with bridge; canyon facing 0201"."""
    return _links(cell, get_args(BarrierKind))


def _links(cell: str, kinds: tuple[str, ...]) -> list[Link] | None:
    links = []
    for part in cell.lower().split(";"):
        match = _LINK.fullmatch(" ".join(part.split()))
        if not match or match[1] not in kinds or match[3] not in (None, *get_args(Crossing)):
            return None
        crossing = next((crossing for crossing in get_args(Crossing) if crossing == match[3]), None)
        links.append(Link(match[1], parse_label(match[2]), crossing))
    return links
