"""A map that is not stored yet: what a file reader or the demo makes, and `create_map` takes.

What belongs to the campaign, from its pages to its wanderers, is stored by mapmaking's `Attachments`.

A draft keeps printed numbers and waypoints, not geometry, so it stays right when its layout is switched.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, fields
from hashlib import sha256
from itertools import groupby, pairwise
from typing import Any

from campaigns.common.exceptions import BadFile
from rules.core.hexes import Hex, Labels, Layout, opposite
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone
from rules.core.prices import Prices

Number = tuple[int, int]
"""A hex's printed column and row."""

Edge = tuple[Number, int]
"""The border of two hexes, named once: by the hex for which it is side 0, 1 or 2."""


COLUMN_ROLES = {
    "hex": "Hex number",
    "column": "Column (x)",
    "row": "Row (y)",
    "third": "Third axis (s)",
    "terrain": "Terrain",
    "feature": "Feature's name",
    "notes": "Notes, for referees",
    "description": "Description, for players",
    "zone": "Zone",
    "region": "Region",
    "tribe": "Native tribe",
    "feature_kind": "Feature's kind",
    "feature_text": "Feature's text, for players",
    "feature_notes": "Feature's notes, for referees",
    "found": "How the feature is found",
    "height": "Feature's height",
    "water": "Feature has water",
    "shelter": "Feature gives shelter",
    "prices": "Market's prices",
    "paths": "Paths",
    "barriers": "Barriers",
    "layout": "Layout",
    "shown": "Hex as it is lettered",
    "skip": "Leave out",
}
"""What a sheet's column can be read as, and how to say so to a referee."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What the referee has settled that a file leaves open."""

    layout: Layout | None = None
    terrains: Mapping[str, str | None] = field(default_factory=dict)
    """From the file's words, as `Draft.terrain_words` gives them, to a terrain or to none."""
    columns: Mapping[int, str] = field(default_factory=dict)
    """From a column's index to one of COLUMN_ROLES. Columns not named here are guessed."""
    large_rivers: bool = False
    encoding: str | None = None
    known_terrains: Mapping[str, str] = field(default_factory=dict)
    """The campaign's terrains, from id to name, so that its own are matched too."""
    beneath: Set[Number] = frozenset()
    """In a merge, the hexes that the map has already."""
    labels: Labels | None = None
    campaign: str | None = None
    onto: str | None = None
    """With `campaign`, ids by which a file can tell that it was exported from here."""


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """Digests of a thing's values as they were exported, by which a merge tells which side has changed each."""

    id: str
    values: Mapping[str, str]
    paragraphs: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class DraftColumn:
    index: int
    heading: str
    sample: str
    role: str


class ColumnsUnclear(BadFile):
    """A sheet whose hex numbers were not found. The referee can point them out among `columns`."""

    def __init__(self, message: str, columns: Iterable[DraftColumn] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


@dataclass(slots=True)
class DraftFeature:
    name: str
    kind: str = "site"
    text: str = ""
    notes: str = ""
    found: Found = "entering"
    height: int = 0
    water: bool = False
    shelter: bool = False
    prices: Prices = field(default_factory=dict)
    stated: frozenset[str] = field(default=frozenset(), compare=False)
    """The fields that the file gives outright. The rest are guesses, with which a merge replaces nothing."""
    key: str = field(default="", compare=False)
    """Of the stored feature."""
    exported: Fingerprint | None = field(default=None, compare=False)

    def facts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FEATURE_FACTS}


FEATURE_FACTS = tuple(each.name for each in fields(DraftFeature) if each.compare)


@dataclass(slots=True)
class DraftHex:
    terrain: str | None = None
    terrain_words: str = ""
    """The file's own words for the ground, from which `terrain` was matched."""
    zone: Zone | None = None
    """None where the file does not say."""
    region: str | None = None
    description: str = ""
    notes: str = ""
    features: list[DraftFeature] = field(default_factory=list)
    exported: Fingerprint | None = field(default=None, compare=False)

    def facts(self) -> dict[str, str]:
        return {name: getattr(self, name) or "" for name in ("terrain", "zone", "region", "description", "notes")}


@dataclass(slots=True)
class DraftPage:
    name: str
    kind: str = ""
    aliases: list[str] = field(default_factory=list)
    text: str = ""
    id: str = field(default="", compare=False)
    """Of the stored page."""
    exported: Fingerprint | None = field(default=None, compare=False)

    def facts(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "aliases": self.aliases, "text": self.text}


@dataclass(frozen=True, slots=True)
class DraftPicture:
    """A picture to show the players: on a hex, on one of its features, or on a page."""

    name: str
    data: bytes
    at: Number | None
    owner: DraftFeature | DraftPage | None = None

    @property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()


@dataclass(frozen=True, slots=True)
class DraftReminder:
    text: str
    at: Number
    """It is about the first feature of this hex."""
    days: int
    """From the campaign's date when the draft is stored, or else from when a party finds the feature."""
    once_found: bool = False
    players_text: str = ""


@dataclass(frozen=True, slots=True)
class DraftWanderer:
    """It sets out when the draft is stored, and goes there and back at a hex a day."""

    name: str
    route: tuple[Number, ...]
    appearing: str
    text: str


@dataclass(frozen=True, slots=True)
class DraftPath:
    kind: PathKind
    waypoints: tuple[Number, ...]
    """They need not be neighbours, nor on the map."""


