"""A sheet's paths and barriers. They wait for its last row, since its layout settles which hexes are neighbours."""

from typing import cast

from campaigns.mapmaking.formats.limits import STEPS_IN_ALL_PATHS
from campaigns.mapmaking.formats.sheets import cells
from campaigns.mapmaking.formats.sheets.records import Record
from campaigns.maps.drafts import Draft, DraftBarrier, DraftPath, Number
from rules.core.places import BarrierKind, PathKind


class Edges:
    def __init__(self) -> None:
        self._paths: list[tuple[Number, cells.Link]] = []
        self._barriers: list[tuple[Number, cells.Link]] = []

    def add(self, record: Record, number: Number) -> None:
        self._paths.extend((number, link) for link in record.parsed("paths", cells.paths) or ())
        self._barriers.extend((number, link) for link in record.parsed("barriers", cells.barriers) or ())
        if len(self._paths) + len(self._barriers) > STEPS_IN_ALL_PATHS:
            raise record.over_limit(f"the paths and barriers past the limit of {STEPS_IN_ALL_PATHS:,} hexes")

    def draw_on(self, draft: Draft) -> list[Number]:
        """Returns the hex of each that is left out, as it joins no two neighbours."""
        strays = []
        for number, link in self._paths:
            if draft.edge(number, link.neighbour):
                draft.paths.append(DraftPath(cast(PathKind, link.kind), (number, link.neighbour)))
            else:
                strays.append(number)
        for number, link in self._barriers:
            if edge := draft.edge(number, link.neighbour):
                draft.barriers.append(DraftBarrier(cast(BarrierKind, link.kind), *edge, link.crossing))
            else:
                strays.append(number)
        return strays
