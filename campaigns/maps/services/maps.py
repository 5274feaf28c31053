"""Storing a draft as a map, and renaming and deleting maps."""

import uuid
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from operator import attrgetter

from django.db import connection, transaction
from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.common.batches import batched, delete_in_batches, unflushed_transaction
from campaigns.common.exceptions import Conflict
from campaigns.maps.announcements import announce_name
from campaigns.maps.bulk import Statement, inserting_plain, inserting_values
from campaigns.maps.drafts import FEATURE_FACTS, Draft, DraftHex, Number
from campaigns.maps.locks import editing_map, lock_map
from campaigns.maps.models import Barrier, Feature, Map, MapHex, Path, Region
from campaigns.maps.signals import map_deleted, map_rescaled
from rules.core.hexes import Labels, format_label

ROWS_IN_A_BATCH = 250
"""A few milliseconds of SQLite's write lock, for which an order may have to wait."""
FEATURES_IN_A_BATCH = 60
"""A feature has more indexes than a hex, and is always marked for searching."""
TIMES_LARGER_ON_POSTGRESQL = 100
"""There no order waits for a batch, and the database works on its first rows while the rest are sent."""
ABANDONED_AFTER = timedelta(hours=1)

_HEX_COLUMNS = ("map_id", "column", "row", "terrain", "zone", "region_id", "description", "notes")
_LOCATED = ("map", "column", "row")

Progress = Callable[[float], None]
"""Hears what share of the work is done, from 0 to 1."""


def create_map(campaign: Campaign, name: str, draft: Draft) -> Map:
    """Inside a caller's transaction this is atomic, but holds SQLite's write lock throughout."""
    map = fill_hidden_map(campaign, name, draft, uuid.uuid4(), lambda share: None)
    show_map(map)
    return map


def fill_hidden_map(campaign: Campaign, name: str, draft: Draft, id: uuid.UUID, progress: Progress) -> Map:
    """Writes in batches of short transactions, so that orders can run between them."""
    discard_abandoned_maps()
    map = _hidden_map(campaign, name, draft, id)
    times = TIMES_LARGER_ON_POSTGRESQL if connection.vendor == "postgresql" else 1
    try:
        stored = 0
        for hexes in batched(_hexes(map, draft, _store_regions(map, draft)), times * ROWS_IN_A_BATCH):
            _store(inserting_plain(MapHex, _HEX_COLUMNS, hexes))
            stored += len(hexes)
            progress(stored / len(draft.hexes))
        for model, names, rows, size in (
            (Feature, ("id", "key", "position", *FEATURE_FACTS), _features(map, draft), FEATURES_IN_A_BATCH),
            (Path, ("side", "kind"), _paths(map, draft), ROWS_IN_A_BATCH),
            (Barrier, ("side", "kind", "crossing"), _barriers(map, draft), ROWS_IN_A_BATCH),
        ):
            for batch in batched(rows, times * size):
                _store(inserting_values(model, (*_LOCATED, *names), batch))
                progress(1)
    except BaseException:
        discard_hidden_map(id)
        raise
    return map


def show_map(map: Map) -> None:
    map.whole = True
    map.save(update_fields=["whole"])


@transaction.atomic
def rename_map(map: Map, name: str) -> None:
    lock_map(map)
    map.name = name
    Map.objects.filter(pk=map.pk).update(name=name)
    announce_name(map, name)


@transaction.atomic
def relabel_map(map: Map, labels: Labels) -> None:
    """Every hex stays where it is."""
    lock_map(map)
    map.labels = labels.value
    Map.objects.filter(pk=map.pk).update(labels=map.labels)


def rescale_map(map: Map, miles: int) -> None:
    if miles != map.miles:
        with editing_map(map):
            map.miles = miles
            Map.objects.filter(pk=map.pk).update(miles=miles)
            map_rescaled.send(Map, map=map)


def fit_bounds(map: Map) -> None:
    bounds = MapHex.objects.filter(map=map).aggregate(
        first_column=Min("column"), last_column=Max("column"), first_row=Min("row"), last_row=Max("row")
    )
    Map.objects.filter(pk=map.pk).update(**bounds)


def why_undeletable(map: Map) -> str:
    """The reason why the map cannot be deleted, if there is one."""
    if party := map.parties.active().first():
        return f"{map.name} cannot be deleted while a party stands on it: {party.name} is there."
    if party := map.parties.listed().first():
        return f"{map.name} cannot be deleted: {party.name} ended there, and its table and journal need the map."
    for party in map.campaign.parties.behind():
        if party.released and str(map.pk) in (party.released["map"], *party.released["charts"]):
            return f"{map.name} cannot be deleted while the curtain holds what {party.name} did there."
    return ""


