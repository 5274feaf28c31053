"""The background jobs of a map import: reading the file into a preview, and storing the map."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from campaigns.access.locks import lock_campaign
from campaigns.common.batches import batched, unflushed_transaction
from campaigns.common.exceptions import BadFile, Refused
from campaigns.common.jobs import on_error, progress_between, start_attempt
from campaigns.common.leases import Lease
from campaigns.common.models import MOST_ATTEMPTS
from campaigns.common.revisions import revising
from campaigns.mapmaking.editor.history import begin_edit
from campaigns.mapmaking.editor.patches import Patches
from campaigns.mapmaking.imports.attachments import Attachments
from campaigns.mapmaking.imports.baselines import Baselines
from campaigns.mapmaking.imports.changes import MapChanged
from campaigns.mapmaking.imports.merges import Merge
from campaigns.mapmaking.imports.packing import packed, unpacked
from campaigns.mapmaking.imports.previews import blocks_of, preview_of
from campaigns.mapmaking.imports.sources import draft_for, map_to_merge_on, merge_advice
from campaigns.mapmaking.models import WORKING, Block, DraftPart, Edit, Import, Status, Upload
from campaigns.mapmaking.schemas.imports import ImportChoices, NewParty
from campaigns.maps.announcements import announce_map
from campaigns.maps.bulk import inserting
from campaigns.maps.drafts import ColumnsUnclear, Draft
from campaigns.maps.models import Map
from campaigns.maps.open_land import open_land
from campaigns.maps.services.key import check_terrains
from campaigns.maps.services.maps import discard_hidden_map, fill_hidden_map, show_map
from campaigns.play.services.outfits import set_out, sheets_for
from campaigns.search.tasks import sweep as index_any_backlog

KEPT_FOR = timedelta(days=1)
TRIES_AT_A_MERGE = 3
BLOCKS_IN_A_BATCH = 10
OBJECTS_BETWEEN_COLLECTIONS = 500_000


def unfinished() -> QuerySet[Import]:
    return Import.objects.filter(status__in=WORKING)


def forget_finished_imports() -> None:
    """Deletes the import rows, not their maps. An import that has made no map yet is kept indefinitely."""
    Import.objects.filter(status=Status.DONE, touched__lt=timezone.now() - KEPT_FOR).delete()


def work_on(import_id: str) -> None:
    if not (lease := start_attempt(unfinished(), import_id)):
        return
    with lease.held(), _collecting_seldom():
        if lease.row.lease_id:
            discard_hidden_map(lease.row.lease_id)
        try:
            with on_error(lease, _fail, "The server failed on this map, and changed nothing. Its log has the cause."):
                _attempt(lease)
        finally:
            discard_hidden_map(lease.id)
        # Outside the transaction that finished it, which orders wait for. What a crash leaves here goes with the row.
        if lease.queryset().filter(status=Status.DONE).exists():
            Upload.objects.filter(job=lease.row).delete()
            _clear_preview(lease)
            index_any_backlog.delay()


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A draft is a great many objects, none of them garbage. Going over them took a quarter of an import's time."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _attempt(lease: Lease[Import]) -> None:
    try:
        if lease.row.is_out_of_attempts:
            raise BadFile(f"The work stopped {MOST_ATTEMPTS} times. The server may lack the memory for this map.")
        choices = ImportChoices.model_validate(lease.row.choices)
        (_read if lease.row.status == Status.READING else _store)(lease, choices)
    except ColumnsUnclear as error:
        lease.renew(status=Status.FAILED, detail=str(error), columns=[asdict(column) for column in error.columns])


@transaction.atomic
def _fail(lease: Lease[Import], sentence: str) -> None:
    """The file is kept only if other choices might still make a map of it."""
    lease.renew(status=Status.FAILED, detail=sentence)
    if not (lease.row.preview or lease.row.columns or lease.row.choices.get("onto")):
        Upload.objects.filter(job=lease.row).delete()


def _draft(lease: Lease[Import], choices: ImportChoices) -> Draft:
    lease.renew(progress=5)
    data = Upload.objects.filter(job=lease.row).values_list("data", flat=True).first()
    return draft_for(lease.row.campaign, choices, bytes(data or b""))


def _read(lease: Lease[Import], choices: ImportChoices) -> None:
    job = lease.row
    map = map_to_merge_on(job.campaign, choices) if choices.onto else None
    draft = _draft(lease, choices)
    lease.renew(progress=60)
    # Before planning changes the draft. The names of a generated region's pages depend on the campaign as it will be.
    parts = [] if choices.generate or draft.pictures else list(packed(draft, map.revision if map else None))
    merge = None
    if map:
        Baselines(map, draft).apply()
        merge = Merge(map, draft, choices)
    besides = merge_advice(job.campaign, draft)
    besides += Attachments(job.campaign, draft, merge.map if merge else None, Patches()).sentences()
    if report := merge.preview() if merge else None:
        report.changes += besides
    preview = preview_of(draft, choices).model_copy(update={"merge": report, "besides": besides})
    blocks = [Block(job=job, name=name, hexes=hexes) for name, hexes in blocks_of(draft).items()]
    _clear_preview(lease)
    _write(lease, blocks, 70, 90)
    _write(lease, [DraftPart(job=job, data=data) for data in parts], 90, 100)
    columns = [asdict(column) for column in draft.columns]
    lease.renew(status=Status.READY, progress=100, preview=preview.model_dump(mode="json"), columns=columns)


def _write(lease: Lease[Import], rows: Sequence[Model], start: int, end: int) -> None:
    """The rows of a preview, between two percentages of the progress bar."""
    batches = list(batched(rows, BLOCKS_IN_A_BATCH))
    for done, batch in enumerate(batches):
        statement = inserting(type(batch[0]), batch)
        with unflushed_transaction():
            lease.renew(progress=start + (end - start) * done // len(batches))
            statement.run()


def _clear_preview(lease: Lease[Import]) -> None:
    for model in (DraftPart, Block):
        for batch in batched(model.objects.filter(job=lease.row).values_list("pk", flat=True), BLOCKS_IN_A_BATCH):
            with unflushed_transaction():
                lease.renew()
                model.objects.filter(pk__in=batch).delete()


def _store(lease: Lease[Import], choices: ImportChoices) -> None:
    parts = list(map(bytes, lease.row.parts.order_by("pk").values_list("data", flat=True)))
    revision = map_to_merge_on(lease.row.campaign, choices).revision if choices.onto else None
    draft = (unpacked(parts, revision) if parts else None) or _draft(lease, choices)
    lease.renew(progress=35)
    if choices.onto:
        _store_merged(lease, draft, choices)
    else:
        _store_new(lease, draft)


def _store_new(lease: Lease[Import], draft: Draft) -> None:
    job = lease.row
    party = NewParty.model_validate(job.first_party) if job.first_party else None
    if party and not party.hex:
        with suppress(BadFile):
            party.hex = open_land(draft, job.campaign.game.terrains)
    map = fill_hidden_map(job.campaign, job.name, draft, lease.id, progress_between(lease, 40, 99))
    terrains = _terrains(draft)
    for _ in range(TRIES_AT_A_MERGE):
        attachments = Attachments(job.campaign, draft, None, Patches())
        with suppress(MapChanged), transaction.atomic():
            check_terrains(lock_campaign(job.campaign_id), terrains)
            show_map(map)
            attachments.write(map)
            lease.renew(status=Status.DONE, progress=100, map=map, detail=_set_out(map, party) if party else "")
            return
    raise BadFile("Someone kept editing the same pages during the import, so nothing was changed.")


def _set_out(map: Map, party: NewParty) -> str:
    """Starts the first party, or returns why it could not. The map is kept either way."""
    if not party.hex:
        return "The map has no open land for a party yet. Paint some in the editor, then start a party here."
    try:
        set_out(map, party.name, party.hex, sheets_for(map.campaign.game, party.characters))
    except Refused as refusal:
        return f"{refusal} The map is kept: start a party on it here."
    return ""


def _store_merged(lease: Lease[Import], draft: Draft, choices: ImportChoices) -> None:
    terrains, baselines = _terrains(draft), Baselines(map_to_merge_on(lease.row.campaign, choices), draft)
    baselines.apply()
    for _ in range(TRIES_AT_A_MERGE):
        merge = Merge(map_to_merge_on(lease.row.campaign, choices), draft, choices)
        attachments = Attachments(lease.row.campaign, draft, merge.map, merge.patches)
        lease.renew(progress=65)
        statements = merge.changes.statements()
        merge.patches.prepare()
        lease.renew(progress=90)
        with suppress(MapChanged), transaction.atomic():
            check_terrains(lock_campaign(lease.row.campaign_id), terrains)
            with revising(merge.map):
                merge.changes.write(statements)
            attachments.write(merge.map)
            baselines.save(_record_for_undo(lease.row, merge))
            announce_map(merge.map)
            lease.renew(status=Status.DONE, progress=100, map=merge.map, detail="")
            return
    raise BadFile("Someone kept editing the same hexes during the merge, so nothing was changed.")


def _record_for_undo(job: Import, merge: Merge) -> Edit | None:
    """Adds the merge to the undo history of whoever confirmed it, unless they have left since."""
    if merge.patches and job.author_id and (author := job.campaign.seats.filter(pk=job.author_id).first()):
        merge.patches.save(edit := begin_edit(merge.map, author, f"merge {job.name}"))
        return edit
    return None


def _terrains(draft: Draft) -> list[str]:
    """To check under the lock, since until then a terrain can be removed from the house rules."""
    return sorted({hex.terrain for hex in draft.hexes.values() if hex.terrain})
