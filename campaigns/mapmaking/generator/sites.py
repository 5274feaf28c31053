"""Where the landmarks, refuges, crossings and hidden places go. What they are is in data/sites."""

from collections import Counter
from itertools import islice
from typing import get_args

from campaigns.mapmaking.generator.chance import Chance
from campaigns.mapmaking.generator.data_files import Site, Sort, family_of, sites_of
from campaigns.mapmaking.generator.land import Land, Spot

_HEXES_TO_A_SITE = 15
_ROUND: tuple[Sort, ...] = ("landmark", "scouting", "never", "refuge", "scouting", "landmark", "scouting", "refuge")
"""The sorts of site take turns, so that even a small map has some of each."""
_FEWEST_SITES = 5
_STEPS_TO_A_WAYSIDE = 22
_SPOTS_TRIED = 12


def place_sites(land: Land, chance: Chance) -> None:
    placer = _Placer(land, chance)
    placer.mark_crossings()
    free = chance.shuffled(s for s in land.dry_spots() if s not in land.settlements and s not in land.sites)
    wild = [spot for spot in free if not land.ways_from(spot) and not land.on_edge(spot)]
    wanted = max(len(free) // _HEXES_TO_A_SITE, _FEWEST_SITES)
    sorts = [_ROUND[turn % len(_ROUND)] for turn in range(wanted)]
    wayside = [spot for spot in free if land.ways_from(spot) and not land.on_river(spot)]
    placer.scatter(["wayside"] * (len(wayside) // _STEPS_TO_A_WAYSIDE), wayside, spacing=1)
    sorts = placer.scatter(sorts, wild, spacing=2)
    sorts = placer.scatter(sorts, wild, spacing=1)
    placer.scatter(sorts, free, spacing=0)


class _Placer:
    def __init__(self, land: Land, chance: Chance) -> None:
        self.land = land
        self.uses: Counter[Site] = Counter()
        self.sites = {
            sort: [site for site in chance.shuffled(sites_of(sort)) if land.climate.id not in site.not_in]
            for sort in get_args(Sort)
        }

    def mark_crossings(self) -> None:
        for spot in self.land.waters:
            if spot not in self.land.settlements and (crossing := self.land.crossing(spot)):
                self._place(crossing, [spot])

    def scatter(self, sorts: list[Sort], spots: list[Spot], spacing: int) -> list[Sort]:
        """Places a site of each sort, with `spacing` clear hexes around it. Returns those that found no room."""
        land, left = self.land, []
        crowded = {near for spot in [*land.sites, *land.settlements] for near in land.around(spot, min(spacing, 1))}
        waiting = iter(spots)
        hand: list[Spot] = []
        for sort in sorts:
            # Drop the oldest candidate each time, or spots that suit no site would fill the list.
            hand = [spot for spot in hand[1:] if spot not in crowded]
            hand.extend(islice((spot for spot in waiting if spot not in crowded), _SPOTS_TRIED - len(hand)))
            if (placed := self._place(sort, hand)) is None:
                left.append(sort)
            else:
                crowded.update(land.around(placed, spacing))
        return left

    def _place(self, sort: Sort, spots: list[Spot]) -> Spot | None:
        """Puts down the least used site that suits any of some spots."""
        tags = {spot: _tags(self.land, spot) for spot in spots}
        for site in sorted(self.sites[sort], key=self.uses.__getitem__):
            for spot in spots:
                if tags[spot].intersection(site.on):
                    self.land.sites[spot] = site
                    self.uses[site] += 1
                    return spot
        return None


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
