"""Where a party can start on a map that names no starting place."""

from campaigns.maps.drafts import Draft, MapFileError, Number
from rules.core.hexes import Hex, format_label
from rules.core.places import SETTLEMENTS

_WATER = {"lake", "sea"}
_CLEAR = {"plains", "farmland"}
_VERY_ROUGH = {"jungle", "swamp", "mountains", "peaks"}
_ENOUGH_WAYS_OUT = 3
_HEXES_WORTH_GOING_FOR_A_SETTLEMENT = 5


def open_land(draft: Draft) -> str:
    """The label of a hex on the largest landmass: easy to leave, in easy country, near the middle or settled."""
    land = {draft.layout.hex_at(*n): n for n, hex in draft.hexes.items() if hex.terrain and hex.terrain not in _WATER}
    mainland = largest_landmass(set(land))
    if len(mainland) < 2:
        raise MapFileError("The map has nowhere for a party to start: no two neighbouring hexes have land as terrain.")
    middle = middle_of(mainland)
    walled, wet = _obstacles(draft)
    going = {hex: _going(draft, land[hex]) for hex in mainland}
    easy = {hex for hex in mainland if going[hex] < 2 and land[hex] not in wet}

    def drawbacks(hex: Hex) -> tuple[bool, int, int, int, Hex]:
        ways_out = sum(near in easy and (hex, near) not in walled for near in hex.neighbours())
        settled = any(feature.kind in SETTLEMENTS for feature in draft.hexes[land[hex]].features)
        remoteness = hex.distance(middle) - settled * _HEXES_WORTH_GOING_FOR_A_SETTLEMENT
        return not ways_out, going[hex], -min(ways_out, _ENOUGH_WAYS_OUT), remoteness, hex

    return format_label(*land[min(mainland, key=drawbacks)])


def _going(draft: Draft, number: Number) -> int:
    terrain = draft.hexes[number].terrain
    return 0 if terrain in _CLEAR else 2 if terrain in _VERY_ROUGH else 1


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
    for start in sorted(land):
        if start not in land:
            continue
        land.remove(start)
        mass = [start]
        for hex in mass:
            reached = land.intersection(hex.neighbours())
            land -= reached
            mass.extend(reached)
        largest = max(largest, mass, key=len)
    return largest
