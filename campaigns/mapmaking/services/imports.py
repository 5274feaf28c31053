"""What a referee does with an import: begin it, choose how it is read, and confirm or discard it."""

from django.db import transaction
from django.utils import timezone

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign, Seat
from campaigns.common.exceptions import Refused
from campaigns.common.jobs import enqueue
from campaigns.mapmaking.models import Import, Status, Upload
from campaigns.mapmaking.schemas.imports import ImportChoices, NewParty
from campaigns.mapmaking.tasks import advance_import
from campaigns.maps.bulk import inserting_values
from campaigns.maps.models import Map
from campaigns.maps.services.key import check_terrains

OPEN_IMPORTS = 20


class OutOfTurn(Refused):
    """The action is not allowed in the import's current status."""


@transaction.atomic
def begin_import(
    campaign: Campaign, name: str, choices: ImportChoices, data: bytes | None = None, party: NewParty | None = None
) -> Import:
    """A blank map has nothing to preview, so it is stored at once. With `party`, one is started on the new map."""
    _check(campaign, choices, has_file=data is not None)
    job = campaign.imports.create(name=name, first_party=party.model_dump() if party else None)
    if data is not None:
        inserting_values(Upload, ("job", "data"), [(job.pk, data)]).run()
    lock_campaign(campaign.pk)  # only now, so that orders do not wait while the file is written
    if campaign.imports.exclude(status=Status.DONE).count() > OPEN_IMPORTS:
        raise Refused(f"A campaign is limited to {OPEN_IMPORTS} unfinished imports. Confirm or discard one first.")
    return _queue_job(job, Status.STORING if choices.blank else Status.READING, choices)


@transaction.atomic
def choose(job: Import, change: ImportChoices) -> Import:
    """Reads the map again, with these choices added to the earlier ones."""
    job = _locked(job)
    if job.status in (Status.STORING, Status.DONE):
        raise OutOfTurn("This import has been confirmed, so its choices are settled.")
    old, has_file = ImportChoices.model_validate(job.choices), Upload.objects.filter(job=job).exists()
    if not (has_file or old.generate or old.blank):
        raise OutOfTurn("This file could not be read, and was not kept. Upload another.")
    sent = {name: getattr(change, name) for name in change.model_fields_set}
    added = {"terrains": old.terrains | change.terrains, "columns": old.columns | change.columns}
    choices = old.model_copy(update=sent | added)
    _check(job.campaign, choices, has_file=has_file)
    return _queue_job(job, Status.READING, choices)


@transaction.atomic
def confirm(job: Import, author: Seat, name: str | None = None) -> Import:
    """Confirming again changes nothing."""
    job = _locked(job)
    if job.status in (Status.STORING, Status.DONE):
        return job
    if job.status != Status.READY:
        raise OutOfTurn(job.detail or "The map is still being read. Confirm it once it is ready.")
    choices = ImportChoices.model_validate(job.choices)
    if choices.onto and job.campaign.imports.filter(status=Status.STORING, choices__onto=str(choices.onto)).exists():
        raise OutOfTurn("Another merge on to that map is under way. Confirm this one when it has finished.")
    job.name, job.author = name or job.name, author
    return _queue_job(job, Status.STORING, choices)


@transaction.atomic
def discard_import(job: Import) -> bool:
    """Stops any work on the import. Also deletes an empty campaign made for it, and returns whether it did."""
    campaign = lock_campaign(job.campaign_id)
    unfinished = Import.objects.filter(pk=job.pk).exclude(status=Status.DONE).exists()
    Import.objects.filter(pk=job.pk).delete()
    if job.first_party and unfinished and _is_bare(campaign):
        campaign.delete()
        return True
    return False


def _is_bare(campaign: Campaign) -> bool:
    kept = (
        Map.with_hidden.filter(campaign=campaign),
        campaign.imports.all(),
        campaign.tables.all(),
        campaign.pages.all(),
        campaign.handouts.all(),
        campaign.reminders.all(),
    )
    rules = (campaign.ruleset_text, campaign.house_rules, campaign.rules_set_aside, campaign.calendar, campaign.almanac)
    return not any(rules) and not any(rows.exists() for rows in kept) and campaign.seats.count() <= 1


def _locked(job: Import) -> Import:
    lock_campaign(job.campaign_id)
    if fresh := Import.objects.select_for_update(no_key=True).filter(pk=job.pk).first():
        return fresh
    raise OutOfTurn("This import has been discarded.")


def _check(campaign: Campaign, choices: ImportChoices, has_file: bool) -> None:
    if has_file + bool(choices.generate) + bool(choices.blank) != 1:
        raise Refused("A map comes from just one of a file, `text`, `generate` and `blank`.")
    check_terrains(campaign, [*choices.terrains.values(), choices.blank.terrain if choices.blank else None])
    if choices.onto and not has_file:
        raise Refused("Only a file can be merged on to a map.")
    if choices.onto and not campaign.maps.filter(pk=choices.onto).exists():
        raise Refused("This campaign has no such map to merge on to.")


def _queue_job(job: Import, status: Status, choices: ImportChoices) -> Import:
    """Queues the import's job. Any worker that is still reading with the old choices loses its lease."""
    job.status, job.choices, job.progress, job.detail = status, choices.model_dump(mode="json"), 0, ""
    job.lease_id, job.attempts = None, 0
    job.leased_until = job.touched = timezone.now()
    job.save()
    enqueue(advance_import, job)
    return job