@dataclass(frozen=True, slots=True)
class DraftBarrier:
    kind: BarrierKind
    at: Number
    side: int
    crossing: Crossing | None = None
    guessed: bool = field(default=False, compare=False)
    """It was made out from a drawing, so in a merge it replaces no other."""


@dataclass(slots=True)
class Draft:
    format: str
    layout: Layout
    hexes: dict[Number, DraftHex] = field(default_factory=dict)
    paths: list[DraftPath] = field(default_factory=list)
    barriers: list[DraftBarrier] = field(default_factory=list)
    tribes: dict[str, str] = field(default_factory=dict)
    """The native tribe of each region that has one."""
    warnings: list[str] = field(default_factory=list)
    encoding: str | None = None
    """How a text file was read, where that was a guess or a choice."""
    columns: list[DraftColumn] = field(default_factory=list)
    """Of a sheet, how each column was read."""
    stated_layout: Layout | None = None
    """The file's own, if it settles one. It differs from `layout` where the referee or a merge chose another."""
    beneath: Set[Number] = frozenset()
    """In a merge, the hexes that the map has already. Paths and barriers may reach them."""
    labels: Labels = Labels.DIGITS
    miles: int = 6
    pages: list[DraftPage] = field(default_factory=list)
    pictures: list[DraftPicture] = field(default_factory=list)
    reminders: list[DraftReminder] = field(default_factory=list)
    wanderers: list[DraftWanderer] = field(default_factory=list)
    self_contained: bool = False
    """Its links mean its own places and pages, whatever else in the campaign has their names."""
    source: str = ""
    """The id of the map that it was exported from, if it says."""
    export: str = ""
    """A digest that tells that export from others of the same map."""
    revises: bool = False
    """It is being merged on to that map, so only what has a fingerprint can have changed."""

    def has(self, number: Number) -> bool:
        return number in self.hexes or number in self.beneath

    def bounds(self) -> dict[str, int]:
        xs, ys = {column for column, _ in self.hexes}, {row for _, row in self.hexes}
        return {"first_column": min(xs), "last_column": max(xs), "first_row": min(ys), "last_row": max(ys)}

    def terrain_words(self) -> list[tuple[str, str | None, int]]:
        """The file's words for the ground, with their terrain and how many hexes have them, commonest first."""
        counts = Counter((hex.terrain_words, hex.terrain) for hex in self.hexes.values() if hex.terrain_words)
        return [(words, terrain, count) for (words, terrain), count in counts.most_common()]

    def stretches(self, waypoints: tuple[Number, ...]) -> list[list[Number]]:
        """The parts of a line that lie on the map, each a run of neighbours."""
        steps = _walk(self.layout, waypoints)
        runs = (list(run) for on_map, run in groupby(steps, self.has) if on_map)
        return [run for run in runs if len(run) > 1]

    def left_bank(self, stretch: list[Number]) -> Iterator[tuple[Number, int]]:
        """The hexes and sides that make an unbroken edge along the left of a stretch."""
        headings = [self.side(*pair) or 0 for pair in pairwise(stretch)]
        for number, arriving, leaving in zip(stretch, headings[:1] + headings, headings + headings[-1:], strict=True):
            behind = opposite(arriving)
            for turn in range(1, (leaving - behind) % 6):
                yield number, (behind + turn) % 6

    def path_edges(self) -> dict[Edge, set[PathKind]]:
        """The kinds of path through each edge. Overlapping paths merge."""
        kinds: dict[Edge, set[PathKind]] = defaultdict(set)
        for path in self.paths:
            for stretch in self.stretches(path.waypoints):
                for pair in pairwise(stretch):
                    if edge := self.edge(*pair):
                        kinds[edge].add(path.kind)
        return dict(kinds)

    def barrier_edges(self) -> dict[Edge, DraftBarrier]:
        """The barrier on each edge. Of two, the later stands."""
        edges = (self.edge(barrier.at, self.across(barrier.at, barrier.side)) for barrier in self.barriers)
        return {edge: barrier for edge, barrier in zip(edges, self.barriers, strict=True) if edge}

    def across(self, number: Number, side: int) -> Number:
        return self.layout.across(*number, side)

    def side(self, one: Number, other: Number) -> int | None:
        """The side of `one` that faces `other`, if they are neighbours."""
        return self.layout.hex_at(*one).side_towards(self.layout.hex_at(*other))

    def edge(self, one: Number, other: Number) -> Edge | None:
        """The edge between two hexes, if they are neighbours on the map."""
        side = self.side(one, other)
        if side is None or not (self.has(one) and self.has(other)):
            return None
        return (one, side) if side < 3 else (other, side - 3)


def _walk(layout: Layout, waypoints: tuple[Number, ...]) -> Iterator[Number]:
    yield from waypoints[:1]
    for here, goal in pairwise(waypoints):
        while here != goal:
            here = _step_towards(layout, layout.hex_at(*here), goal)
            yield here


def _step_towards(layout: Layout, hex: Hex, goal: Number) -> Number:
    # Nearest by printed numbers, with ties clockwise from north-west: the line that Text Mapper draws.
    first = layout.side("nw")
    around = (layout.offset(hex.step(first + turn)) for turn in range(6))
    return min(around, key=lambda number: (number[0] - goal[0]) ** 2 + (number[1] - goal[1]) ** 2)