def delete_map(map: Map) -> None:
    with transaction.atomic():
        lock_map(map)
        if reason := why_undeletable(map):
            raise Conflict("in_use", reason)
        # Only undone parties are left here. History refers to their rows, so move them to any other map.
        if elsewhere := map.campaign.parties.listed().first():
            map.parties.update(map=elsewhere.map_id)
        Map.objects.filter(pk=map.pk).update(whole=False)
        map.campaign.pages.filter(generated_with=map, handouts=None).delete()
        map_deleted.send(Map, map=map)
        announce_name(map, None)
    # After the commit, so that the lock is not held while a large map is deleted.
    transaction.on_commit(lambda: discard_hidden_map(map.pk))


def discard_hidden_map(id: uuid.UUID) -> None:
    """Deletes a hidden map in batches. A visible map is left alone."""
    for map in Map.with_hidden.filter(pk=id, whole=False):
        for model in (Barrier, Path, Feature, MapHex):
            delete_in_batches(model.objects.filter(map=map), ROWS_IN_A_BATCH)
        map.delete()


def abandoned_maps() -> QuerySet[Map]:
    """Hidden maps left by a process that was killed while filling or deleting them."""
    return Map.with_hidden.filter(whole=False, created__lt=timezone.now() - ABANDONED_AFTER)


def discard_abandoned_maps() -> None:
    for map in abandoned_maps():
        discard_hidden_map(map.pk)


def first_key(number: Number, position: int) -> str:
    """The key of a feature that a map starts with."""
    return f"{format_label(*number)}/{position}"


def hex_row(map: Map, number: Number, hex: DraftHex) -> MapHex:
    return MapHex(**dict(zip(_HEX_COLUMNS, _hex_values(map.pk, number, hex, None), strict=True)))


def _hex_values(map_id: object, number: Number, hex: DraftHex, region_id: int | None) -> tuple[object, ...]:
    return map_id, *number, hex.terrain or "", hex.zone or "wilderness", region_id, hex.description, hex.notes


def _hidden_map(campaign: Campaign, name: str, draft: Draft, id: uuid.UUID) -> Map:
    bounds = draft.bounds()
    with transaction.atomic():
        number = lock_campaign(campaign.pk).last_map_number + 1
        Campaign.objects.filter(pk=campaign.pk).update(last_map_number=number)
        return Map.with_hidden.create(
            id=id,
            campaign=campaign,
            number=number,
            name=name,
            layout=draft.layout.value,
            labels=draft.labels.value,
            miles=draft.miles,
            **bounds,
        )


def _store(statement: Statement) -> None:
    with unflushed_transaction():
        statement.run()


def add_bare_hexes(map: Map, numbers: Iterable[Number], terrain: str = "") -> None:
    """Call it inside `editing_map`, with numbers that the map lacks."""
    map_id, bare = Map._meta.pk.get_db_prep_save(map.pk, connection), DraftHex(terrain)
    inserting_plain(MapHex, _HEX_COLUMNS, (_hex_values(map_id, number, bare, None) for number in numbers)).run()


def _store_regions(map: Map, draft: Draft) -> dict[str | None, int]:
    """Returns their ids."""
    names = sorted({hex.region for hex in draft.hexes.values() if hex.region})
    for batch in batched(((map.pk, name, draft.tribes.get(name, "")) for name in names), FEATURES_IN_A_BATCH):
        _store(inserting_values(Region, ("map", "name", "tribe"), batch))
    return dict(map.regions.values_list("name", "id"))


def _hexes(map: Map, draft: Draft, region_ids: dict[str | None, int]) -> Iterator[tuple[object, ...]]:
    map_id = str(Map._meta.pk.get_db_prep_save(map.pk, connection))
    for number, hex in draft.hexes.items():
        yield _hex_values(map_id, number, hex, region_ids.get(hex.region))


def _features(map: Map, draft: Draft) -> Iterator[tuple[object, ...]]:
    facts = attrgetter(*FEATURE_FACTS)
    for number, hex in draft.hexes.items():
        if hex.features:
            for position, feature in enumerate(hex.features, 1):
                yield map.pk, *number, uuid.uuid4(), first_key(number, position), position, *facts(feature)


def _paths(map: Map, draft: Draft) -> Iterator[tuple[object, ...]]:
    for (number, side), kinds in draft.path_edges().items():
        for kind in sorted(kinds):
            yield map.pk, *number, side, kind


def _barriers(map: Map, draft: Draft) -> Iterator[tuple[object, ...]]:
    for (number, side), barrier in draft.barrier_edges().items():
        yield map.pk, *number, side, barrier.kind, barrier.crossing or ""
