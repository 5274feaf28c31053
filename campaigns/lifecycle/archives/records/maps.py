"""Maps, their keys and pictures, pages, and the editor's history."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, Field, StrictBool, StringConstraints

from campaigns.lifecycle.archives.records.base import (
    Coordinate,
    Count,
    Key,
    Large,
    Located,
    Name,
    Object,
    Record,
    Side,
    Small,
    Text,
)
from campaigns.maps.alignment import PrintedNumbers
from rules.core.hexes import Labels, Layout
from rules.core.limits import (
    ALIASES_OF_A_PAGE,
    CHARACTERS_IN_A_KIND,
    MILES_TO_A_HEX,
)
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone
from rules.core.prices import PriceList


class Map(Record):
    id: UUID
    number: Count
    name: Name
    layout: Layout
    labels: Labels = Labels.DIGITS
    miles: Annotated[int, Field(strict=True, ge=1, le=MILES_TO_A_HEX)] = 6
    first_column: Coordinate
    last_column: Coordinate
    first_row: Coordinate
    last_row: Coordinate
    created: AwareDatetime


class Region(Record):
    id: Large
    map: UUID
    name: Name
    tribe: Name


class Hex(Located):
    terrain: Name
    zone: Zone
    region: Large | None
    description: Text
    notes: Text


class Feature(Located):
    id: UUID
    key: Key
    position: Count
    name: Name
    kind: Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_KIND)]
    text: Text
    notes: Text
    found: Found
    height: Count
    water: StrictBool
    shelter: StrictBool
    prices: PriceList


class Page(Record):
    id: UUID
    name: Name
    aliases: Annotated[list[Name], Field(max_length=ALIASES_OF_A_PAGE)]
    kind: Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_KIND)]
    text: Text
    generated_with: UUID | None = None


class Path(Located):
    side: Side
    kind: PathKind


class Barrier(Located):
    side: Side
    kind: BarrierKind
    crossing: Literal[Crossing, ""]


class Picture(Record):
    id: UUID
    map: UUID
    width: Annotated[Count, Field(ge=1)]
    height: Annotated[Count, Field(ge=1)]
    grid: Object | None
    safe: StrictBool
    printed_numbers: PrintedNumbers = ""


class Tile(Record):
    picture: UUID
    level: Small
    x: Small
    y: Small
    webp: Base64Bytes


class Handout(Record):
    id: UUID
    name: Name
    created: AwareDatetime
    map: UUID | None
    column: Coordinate | None
    row: Coordinate | None
    feature_key: Key
    page: UUID | None
    width: Small
    height: Small
    digest: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
    thumbnail: Base64Bytes
    webp: Base64Bytes


class Edit(Record):
    id: Large
    map: UUID
    author: UUID
    summary: str
    undone: StrictBool
    order: UUID | None


class Patch(Record):
    edit: Large
    layer: str
    places: list[list[Any]]
    size: Count
    before: Any
    after: Any
    undone: StrictBool
