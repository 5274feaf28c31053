"""What can be seen from the party's true hex."""

from collections.abc import Iterator

from rules.acks.numbers import AcksNumbers, Lookout
from rules.acks.weather import sky
from rules.core.hexes import Hex, around
from rules.core.places import Feature, Place
from rules.core.sight import line_is_open
from rules.expedition.numbers import Relief
from rules.expedition.scene import Scene


class Outlook:
    def __init__(self, scene: Scene[AcksNumbers]) -> None:
        self._scene, self._from = scene, scene.party.hex
        self._lookout: Lookout = getattr(scene.rules.scouting, scene.rules.terrain[scene.terrain].relief)

    def terrain(self, *, eagle_eyes: bool) -> Iterator[tuple[Hex, Place]]:
        lookout = self._lookout
        any_terrain = max(lookout.any_terrain, self._scene.rules.scouting.eagle_eyes * eagle_eyes)
        ranges = {"plains": any_terrain, "hills": lookout.hills, "mountains": lookout.mountains}
        for hex, place in self._around(max(ranges.values())):
            relief = self._relief(place)
            if relief and self._from.distance(hex) <= max(any_terrain, ranges[relief]) and self._in_line(hex):
                yield hex, place

    def landmarks(self) -> Iterator[tuple[Hex, Feature]]:
        scouting = self._scene.rules.scouting
        sizes = (scouting.low_landmark, scouting.high_landmark)
        for hex, place in self._around(max(size.hexes for size in sizes)):
            for feature in place.features:
                shows = any(feature.height >= size.feet and self._from.distance(hex) <= size.hexes for size in sizes)
                if shows and feature.found == "entering" and self._in_line(hex):
                    yield hex, feature

    def _around(self, radius: int) -> Iterator[tuple[Hex, Place]]:
        if sky(self._scene).blinds:
            return
        world = self._scene.world
        world.expect(self._from, radius)
        for hex in around(self._from, radius):
            if hex != self._from and (place := world.place(hex)):
                yield hex, place

    def _relief(self, place: Place | None) -> Relief | None:
        terrain = self._scene.rules.terrain.get(place.terrain or "") if place else None
        return terrain.relief if terrain else None

    def _in_line(self, hex: Hex) -> bool:
        place, blockers = self._scene.world.place, self._lookout.blocked_by
        return line_is_open(self._from, hex, lambda between: self._relief(place(between)) in blockers)
