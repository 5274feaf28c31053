"""Checks of the map editor's undo history."""

import uuid
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, StrictBool

from campaigns.lifecycle.archives.records.base import Coordinate, Name, Side, Text
from campaigns.lifecycle.archives.records.maps import Feature
from campaigns.lifecycle.archives.validation.base import read_as, require
from campaigns.mapmaking.editor.layers import LAYERS
from campaigns.mapmaking.models import Patch
from campaigns.maps.schemas import NewPage
from campaigns.maps.services.key import FEATURE_FIELDS
from campaigns.maps.services.pages import PAGE_FIELDS
from rules.core.places import BarrierKind, Crossing, PathKind, Zone

_BY_ID: dict[str, Any] = {
    "page": NewPage,
    "handout": uuid.UUID | tuple[Coordinate, Coordinate, Annotated[str, Field(max_length=40)]],
}
"""The layers whose places are ids, and the values that they hold."""


def validate_patch(patch: Patch) -> None:
    require(patch.layer in LAYERS, "a map has no such layer")
    if patch.layer in _BY_ID:
        require(read_as(list[tuple[uuid.UUID]], patch.places), "it changes no place")
        for each in (value for value in (patch.before, patch.after) if value is not None):
            read_as(_BY_ID[patch.layer], each)
            require(patch.layer != "page" or set(each) == set(PAGE_FIELDS), "it lacks some of a page's fields")
        return
    ending, value = _shapes_of(patch.layer)
    place: Any = tuple[(Coordinate, Coordinate, *ending)]  # type: ignore[valid-type]
    require(read_as(list[place], patch.places), "it changes no place")
    for each in (patch.before, patch.after):
        if patch.layer != "feature":
            read_as(value, each)
        elif each is not None:
            require(set(each) == set(FEATURE_FIELDS), f"a feature has the fields {', '.join(FEATURE_FIELDS)}")
            for name in each:
                read_as(_feature_field(name), each[name])


def _shapes_of(layer: str) -> tuple[tuple[Any, ...], Any]:
    """What follows a place's column and row, and the values that the layer holds."""
    if layer.startswith("feature"):
        return (uuid.UUID,), layer != "feature" and _feature_field(layer.removeprefix("feature "))
    if layer in get_args(PathKind):
        return (Side,), StrictBool
    if layer == "barrier":
        ways = tuple(f"{kind}/{crossing}" for kind in get_args(BarrierKind) for crossing in ("", *get_args(Crossing)))
        return (Side,), Literal[ways] | None
    if layer.endswith("tribe"):
        return (Name,), Name
    values = {
        "ground": Name | None,
        "zone": Zone,
        "description": Text,
        "notes": Text,
    }
    return (), values.get(layer, Name)


@cache
def _feature_field(name: str) -> Any:
    return Feature.__annotations__[name]
