"""Where a party can start on a map that names no starting place."""

from collections.abc import Mapping

from campaigns.common.exceptions import BadFile
from campaigns.maps.drafts import Draft, Number
from rules.core.hexes import Hex, format_label
from rules.core.places import SETTLEMENTS
from rules.expedition.numbers import Terrain

_CLEAR = {"plains", "farmland"}
_VERY_ROUGH = {"jungle", "swamp", "mountains", "peaks"}
_ENOUGH_WAYS_OUT = 3
_HEXES_WORTH_GOING_FOR_A_SETTLEMENT = 5


def open_land(draft: Draft, terrains: Mapping[str, Terrain]) -> str:
    """The label of a hex on the largest landmass: easy to leave, in easy country, near the middle or settled."""
    water = {id for id, terrain in terrains.items() if terrain.water}
    land = {draft.layout.hex_at(*n): n for n, hex in draft.hexes.items() if hex.terrain and hex.terrain not in water}
    mainland = largest_landmass(set(land))
    if len(mainland) < 2:
        raise BadFile("The map has nowhere for a party to start: no two neighbouring hexes have land as terrain.")
    middle = middle_of(mainland)
    walled, wet = _obstacles(draft)
    grades = {id: _roughness(terrain) for id, terrain in terrains.items()}
    going = {hex: grades.get(draft.hexes[land[hex]].terrain or "", 1) for hex in mainland}

    def remoteness(hex: Hex) -> int:
        settled = any(feature.kind in SETTLEMENTS for feature in draft.hexes[land[hex]].features)
        return hex.distance(middle) - settled * _HEXES_WORTH_GOING_FOR_A_SETTLEMENT

    def is_way_out(hex: Hex, near: Hex) -> bool:
        return near in going and going[near] < 2 and land[near] not in wet and (hex, near) not in walled

    drawbacks = []
    for grade in sorted(set(going.values())):
        for distance, hex in sorted((remoteness(hex), hex) for hex in mainland if going[hex] == grade):
            ways_out = min(sum(is_way_out(hex, near) for near in hex.neighbours()), _ENOUGH_WAYS_OUT)
            drawbacks.append((not ways_out, grade, -ways_out, distance, hex))
            if ways_out == _ENOUGH_WAYS_OUT:
                break  # the rest are only further off
    return format_label(*land[min(drawbacks)[-1]])


def _roughness(terrain: Terrain) -> int:
    return 0 if terrain.like in _CLEAR else 2 if terrain.like in _VERY_ROUGH else 1


def _obstacles(draft: Draft) -> tuple[set[tuple[Hex, Hex]], set[Number]]:
    """The steps that cross a barrier, and the hexes that hold a river."""
    walled = set()
    for barrier in draft.barriers:
        hex = draft.layout.hex_at(*barrier.at)
        walled |= {(hex, hex.step(barrier.side)), (hex.step(barrier.side), hex)}
    rivers = (path.waypoints for path in draft.paths if path.kind == "river")
    return walled, {number for river in rivers for stretch in draft.stretches(river) for number in stretch}


def middle_of(hexes: list[Hex]) -> Hex:
    return Hex(*(sum(axis) // len(hexes) for axis in zip(*hexes, strict=True)))


def largest_landmass(land: set[Hex]) -> list[Hex]:
    largest: list[Hex] = []
    steps = Hex(0, 0).neighbours()
    for start in sorted(land):
        if start not in land:
            continue
        land.remove(start)
        mass = [start]
        for q, r in mass:
            for across, down in steps:
                if (q + across, r + down) in land:  # a plain pair is far quicker to make than a Hex
                    mass.append(Hex(q + across, r + down))
                    land.remove(mass[-1])
        largest = max(largest, mass, key=len)
    return largest
