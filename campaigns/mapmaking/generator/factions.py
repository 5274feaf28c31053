"""The region's factions and their leaders, as pages that are tied to its places. One of them has a wanderer."""

from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

from campaigns.mapmaking.generator.data_files import data
from campaigns.mapmaking.generator.key import Key, plain
from campaigns.mapmaking.generator.land import Land, Spot
from campaigns.maps.drafts import DraftPage, DraftWanderer
from rules.core.hexes import format_label

_FACTIONS = 3
_LONGEST_ROUND = 12
_SHORTEST_ROUND = 3
"""Steps from one end of a wanderer's route to the other."""


def add_factions(key: Key) -> None:
    """The first is seated in the chief town, and the others as near as may be. Each is at odds with the next."""
    wording = key.wording
    factions = wording.chance.shuffled(data("factions")["factions"])[:_FACTIONS]
    names = [wording.name(faction["names"]) for faction in factions]
    seats = cycle([key.chief, *islice(key.nearest(key.chief, key.land.settlements), _FACTIONS - 1)])
    busy = set(key.in_the_plot)
    for place, (faction, name, seat) in enumerate(zip(factions, names, seats, strict=False)):
        site = next(key.nearest(seat, key.wilds - busy or key.wilds))
        busy.add(site)
        leader = wording.name(faction["leaders"])
        known = {"faction": f"the [[{name}]]", "rival": f"the [[{names[(place + 1) % _FACTIONS]}]]"}
        known |= {"leader": f"[[{leader}]]", "seat": key.link(seat), "site": key.link(site)}
        text = wording.fill(faction["page"], known)
        if not place:
            text += "\n\n" + _send_out(key, faction["wanderer"], known)
        key.draft.pages.append(DraftPage(name, "faction", text=text))
        key.draft.pages.append(DraftPage(leader, "person", text=wording.fill(faction["person"], known)))
        key.add_note(seat, wording.fill(faction["at_seat"], known))
        key.add_note(site, wording.fill(faction["at_site"], known))
        key.tell_of(site, key.chief, wording.fill(faction["rumour"], known))


def _send_out(key: Key, wanderer: dict[str, Any], known: dict[str, str]) -> str:
    """Returns what the faction's page says of it."""
    route = _round_of(key)
    far = key.link(route[0]) if route[0] in key.features else f"[[{format_label(*key.land.numbers[route[0]])}]]"
    text = key.wording.fill(wanderer["text"], known)
    numbers = tuple(key.land.numbers[spot] for spot in route)
    key.draft.wanderers.append(DraftWanderer(wanderer["name"], numbers, wanderer["appearing"], plain(text)))
    return f"**{wanderer['name']}** go between {far} and {key.link(key.chief)}, a hex a day. {text}"


def _round_of(key: Key) -> list[Spot]:
    """Every hex from some far place to the chief town: by road or trail, or else over dry land."""
    land = key.land
    by_ways = _routes(land, key.chief, lambda here, there: (here, there) in land.ways)
    overland = _routes(land, key.chief, lambda here, there: land.dry(there))
    for routes, ends in ((by_ways, land.settlements), (by_ways, key.features), (overland, key.features)):
        if fitting := [route for route in routes if route[0] in ends and len(route) > _SHORTEST_ROUND]:
            return fitting[-1]
    return overland[-1]


def _routes(land: Land, goal: Spot, can_step: Callable[[Spot, Spot], bool]) -> list[list[Spot]]:
    """A shortest way to the goal from each hex within reach, nearest first."""
    routes, seen = [[goal]], {goal}
    for route in routes:
        if len(route) <= _LONGEST_ROUND:
            reached = [near for near in land.near[route[0]] if near not in seen and can_step(route[0], near)]
            seen.update(reached)
            routes.extend([near, *route] for near in reached)
    return routes
