"""What referees read of a map, and the changes that they may send."""

import uuid
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from campaigns.maps.links import linkable
from campaigns.maps.overviews import Overview
from rules.core.feature_sheet import FeatureSheet
from rules.core.hexes import Labels, Layout
from rules.core.limits import (
    ALIASES_OF_A_PAGE,
    CHARACTERS_IN_A_KIND,
    CHARACTERS_IN_A_NAME,
    CHARACTERS_IN_A_TEXT,
    MILES_TO_A_HEX,
)
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone
from rules.core.prices import PriceList

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=CHARACTERS_IN_A_NAME)]
NameOrBlank = Annotated[str, StringConstraints(strip_whitespace=True, max_length=CHARACTERS_IN_A_NAME)]
Text = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_TEXT)]
Miles = Annotated[int, Field(ge=1, le=MILES_TO_A_HEX, description="To the hex, for rulesets that count miles.")]


class Bounds(BaseModel):
    first_column: int
    last_column: int
    first_row: int
    last_row: int


class MapOutline(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    name: str
    layout: Layout
    labels: Labels = Field(description="What its screens call a hex. The API always says 0203.")
    miles: Miles
    bounds: Bounds


class PathHalf(BaseModel):
    kind: PathKind
    direction: str


class BarrierFace(BaseModel):
    kind: BarrierKind
    direction: str
    crossing: Crossing | None


class DrawnFeature(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    name: str
    kind: str
    found: Found
    height: int = Field(description="In feet. A tall feature is a landmark.")
    water: bool
    shelter: bool


class KeyedFeature(DrawnFeature):
    text: str = Field(description="What players are told on finding it.")
    notes: str = Field(description="For referees only, in Markdown.")
    prices: PriceList


class BareGround(BaseModel):
    terrain: str | None
    zone: Zone
    region: str | None


class HexGround(BareGround):
    paths: list[PathHalf]
    barriers: list[BarrierFace]


class DrawnHex(HexGround):
    """A hex without its long texts: enough to draw it."""

    features: list[DrawnFeature]
    keyed: bool = Field(False, description="It has a description, notes or a feature.")


class KeyedHex(HexGround):
    tribe: str = Field(description="The native tribe of its region.")
    description: str = Field(description="What players are told on entering.")
    notes: str = Field(description="For referees only, in Markdown.")
    features: list[KeyedFeature]


class ListedHex(BaseModel):
    hex: str
    terrain: str | None
    zone: Zone
    region: str | None
    description: str
    notes: str
    features: list[DrawnFeature]


class HexBlock(BaseModel):
    seq: int = Field(description="Apply the referees' messages after this one to keep the block current.")
    hexes: dict[str, DrawnHex]


class MapOverview(Overview[BareGround]):
    seq: int = Field(description="Apply the referees' messages after this one to keep it current.")


class Match(BaseModel):
    hex: str
    name: str


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class HexChange(Change):
    """Only the fields that are sent change."""

    terrain: Name | None = None
    zone: Zone = "wilderness"
    region: NameOrBlank | None = Field(None, description="A new name makes a new region.")
    tribe: NameOrBlank = Field("", description="The native tribe of the whole region.")
    description: Text = ""
    notes: Text = ""


class FeatureChange(FeatureSheet):
    """Only the fields that are sent change."""

    name: Name = "Site"


class NewFeature(FeatureSheet):
    pass


PageName = Annotated[Name, AfterValidator(linkable)]


class PageChange(Change):
    """Only the fields that are sent change."""

    name: PageName = Field("Page", description="The old name becomes an alias, so that links to it still work.")
    aliases: list[PageName] = Field([], max_length=ALIASES_OF_A_PAGE, description="Other names that lead here.")
    kind: Annotated[str, StringConstraints(strip_whitespace=True, max_length=CHARACTERS_IN_A_KIND)] = Field(
        "", description="Such as person or faction."
    )
    text: Text = Field("", description="For referees only, in Markdown.")


class NewPage(PageChange):
    name: PageName = Field(description="No two pages have the same, whatever its case.")


class PageView(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    name: str
    aliases: list[str] = Field(description="Other names that lead here, and its former ones.")
    kind: str
    text: str = Field(description="For referees only, in Markdown.")
