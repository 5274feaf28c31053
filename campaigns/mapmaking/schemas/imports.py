"""What referees send to bring in a map, and what they read of it on its way."""

import uuid
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from campaigns.common.text import ENCODINGS
from campaigns.common.validators import one_of
from campaigns.mapmaking.generator import CLIMATES, LARGEST, SMALLEST
from campaigns.maps.drafts import COLUMN_ROLES
from campaigns.maps.overviews import Overview
from campaigns.maps.schemas import BarrierFace, Bounds, Name, PathHalf
from rules.core.calendar import LAST_DATE
from rules.core.hexes import Labels, Layout, parse_label, parse_lettered
from rules.core.limits import HEXES_ON_A_MAP, MEMBERS_OF_A_PARTY
from rules.core.places import Found

FARTHEST = 100_000
TERRAIN_WORDS_SHOWN = 300
REPLACEMENTS_SHOWN = 300

Side = Annotated[int, Field(ge=1, le=HEXES_ON_A_MAP)]
Climate = Annotated[str, one_of("climates", CLIMATES)]
Encoding = Annotated[str, one_of("encodings", ENCODINGS)]
FirstNumber = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Generated(Sent):
    seed: Name
    columns: int = Field(30, ge=SMALLEST, le=LARGEST)
    rows: int = Field(20, ge=SMALLEST, le=LARGEST)
    climate: Climate = Field(next(iter(CLIMATES)), json_schema_extra={"enum": [*CLIMATES]})


class Blank(Sent):
    columns: Side = 30
    rows: Side = 20
    terrain: Name | None = None
    first_column: FirstNumber = 1
    first_row: FirstNumber = 1

    @model_validator(mode="after")
    def _within_the_limit(self) -> Self:
        if self.columns * self.rows > HEXES_ON_A_MAP:
            raise ValueError(f"A map is limited to {HEXES_ON_A_MAP:,} hexes.")
        return self


class ImportChoices(Sent):
    """Only the fields that are sent change. `terrains` and `columns` add to what was chosen before."""

    layout: Layout | None = Field(None, description="By default, the file's own. A merge takes its map's.")
    labels: Labels | None = Field(None, description="What a key calls its hexes; by default, detected.")
    terrains: dict[str, Name | None] = Field({}, description="From the file's words to a terrain, or to none.")
    columns: dict[Annotated[int, Field(ge=0)], str] = Field(
        {}, description=f"From a sheet's column, counted from 0, to one of: {', '.join(COLUMN_ROLES)}."
    )
    large_rivers: bool = Field(False, description="Otherwise a file's rivers are streams.")
    encoding: Encoding | None = Field(
        None, description=f"Of a text file; by default, detected. One of: {', '.join(ENCODINGS)}."
    )
    onto: uuid.UUID | None = Field(None, description="A map to merge on to, instead of making a new one.")
    repaint: bool = Field(False, description="In a merge, the file's terrain and zones replace the map's.")
    replace_text: bool = Field(
        False, description="In a merge, the file's notes and descriptions replace the map's, and do not go below them."
    )
    generate: Generated | None = Field(None, description="A region to generate, in place of a file.")
    blank: Blank | None = Field(None, description="A blank map, in place of a file.")

    @field_validator("columns")
    @classmethod
    def _known(cls, columns: dict[int, str]) -> dict[int, str]:
        if not set(columns.values()) <= COLUMN_ROLES.keys():
            raise ValueError(f"A column can be read as {', '.join(COLUMN_ROLES)}.")
        return columns


class NewImport(ImportChoices):
    """Send `text`, `generate` or `blank`. A file goes as a multipart form instead."""

    name: Name = "New map"
    text: str | None = Field(None, description="A key, or whatever else a text file could hold.")


class UploadFields(Sent):
    name: Name | None = Field(None, description="By default, the file's.")
    onto: uuid.UUID | None = Field(None, description="A map to merge on to, instead of making a new one.")


class Confirmation(Sent):
    name: Name | None = Field(None, description="For a new map.")


class NewParty(Sent):
    """The characters get a mule, food and water."""

    name: Name = "The party"
    hex: str | None = Field(None, description="By default, open land near the middle.")
    characters: list[Name] = Field(
        [], max_length=MEMBERS_OF_A_PARTY, description="Each like `Ada` or `Ada, 10 hp`. By default, four stand-ins."
    )
    date: int = Field(0, ge=0, le=LAST_DATE, description="Its first day, in days from the calendar's start.")

    @field_validator("hex")
    @classmethod
    def _a_number(cls, hex: str | None) -> str | None:
        if hex is not None and not parse_lettered(hex):
            parse_label(hex)
        return hex


class TerrainWords(BaseModel):
    words: str
    terrain: str | None
    hexes: int
    unknown: bool = Field(description="They matched no terrain, or the referee has chosen one for them.")


class SheetColumn(BaseModel):
    index: int
    heading: str
    sample: str
    role: str


class MergeReport(BaseModel):
    changes: list[str] = Field(description="What the merge will do, in sentences. Empty if it will do nothing.")
    differences: int = Field(description="Hexes for which the file and the map give different terrain or zones.")
    text_differences: int = Field(0, description="Notes and descriptions that the file and the map word differently.")
    replacements: list[str] = Field(
        [], description=f"Each value that is replaced, but for texts, in a sentence. The first {REPLACEMENTS_SHOWN}."
    )


class Preview(BaseModel):
    format: str
    layout: Layout
    labels: Labels = Labels.DIGITS
    layout_stated: bool = Field(description="Whether the file itself settles the layout.")
    encoding: str | None = Field(None, description="How a text file was read, where that was a guess or a choice.")
    letters: str = Field("", description="With `encoding`: some of the words that depend on it.")
    bounds: Bounds
    hexes: int
    without_terrain: int
    features: int
    hidden_features: int = Field(0, description="Those of `features` that are not found on entering.")
    with_text: int
    has_rivers: bool
    terrain_words: list[TerrainWords] = Field(description=f"Unknown ones first; {TERRAIN_WORDS_SHOWN} at most.")
    warnings: list[str] = Field(description="What was left out or guessed.")
    besides: list[str] = Field([], description="In sentences, how it bears on the campaign's pages, pictures and maps.")
    merge: MergeReport | None = None


class ImportState(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    name: str
    status: Literal["reading", "ready", "storing", "done", "failed"]
    progress: int = Field(description="Per cent of the reading, or of the storing.")
    detail: str = Field(description="What went wrong, if anything did.")
    choices: ImportChoices
    columns: list[SheetColumn] = Field(description="Of a sheet, how each column is read.")
    preview: Preview | None
    map_id: uuid.UUID | None = Field(serialization_alias="map", description="The map made or changed, once done.")


class PreviewFeature(BaseModel):
    name: str
    kind: str
    found: Found


class PreviewGround(BaseModel):
    terrain: str | None


class PreviewHex(PreviewGround):
    features: list[PreviewFeature] = []
    paths: list[PathHalf] = []
    barriers: list[BarrierFace] = []


class PreviewBlock(BaseModel):
    hexes: dict[str, PreviewHex]


class PreviewOverview(Overview[PreviewGround]):
    pass
