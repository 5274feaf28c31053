"""Straight lines across hexes."""

from collections.abc import Callable
from functools import lru_cache

from rules.core.hexes import Hex, nearest_hex

_NUDGE = 1e-6


def line_is_open(start: Hex, end: Hex, blocks: Callable[[Hex], bool]) -> bool:
    """Only what lies between can block. Where the line runs along an edge, it takes both sides to do so."""
    return not any(
        all(blocks(Hex(start.q + q, start.r + r)) for q, r in sides)
        for sides in _between(end.q - start.q, end.r - start.r)
    )


@lru_cache(maxsize=4096)
def _between(q: int, r: int) -> tuple[frozenset[Hex], ...]:
    steps = Hex(0, 0).distance(Hex(q, r))
    return tuple(
        frozenset(nearest_hex(q * n / steps + nudge, r * n / steps + 2 * nudge) for nudge in (_NUDGE, -_NUDGE))
        for n in range(1, steps)
    )
