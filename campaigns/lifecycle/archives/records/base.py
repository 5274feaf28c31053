"""What the lines share."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.core.limits import (
    CHARACTERS_IN_A_NAME,
    CHARACTERS_IN_A_TEXT,
    HIGHEST_HEX_NUMBER,
)

Name = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_NAME)]
Key = Annotated[str, StringConstraints(max_length=40)]
Text = Annotated[str, StringConstraints(max_length=CHARACTERS_IN_A_TEXT)]
Exact = Annotated[str, StringConstraints(pattern=r"^[0-9]+(/[1-9][0-9]*)?$")]
Weight = Annotated[Exact, StringConstraints(max_length=40)]
Small = Annotated[int, Field(strict=True, ge=0, lt=2**15)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Large = Annotated[int, Field(strict=True, ge=0, le=10**18)]
Signed = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]
# Wider than a printed number, since a slanted axis and a lost party's reckoning both reach past those.
Coordinate = Annotated[int, Field(strict=True, ge=-10 * HIGHEST_HEX_NUMBER, le=10 * HIGHEST_HEX_NUMBER)]
Side = Annotated[int, Field(strict=True, ge=0, le=2)]
Object = dict[str, Any]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", use_enum_values=True, defer_build=True)


class Located(Record):
    map: UUID
    column: Coordinate
    row: Coordinate
