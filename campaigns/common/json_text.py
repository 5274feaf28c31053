"""Compact JSON by Pydantic, which is several times quicker than `json` but refuses half of a surrogate pair."""

import json
from typing import Any

import pydantic_core


def to_json(value: Any) -> str:
    try:
        return pydantic_core.to_json(value).decode()
    except pydantic_core.PydanticSerializationError:
        return json.dumps(value, separators=(",", ":"))


def from_json(text: str) -> Any:
    try:
        return pydantic_core.from_json(text)
    except ValueError:
        return json.loads(text)
