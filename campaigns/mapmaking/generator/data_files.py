"""Loads the generator's data files, and the sites and climates that they describe."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal

Sort = Literal["landmark", "scouting", "never", "refuge", "wayside", "bridge", "ford"]
"""Each has a file in data/sites."""


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """Patterns for a place. Its hooks and rumour may mention {here}, the nearest {town}, a {site} nearby and {who}."""

    sort: Sort
    kind: str
    on: list[str]
    """Where it can stand: terrains, their families in data/regions.toml, or what `sites._tags` says of a hex."""
    names: list[str]
    text: str
    hooks: list[str]
    rumour: str = ""
    height: int = 0
    water: bool = False
    shelter: bool = False
    not_in: list[str] = field(default_factory=list)
    """Climates."""
    deadlines: list[dict[str, Any]] = field(default_factory=list)
    """For each hook that names a day: its place among the hooks as `hook`, the `days`, and a reminder's `text`."""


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
    return tomllib.loads(files(__package__).joinpath(f"data/{name}.toml").read_text(encoding="utf-8"))


def sites_of(sort: Sort) -> list[Site]:
    return [Site(sort, **entry) for entry in data(f"sites/{sort}")["sites"]]


def family_of(terrain: str) -> str:
    return next(name for name, family in data("regions").items() if terrain in family["terrains"])


def climate_names() -> dict[str, str]:
    return {id: climate["name"] for id, climate in data("climates").items()}


def climate_named(id: str) -> Climate:
    return Climate(id=id, **data("climates")[id])
