"""Names for the woods, ranges, wastes and waters, and the tribes that live in them."""

from collections import defaultdict

from campaigns.mapmaking.generator.data_files import data
from campaigns.mapmaking.generator.land import Land, Spot
from campaigns.mapmaking.generator.phrases import Wording
from campaigns.maps.drafts import Draft

_LARGEST_REGION = 110


def name_regions(land: Land, draft: Draft, wording: Wording) -> None:
    for family in data("regions").values():
        for patch in land.patches(spot for spot in land.spots if land.terrain[spot] in family["terrains"]):
            for region in _divide(land, patch, wording) if land.terrain[patch[0]] != "sea" else [patch]:
                if len(region) < family["least"]:
                    continue
                name = wording.name(family["names"])
                for spot in region:
                    draft.hexes[land.numbers[spot]].region = name
                if "tribes" in family:
                    draft.tribes[name] = wording.name(family["tribes"])


def _divide(land: Land, patch: list[Spot], wording: Wording) -> list[list[Spot]]:
    """Splits a patch too large for one name into parts, each grown from a starting hex."""
    hearts = wording.chance.shuffled(patch)[: 1 + len(patch) // _LARGEST_REGION]
    heart_of = {heart: heart for heart in hearts}
    parts = defaultdict(list)
    for spot in land.outward(*hearts, through=set(patch).__contains__):
        parts[heart_of[spot]].append(spot)
        for near in land.near[spot]:
            heart_of.setdefault(near, heart_of[spot])
    return list(parts.values())


def name_rivers(land: Land, draft: Draft, wording: Wording) -> None:
    """A river keeps its name up its greatest branch. Players learn it on its banks."""
    names: dict[Spot, str] = {}
    continued: set[Spot] = set()
    for spot in sorted(filter(land.on_river, land.waters), key=lambda spot: -land.flow[spot]):
        below = land.downhill.get(spot)
        if below in names and below not in continued:
            names[spot] = names[below]
            continued.add(below)
        else:
            names[spot] = wording.name(["the River {Head}", "the River {Head}{ending}"])
        if land.dry(spot):
            draft.hexes[land.numbers[spot]].description = _describe_river(land, spot, names)


def _describe_river(land: Land, spot: Spot, names: dict[Spot, str]) -> str:
    course = "on into other lands"
    if (below := land.downhill.get(spot)) is not None:
        course = land.layout.heading(land.hexes[spot].side_towards(land.hexes[below]) or 0)
        if not land.dry(below):
            course += f" into the {land.terrain[below]}"
        elif names[below] != names[spot]:
            course += f" to join {names[below]}"
    crossing = land.crossing(spot) if spot in land.settlements else None
    return f"Here {names[spot]} flows {course}." + (f" A {crossing} crosses it." if crossing else "")
