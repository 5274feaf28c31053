"""Hexes as their referee reads them."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from campaigns.maps.areas import Area
from campaigns.maps.models import Feature, Map, MapHex
from campaigns.maps.overviews import overview_of
from campaigns.maps.schemas import DrawnFeature, DrawnHex, KeyedHex
from campaigns.maps.selectors.areas import barriers_in, paths_in
from campaigns.maps.selectors.maps import features_at
from rules.core import places
from rules.core.hexes import Layout, format_label

_DRAWN = ("column", "row", "terrain", "zone", "region__name")


def drawn_hexes(map: Map, area: Area) -> dict[str, DrawnHex]:
    layout = map.grid
    paths, barriers = paths_in(map, area), barriers_in(map, area)
    features = defaultdict(list)
    for feature in area.select(Feature, map).values("column", "row", *DrawnFeature.model_fields):
        features[feature["column"], feature["row"]].append(feature)
    drawn = {}
    # Most hexes are bare ground like many others, so equal ones share one cached object.
    alike: dict[object, DrawnHex] = {}
    rows = area.select(MapHex, map).annotate(written=~Q(description="", notes=""))
    for column, row, terrain, zone, region, written in rows.values_list(*_DRAWN, "written"):
        hex = layout.hex_at(column, row)
        unlike_others = (column, row) in features or hex in paths or hex in barriers
        kind = hex if unlike_others else (terrain, zone, region, written)
        if kind not in alike:
            alike[kind] = DrawnHex.model_validate(
                {
                    "terrain": terrain or None,
                    "zone": zone,
                    "region": region,
                    "features": features.get((column, row), []),
                    "keyed": written or (column, row) in features,
                    **_edges(layout, paths.get(hex, ()), barriers.get(hex, ())),
                }
            )
        drawn[format_label(column, row)] = alike[kind]
    return drawn


def map_overview(map: Map) -> dict[str, object]:
    rows = MapHex.objects.filter(map=map).order_by("column", "row").values_list(*_DRAWN)
    return overview_of(
        rows.iterator(), lambda terrain, zone, region: {"terrain": terrain or None, "zone": zone, "region": region}
    )


def keyed_hex(hex: MapHex, place: places.Place | None = None) -> KeyedHex:
    """A caller that has the hex's `place` at hand saves the queries for its edges."""
    map = hex.map
    area, at = Area.at(hex.column, hex.row), map.grid.hex_at(hex.column, hex.row)
    paths = place.paths if place else paths_in(map, area).get(at, ())
    barriers = place.barriers if place else barriers_in(map, area).get(at, ())
    return KeyedHex.model_validate(
        {
            "terrain": hex.terrain or None,
            "zone": hex.zone,
            "region": hex.region.name if hex.region else None,
            "tribe": hex.region.tribe if hex.region else "",
            "description": hex.description,
            "notes": hex.notes,
            "features": features_at(map, hex.column, hex.row),
            **_edges(map.grid, paths, barriers),
        }
    )


def _edges(layout: Layout, paths: tuple[places.Path, ...], barriers: tuple[places.Barrier, ...]) -> dict[str, Any]:
    return {
        "paths": [{"kind": path.kind, "direction": layout.direction(path.side)} for path in paths],
        "barriers": [
            {"kind": barrier.kind, "direction": layout.direction(barrier.side), "crossing": barrier.crossing}
            for barrier in barriers
        ],
    }
