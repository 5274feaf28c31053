"""Accepts an uploaded campaign file and queues its import."""

from datetime import timedelta
from io import SEEK_END
from typing import IO

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaigns.access.models import User
from campaigns.common.exceptions import Refused
from campaigns.common.idempotency import record_done
from campaigns.common.jobs import enqueue
from campaigns.lifecycle import tasks
from campaigns.lifecycle.archives.reader import MEGABYTE, Archive
from campaigns.lifecycle.models import CampaignUpload

TIME_TO_STORE = timedelta(minutes=2)
"""No worker takes an upload sooner after its latest piece was stored, unless it is whole."""


def begin_import(user: User, file: IO[bytes]) -> CampaignUpload:
    """Raises ArchiveError if the manifest is invalid. A worker validates the rest."""
    name = Archive(file).manifest.name
    try:
        with transaction.atomic():
            upload = user.campaign_uploads.create(name=name, leased_until=timezone.now() + TIME_TO_STORE)
    except IntegrityError:
        raise Refused("You are importing another campaign. Wait until that is done.") from None
    size = file.seek(0, SEEK_END)
    file.seek(0)
    while data := file.read(MEGABYTE):
        with transaction.atomic():
            upload.chunks.create(data=data)
            if file.tell() == size:
                record_done()
        user.campaign_uploads.filter(pk=upload.pk, lease_id=None).update(leased_until=timezone.now() + TIME_TO_STORE)
    user.campaign_uploads.filter(pk=upload.pk, lease_id=None).update(leased_until=timezone.now())
    enqueue(tasks.unpack, upload)
    return upload
