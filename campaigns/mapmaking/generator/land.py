"""The region while it is being made. Each stage reads what the earlier ones left here."""

from collections.abc import Callable, Iterable, Iterator
from math import sqrt
from typing import Literal

from campaigns.mapmaking.generator.data_files import Climate, Site
from rules.core.hexes import Layout
from rules.core.places import PathKind

Spot = int
"""A hex's place in the land's lists."""

WATER = ("sea", "lake")
HEIGHTS = ("mountains", "peaks")


class Land:
    def __init__(self, columns: int, rows: int, layout: Layout, climate: Climate) -> None:
        self.layout, self.climate = layout, climate
        self.numbers = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
        self.spots = range(len(self.numbers))
        self.hexes = [layout.hex_at(*number) for number in self.numbers]
        self.spot_of = {hex: spot for spot, hex in enumerate(self.hexes)}
        self.near = [[self.spot_of[n] for n in hex.neighbours() if n in self.spot_of] for hex in self.hexes]
        self.points = [(hex.q + hex.r / 2, hex.r * sqrt(0.75)) for hex in self.hexes]

        self.height = [0.0 for _ in self.spots]
        self.terrain = ["plains" for _ in self.spots]
        self.downhill: dict[Spot, Spot] = {}
        self.flow = [0.0 for _ in self.spots]
        self.waters: dict[Spot, PathKind] = {}
        """The hexes that a stream or river runs through. It leaves each for the one `downhill`."""
        self.settlements: dict[Spot, str] = {}
        """Their kinds, the chief town first."""
        self.ways: dict[tuple[Spot, Spot], PathKind] = {}
        """Roads and trails, each step in both directions."""
        self.sites: dict[Spot, Site] = {}
        self.canyons: list[list[Spot]] = []
        """The hexes along the right rim of each."""

    def dry(self, spot: Spot) -> bool:
        return self.terrain[spot] not in WATER

    def dry_spots(self) -> list[Spot]:
        return [spot for spot in self.spots if self.dry(spot)]

    def on_edge(self, spot: Spot) -> bool:
        return len(self.near[spot]) < 6

    def beside(self, spot: Spot, *terrains: str) -> bool:
        return any(self.terrain[near] in terrains for near in self.near[spot])

    def on_river(self, spot: Spot) -> bool:
        return self.waters.get(spot) == "river"

    def ways_from(self, spot: Spot) -> list[PathKind]:
        return [self.ways[spot, near] for near in self.near[spot] if (spot, near) in self.ways]

    def crosses_river(self, here: Spot, there: Spot) -> bool:
        """Whether the rules charge this step for a crossing: it enters a river's hex, and not along the river."""
        along = self.on_river(here) and (self.downhill.get(here) == there or self.downhill.get(there) == here)
        return self.on_river(there) and not along

    def crossing(self, spot: Spot) -> Literal["bridge", "ford"] | None:
        """A bridge where a road meets a river, and a ford where only a trail does."""
        ways = [self.ways.get((near, spot)) for near in self.near[spot] if self.crosses_river(near, spot)]
        return "bridge" if "road" in ways else "ford" if "trail" in ways else None

    def around(self, spot: Spot, radius: int) -> list[Spot]:
        return [self.spot_of[hex] for hex in self.hexes[spot].within(radius) if hex in self.spot_of]

    def heading(self, here: Spot, there: Spot) -> str:
        """The direction of the step that points most nearly there."""
        hex, goal = self.hexes[here], self.hexes[there]

        def squared_distance(side: int) -> int:
            q, r = goal.q - hex.step(side).q, goal.r - hex.step(side).r
            return q * q + q * r + r * r

        return self.layout.heading(min(range(6), key=squared_distance))

    def outward(self, *starts: Spot, through: Callable[[Spot], bool] = lambda _: True) -> Iterator[Spot]:
        """The starts, then all that can be reached from them, nearest first."""
        queue, seen = list(starts), set(starts)
        for spot in queue:
            yield spot
            reached = [near for near in self.near[spot] if near not in seen and through(near)]
            seen.update(reached)
            queue.extend(reached)

    def patches(self, spots: Iterable[Spot]) -> list[list[Spot]]:
        """Some hexes, grouped with those of them that they touch."""
        left, patches = dict.fromkeys(spots), []
        for spot in list(left):
            if spot in left:
                patches.append(list(self.outward(spot, through=left.__contains__)))
                for taken in patches[-1]:
                    del left[taken]
        return patches


def share_out(spots: list[Spot], shares: dict[str, float]) -> Iterator[tuple[Spot, str]]:
    """Gives the first share of some hexes the first name, and so on. Hexes beyond the last share get none."""
    start = 0.0
    for name, share in shares.items():
        for spot in spots[round(start * len(spots)) : round((start + share) * len(spots))]:
            yield spot, name
        start += share
