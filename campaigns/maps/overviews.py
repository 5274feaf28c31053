"""A whole map or chart as a far view draws it: each distinct ground once, and a small number for each hex."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, Field

Ground = TypeVar("Ground", bound=BaseModel)


class Strip(BaseModel):
    """Hexes that lie one below another."""

    column: int
    first_row: int
    hexes: list[int] = Field(description="For each, the index of its ground in `grounds`.")


class Overview(BaseModel, Generic[Ground]):
    grounds: list[Ground]
    strips: list[Strip]


def overview_of(hexes: Iterable[tuple[Any, ...]], ground: Callable[..., Mapping[str, object]]) -> dict[str, object]:
    """The fields of an `Overview`. Each hex is its column, its row, and then the arguments for `ground`."""
    grounds: dict[tuple[Any, ...], int] = {}
    strips: list[dict[str, object]] = []
    strip: list[int] = []
    below = None
    for hex in hexes:
        if hex[:2] != below:
            strip = []
            strips.append({"column": hex[0], "first_row": hex[1], "hexes": strip})
        strip.append(grounds.setdefault(hex[2:], len(grounds)))
        below = hex[0], hex[1] + 1
    return {"grounds": [ground(*values) for values in grounds], "strips": strips}
