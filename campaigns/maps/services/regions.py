"""Writing many of a map's regions at once. Call these inside `editing_map`."""

from collections.abc import Iterable, Mapping

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.maps.bulk import deleting, inserting_values, updating
from campaigns.maps.models import Map, MapHex, Region


def region_ids(map: Map, names: Iterable[str]) -> dict[str, int]:
    """Of all the map's regions, once those that it lacked of these are made."""
    missing = sorted(set(names).difference(map.regions.values_list("name", flat=True)))
    inserting_values(Region, ("map", "name", "tribe"), ((map.pk, name, "") for name in missing)).run()
    return dict(map.regions.values_list("name", "id"))


def set_tribes(map: Map, tribes: Mapping[str, str]) -> None:
    """By the regions' names."""
    ids = region_ids(map, tribes)
    updating(Region, "tribe", ("id",), ((tribe, ids[name]) for name, tribe in tribes.items())).run()


def vacant_regions(map: Map) -> QuerySet[Region]:
    return map.regions.filter(~Exists(MapHex.objects.filter(region=OuterRef("pk"))))


def delete_unused_regions(map: Map) -> None:
    """Not by `delete`, which would make a model of each, to look for hexes that it is known not to have."""
    deleting(Region, vacant_regions(map).filter(tribe="").values_list("id", flat=True)).run()
