"""What can be seen from the party's true hex."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.core.fields import Input, Positive
from rules.core.hexes import Hex, around
from rules.core.places import Feature, Place
from rules.core.sight import line_is_open
from rules.expedition.scene import Scene
from rules.expedition.weather import sky

Relief = Literal["plains", "hills", "mountains"]


class Lookout(Input):
    any_terrain: int = Field(strict=True, ge=0, le=30, description="Hexes to which scouts see any terrain.")
    hills: int = Field(strict=True, ge=0, le=30, description="Hexes to which they see hills.")
    mountains: int = Field(strict=True, ge=0, le=30, description="Hexes to which they see mountains.")
    blocked_by: tuple[Relief, ...] = Field(description="Reliefs that hide what lies behind them.")


class Landmark(Input):
    feet: Positive = Field(description="The least height.")
    hexes: int = Field(strict=True, ge=0, le=30, description="How far off it shows.")


class Ranges(Input):
    eagle_eyes: int = Field(strict=True, ge=0, le=30, description="Hexes to which eagle eyes see any terrain.")
    plains: Lookout
    hills: Lookout
    mountains: Lookout
    low_landmark: Landmark
    high_landmark: Landmark


class Outlook:
    def __init__(self, scene: Scene, ranges: Ranges) -> None:
        self._scene, self._from, self._ranges = scene, scene.party.hex, ranges
        self._lookout: Lookout = getattr(ranges, scene.column("relief"))

    def terrain(self, *, eagle_eyes: bool) -> Iterator[tuple[Hex, Place]]:
        lookout = self._lookout
        any_terrain = max(lookout.any_terrain, self._ranges.eagle_eyes * eagle_eyes)
        ranges = {"plains": any_terrain, "hills": lookout.hills, "mountains": lookout.mountains}
        for hex, place in self._around(max(ranges.values())):
            relief = self._relief(place)
            if relief and self._from.distance(hex) <= max(any_terrain, ranges[relief]) and self._in_line(hex):
                yield hex, place

    def landmarks(self) -> Iterator[tuple[Hex, Feature]]:
        sizes = (self._ranges.low_landmark, self._ranges.high_landmark)
        for hex, place in self._around(max(sizes[0].hexes, sizes[1].hexes)):
            for feature in place.features:
                shows = any(feature.height >= size.feet and self._from.distance(hex) <= size.hexes for size in sizes)
                if shows and feature.found == "entering" and self._in_line(hex):
                    yield hex, feature

    def _around(self, radius: int) -> list[tuple[Hex, Place]]:
        if sky(self._scene).blinds:
            return []
        world, centre = self._scene.world, self._from
        world.expect(centre, radius)
        return [(hex, place) for hex in around(centre, radius) if hex != centre and (place := world.place(hex))]

    def _relief(self, place: Place | None) -> Relief | None:
        terrain = self._scene.rules.terrain.get(place.terrain or "") if place else None
        relief: Relief | None = terrain.column("relief") if terrain else None
        return relief

    def _in_line(self, hex: Hex) -> bool:
        place, blockers = self._scene.world.place, self._lookout.blocked_by
        return line_is_open(self._from, hex, lambda between: self._relief(place(between)) in blockers)
