"""Where a map's hexes lie on its picture."""

import math
from collections.abc import Iterator
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.core.hexes import Hex, Layout

NARROWEST, WIDEST = 8, 1_000
MOST_STRETCH = 2
FARTHEST_NUMBER = 99_999

Point = tuple[float, float]
PrintedNumbers = Literal["", "none", "top", "bottom", "left", "right", "centre"]
"""Where in each hex the picture has its number. Blank until a referee says."""


class Alignment(BaseModel):
    """In pixels of the upright picture, from its top left corner."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    layout: Layout
    x: float = Field(description="The centre of hex 0000, which need not be on the picture.")
    y: float
    across: float = Field(ge=NARROWEST, le=WIDEST, description="From one column to the next.")
    down: float = Field(ge=NARROWEST, le=WIDEST, description="From one row to the next.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if max(self.across / self.down, self.down / self.across) > MOST_STRETCH:
            raise ValueError("These hexes are far from regular. Check the numbers of the two that you chose")
        if max(abs(self.x / self.across), abs(self.y / self.down)) > FARTHEST_NUMBER:
            raise ValueError(f"Columns and rows are numbered up to {FARTHEST_NUMBER:,}")
        return self

    @property
    def radii(self) -> Point:
        """From a hex's centre to a corner, across and down. They differ where the picture is stretched."""
        across, down = (1.5, math.sqrt(3)) if self.layout.flat else (math.sqrt(3), 1.5)
        return self.across / across, self.down / down

    def centre(self, hex: Hex) -> Point:
        columns, rows = (hex.q, hex.r + hex.q / 2) if self.layout.flat else (hex.q + hex.r / 2, hex.r)
        return self.x + columns * self.across, self.y + rows * self.down

    def numbers_on(self, width: int, height: int) -> Iterator[tuple[int, int]]:
        """The column and row of each hex whose centre is on a picture, and not on its very edge."""
        margin = min(self.radii) / 4
        for column in range(math.floor(-self.x / self.across), math.ceil((width - self.x) / self.across) + 1):
            for row in range(math.floor(-self.y / self.down), math.ceil((height - self.y) / self.down) + 1):
                x, y = self.centre(self.layout.hex_at(column, row))
                if margin < x < width - margin and margin < y < height - margin:
                    yield column, row
