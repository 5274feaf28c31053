"""Exports a campaign to its file, streaming a line at a time."""

import base64
import json
import uuid
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Case, F, Q, When
from django.utils import timezone
from django.utils.text import slugify

from campaigns.access.models import Campaign
from campaigns.common.exceptions import Refused
from campaigns.common.snapshots import snapshot
from campaigns.lifecycle.archives.reader import FORMAT, MANIFEST, VERSION
from campaigns.lifecycle.archives.sections import SECTIONS, Section

_COMPUTED = {
    ("seats", "is_person"): Q(user__isnull=False),
    ("entries", "map"): Case(When(map__whole=True, then=F("map"))),
    ("reminders", "map"): Case(When(map__whole=True, then=F("map"))),
    ("handouts", "map"): Case(When(map__whole=True, then=F("map"))),
}


def file_name(campaign: Campaign) -> str:
    # Not .zip, which some browsers unpack as they save it.
    return f"{slugify(campaign.name, allow_unicode=True)[:50] or 'campaign'}-{timezone.now():%Y-%m-%d}.hexcrawl"


def write_archive(campaign_id: uuid.UUID, file: IO[bytes]) -> None:
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        campaign = Campaign.objects.filter(pk=campaign_id, deleted=None).first()
        if campaign is None:
            raise Refused("That campaign has been deleted.")
        manifest = {"format": FORMAT, "version": VERSION, "name": campaign.name, "exported": timezone.now()}
        lines = {section.name: _write_section(archive, section, campaign_id) for section in SECTIONS}
        archive.writestr(MANIFEST, json.dumps(manifest | {"lines": lines}, default=_plain, indent=2))


def _write_section(archive: ZipFile, section: Section, campaign_id: uuid.UUID) -> int:
    names, count = list(section.record.model_fields), 0
    rows = section.rows(campaign_id).values_list(*(_source(section, name) for name in names))
    encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
    with archive.open(section.file, "w", force_zip64=True) as lines:
        for row in rows.iterator(section.batch):
            lines.write(encode(dict(zip(names, row, strict=True))).encode() + b"\n")
            count += 1
    return count


def _source(section: Section, name: str) -> Any:
    return _COMPUTED.get((section.name, name), f"{name}__id" if name in section.references else name)


def _plain(value: uuid.UUID | datetime | bytes | memoryview) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)
