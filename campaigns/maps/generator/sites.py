"""Where the landmarks, refuges and hidden places go. What they are is in data/sites.toml."""

from collections import Counter
from typing import Any

from campaigns.maps.generator.chance import Chance
from campaigns.maps.generator.climates import data
from campaigns.maps.generator.land import Land, Spot

_HEXES_TO_A_SITE = 17
_FEWEST_SITES = 6
_ROUND = ("landmark", "scouting", "never", "refuge", "scouting", "landmark")
"""The sorts of site take turns, so that even a small map has some of each."""


def place_sites(land: Land, chance: Chance) -> None:
    entries = [entry for entry in chance.shuffled(data("sites")["sites"]) if _suits_climate(land, entry)]
    used: Counter[str] = Counter()
    _mark_crossings(land, entries, used)
    dry = chance.shuffled(spot for spot in land.dry_spots() if not land.on_edge(spot))
    wanted = max(len(dry) // _HEXES_TO_A_SITE, _FEWEST_SITES)
    placed = 0
    for spacing in (2, 1, 0):
        crowded = {near for spot in land.sites | land.settlements for near in land.around(spot, min(spacing, 1))}
        for spot in dry:
            if placed == wanted or spot in crowded:
                continue
            tags = _tags(land, spot)
            sort = "wayside" if "way" in tags else _ROUND[placed % len(_ROUND)]
            if sort == "wayside" and placed < _FEWEST_SITES:
                continue
            if _choose(land, spot, [e for e in entries if e["sort"] == sort and tags.intersection(e["on"])], used):
                crowded.update(land.around(spot, spacing))
                placed += 1


def _suits_climate(land: Land, entry: dict[str, Any]) -> bool:
    return land.climate.id not in entry.get("not_in", ())


def _mark_crossings(land: Land, entries: list[dict[str, Any]], used: Counter[str]) -> None:
    """A bridge where a road meets a river, and a ford where only a trail does."""
    for spot in land.waters:
        ways = [land.ways.get((near, spot)) for near in land.near[spot] if land.crosses_river(near, spot)]
        if any(ways) and land.dry(spot) and spot not in land.settlements:
            sort = "bridge" if "road" in ways else "ford"
            _choose(land, spot, [entry for entry in entries if entry["sort"] == sort], used)


def _choose(land: Land, spot: Spot, fitting: list[dict[str, Any]], used: Counter[str]) -> bool:
    if fitting:
        land.sites[spot] = min(fitting, key=lambda entry: used[entry["text"]])
        used[land.sites[spot]["text"]] += 1
    return bool(fitting)


def _tags(land: Land, spot: Spot) -> set[str]:
    """The words by which an entry can ask for this hex."""
    terrain = land.terrain[spot]
    facts = {
        "way": bool(land.ways_from(spot)),
        "coast": land.beside(spot, "sea"),
        "shore": land.beside(spot, "lake"),
        "stream": spot in land.waters,
        "waterless": spot not in land.waters and not land.beside(spot, "lake") and terrain != "swamp",
        "anywhere": terrain not in ("peaks", "farmland", "swamp"),
    }
    return {terrain, family_of(terrain), *(tag for tag, holds in facts.items() if holds)}


def family_of(terrain: str) -> str:
    return next(name for name, family in data("regions").items() if terrain in family["terrains"])
