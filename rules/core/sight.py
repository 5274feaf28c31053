"""Straight lines across hexes."""

from collections.abc import Callable
from functools import lru_cache

from rules.core.hexes import Hex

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
        frozenset(_nearest(q * n / steps + nudge, r * n / steps + 2 * nudge) for nudge in (_NUDGE, -_NUDGE))
        for n in range(1, steps)
    )


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > max(off_r, off_s):
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)
