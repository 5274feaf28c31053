"""Storing a draft as a map."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from campaigns.access.models import Campaign
from campaigns.access.services import lock_campaign
from campaigns.maps.drafts import Draft
from campaigns.maps.models import Barrier, Feature, Located, Map, MapHex, Path, Region
from rules.core.hexes import format_label

ROWS_IN_A_BATCH = 1_000
ABANDONED_AFTER = timedelta(hours=1)

Row = TypeVar("Row", bound=Located)


def create_map(campaign: Campaign, name: str, draft: Draft) -> Map:
    """Fills a hidden map in short transactions, so that tables in play can write between them, then shows it.

    Inside a caller's transaction it is still all or nothing, but it holds SQLite's write lock throughout.
    """
    _discard_abandoned_maps()
    map = _hidden_map(campaign, name, draft)
    try:
        _store(MapHex, _hexes(map, draft))
        _store(Feature, _features(map, draft))
        _store(Path, _paths(map, draft))
        _store(Barrier, _barriers(map, draft))
        map.whole = True
        map.save(update_fields=["whole"])
    except BaseException:
        map.delete()
        raise
    return map


def _hidden_map(campaign: Campaign, name: str, draft: Draft) -> Map:
    columns, rows = zip(*draft.hexes, strict=True)
    with transaction.atomic():
        lock_campaign(campaign.pk)
        last = Map.with_hidden.filter(campaign=campaign).aggregate(last=Max("number"))["last"] or 0
        return Map.with_hidden.create(
            campaign=campaign,
            number=last + 1,
            name=name,
            layout=draft.layout.value,
            first_column=min(columns),
            last_column=max(columns),
            first_row=min(rows),
            last_row=max(rows),
        )


def _discard_abandoned_maps() -> None:
    """A process that is killed while filling a map cannot clear up after itself."""
    for map in Map.with_hidden.filter(whole=False, created__lt=timezone.now() - ABANDONED_AFTER):
        map.delete()


def _store(model: type[Row], rows: Iterator[Row]) -> None:
    while batch := list(islice(rows, ROWS_IN_A_BATCH)):
        with transaction.atomic():
            model._default_manager.bulk_create(batch)


def _hexes(map: Map, draft: Draft) -> Iterator[MapHex]:
    names = sorted({hex.region for hex in draft.hexes.values() if hex.region})
    with transaction.atomic():
        regions = Region.objects.bulk_create(
            Region(map=map, name=name, tribe=draft.tribes.get(name, "")) for name in names
        )
    region_ids: dict[str | None, int] = {region.name: region.pk for region in regions}
    for (column, row), hex in draft.hexes.items():
        yield MapHex(
            map_id=map.pk,
            column=column,
            row=row,
            terrain=hex.terrain or "",
            zone=hex.zone or "wilderness",
            region_id=region_ids.get(hex.region),
            description=hex.description,
            notes=hex.notes,
        )


def _features(map: Map, draft: Draft) -> Iterator[Feature]:
    for (column, row), hex in draft.hexes.items():
        for position, feature in enumerate(hex.features, 1):
            key = f"{format_label(column, row)}/{position}"
            yield Feature(map_id=map.pk, column=column, row=row, key=key, position=position, **asdict(feature))


def _paths(map: Map, draft: Draft) -> Iterator[Path]:
    for ((column, row), side), kinds in draft.path_edges().items():
        for kind in sorted(kinds):
            yield Path(map_id=map.pk, column=column, row=row, side=side, kind=kind)


def _barriers(map: Map, draft: Draft) -> Iterator[Barrier]:
    for ((column, row), side), barrier in draft.barrier_edges().items():
        crossing = barrier.crossing or ""
        yield Barrier(map_id=map.pk, column=column, row=row, side=side, kind=barrier.kind, crossing=crossing)
