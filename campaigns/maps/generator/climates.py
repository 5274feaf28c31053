"""What sets one climate apart from another, and the way in to the data files."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Climate:
    """The fields are explained in data/climates.toml."""

    id: str
    name: str
    tongue: str
    shape: Literal["coast", "islands", "inland"]
    sea: float
    mountains: float
    hills: float
    lakes: float
    swamps: float
    rain: float
    people: float
    canyons: float
    lowland: dict[str, float]
    upland: dict[str, float]
    words: dict[str, list[str]]


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def climate_names() -> dict[str, str]:
    return {id: climate["name"] for id, climate in data("climates").items()}


def climate_named(id: str) -> Climate:
    return Climate(id=id, **data("climates")[id])
