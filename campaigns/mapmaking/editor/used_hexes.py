"""Which hexes must stay when the map shrinks, as it does when growth is undone or it is fitted to its picture."""

from typing import Any

from django.db.models import QuerySet

from campaigns.maps.areas import Area
from campaigns.maps.drafts import Number
from campaigns.maps.models import Barrier, Feature, Map, MapHex, Path
from campaigns.parties.models import ChartedHex


def used_hexes(map: Map, area: Area) -> set[Number]:
    """Those in the area that have more than a terrain. It may give some outside it too."""
    holders: tuple[QuerySet[Any], ...] = (
        area.select(MapHex, map).exclude(zone="wilderness", region=None, description="", notes=""),
        area.select(Feature, map),
        area.select(ChartedHex, map),
        map.parties.all(),
        # Those of a feature keep their hex only for as long as the feature does.
        map.handouts.filter(feature_key=""),
        map.campaign.reminders.filter(map=map, feature=None),
    )
    used: set[Number] = set()
    for rows in holders:
        used.update(rows.values_list("column", "row"))
    # An edge is stored at only one of its two hexes.
    for edges in (area.widened(1).select(Path, map), area.widened(1).select(Barrier, map)):
        for column, row, side in edges.values_list("column", "row", "side"):
            used |= {(column, row), map.grid.across(column, row, side)}
    return used
