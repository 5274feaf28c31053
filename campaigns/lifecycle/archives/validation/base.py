"""What the checks share."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

ANY_PARTY = {"key": "1", "name": "", "map": "1", "hex": (0, 0)}
"""Stands in for one that `histories` validates."""


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise ValueError(otherwise)


def read_as(shape: Any, value: Any) -> Any:
    return _adapter(shape).validate_python(value)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
