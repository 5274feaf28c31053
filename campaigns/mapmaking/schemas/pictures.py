"""What referees and players read of a picture, and what they may ask."""

import uuid
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool

from campaigns.feeds.messages import PlayersMessage, RefereesMessage
from campaigns.maps.alignment import Alignment, PrintedNumbers
from campaigns.maps.schemas import Bounds
from rules.core.fields import Label

TILE = 512
"""Pixels along each side of a whole tile."""
PIECE = 192
"""Pixels along each side of every piece, which is a hex from corner to opposite corner."""
PIECES_IN_A_REQUEST = 64

_SPLIT = BeforeValidator(lambda text: text.split(",") if text else [])


class ReadyPicture(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    width: int
    height: int
    alignment: Alignment | None
    safe: bool = Field(description="Whether players get the pieces that are on their chart.")
    printed_numbers: PrintedNumbers = Field(description="The part of each hex that is wiped from players' pieces.")


class PictureUpload(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    status: Literal["cutting", "failed"]
    progress: int = Field(description="Per cent.")
    detail: str = Field(description="Why it failed.")


class PictureState(BaseModel):
    picture: ReadyPicture | None
    tiles: str | None = Field(description="The address of the picture's tiles.")
    upload: PictureUpload | None = Field(description="A newer picture, which is not ready.")


class PictureChange(BaseModel):
    """Only the fields that are sent change."""

    model_config = ConfigDict(extra="forbid")

    id: uuid.UUID | None = Field(None, description="The picture that you saw: a 409 if it has since been replaced.")
    alignment: Alignment | None = None
    safe: StrictBool | None = None
    printed_numbers: PrintedNumbers | None = None


class Fitted(BaseModel):
    added: int
    removed: int
    bounds: Bounds


class TileQuery(BaseModel):
    level: int = Field(0, ge=0, le=255, description="How many times the picture is halved.")
    x: int = Field(0, ge=0, le=255, description=f"From the left, in tiles of {TILE} pixels.")
    y: int = Field(0, ge=0, le=255, description="From the top.")


class AlikeQuery(BaseModel):
    hex: Label = Field(description="The hex whose colour is sought.")
    tolerance: int = Field(12, ge=0, le=255, description="How far red, green and blue may each differ.")
    unpainted: bool = Field(False, description="Leave out the other hexes that have a terrain.")


class Alike(BaseModel):
    hexes: list[str]


class PiecesQuery(BaseModel):
    viewed_as: Literal["player"] | None = Field(None, alias="as", description="Referees: only what is released.")
    hexes: Annotated[list[Label], _SPLIT, Field(max_length=PIECES_IN_A_REQUEST, description="Labels.")]
    have: Annotated[
        list[str],
        _SPLIT,
        Field(max_length=PIECES_IN_A_REQUEST, description="The digests of those pieces that you have."),
    ] = []


class Piece(BaseModel):
    digest: str = Field(description="Of the piece's bytes, and nothing else.")
    webp: str | None = Field(description=f"{PIECE} pixels square, in base 64. Null if you said that you have it.")


class Pieces(BaseModel):
    pieces: dict[str, Piece] = Field(description="By label. A hex that is left out is to be drawn from its terrain.")


class PictureMessage(PlayersMessage, RefereesMessage):
    """A map's picture has changed: read it, or its pieces, again."""

    type: Literal["picture"] = "picture"
    map: uuid.UUID
