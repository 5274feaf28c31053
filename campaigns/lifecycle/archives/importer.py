"""Imports a campaign file in batches of short transactions. The campaign is hidden until the last one commits.

Until then it is marked as deleted and has no owner. Each batch renews the `deleted` date, so if the process is killed,
the sweep that finishes deletions also removes the partial import.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.db.models import JSONField, Model
from django.utils import timezone

from campaigns.access.cleanup import clear_campaign
from campaigns.access.models import Campaign, Role, Seat, User
from campaigns.access.names import has_namesake
from campaigns.access.services.seats import new_guest
from campaigns.common.json_text import to_json
from campaigns.feeds.models import Message
from campaigns.feeds.redaction import redact_whole
from campaigns.lifecycle.archives import records
from campaigns.lifecycle.archives.ids import IdMap
from campaigns.lifecycle.archives.reader import Archive, ArchiveError, errors_in
from campaigns.lifecycle.archives.sections import SECTIONS, Section
from campaigns.lifecycle.archives.upgrades import Line
from campaigns.lifecycle.archives.validation.base import require
from campaigns.lifecycle.archives.validation.campaigns import validate_campaign, validate_party
from campaigns.lifecycle.archives.validation.histories import validate_histories
from campaigns.lifecycle.archives.validation.rows import Validator
from campaigns.mapmaking.models import Patch
from campaigns.maps.bulk import inserting
from campaigns.parties.models import Party
from campaigns.play.models import Order, Status

BYTES_IN_A_BATCH = 1024 * 1024
PEOPLE_IN_A_CAMPAIGN = 5_000

Report = Callable[[int], None]
"""Hears the percentage done at each batch, and 100 only inside the transaction that shows the campaign."""

_NAMED = {key.related_model for section in SECTIONS for key in section.references.values()}


def import_campaign(
    archive: Archive, owner: User | None, id: uuid.UUID | None = None, report: Report = lambda percent: None
) -> Seat:
    """Returns the owner's seat (a new guest's if there is no `owner`). On ArchiveError, nothing is left behind."""
    id = id or uuid.uuid4()
    try:
        return _Importer(archive, id, report).run(owner)
    except BaseException:
        with suppress(DatabaseError):
            clear_campaign(str(id))
        raise


class _Importer:
    def __init__(self, archive: Archive, id: uuid.UUID, report: Report) -> None:
        self.archive, self.report = archive, report
        self.keys: defaultdict[Any, dict[Any, Any]] = defaultdict(dict)
        """By model, the primary key here of each id in the file."""
        self.lineages: dict[uuid.UUID, tuple[uuid.UUID | None, uuid.UUID | None]] = {}
        self.people: list[Seat] = []
        self.owners: list[Seat] = []
        self.pending: list[uuid.UUID] = []
        lines = [line for _, (_, line, _) in zip(range(2), archive.lines(SECTIONS[0]), strict=False)]
        with errors_in(SECTIONS[0].file):
            require(len(lines) == 1, "it should have one line")
            fields = dict(records.access.Campaign.model_validate(lines[0]))
            self.ids = IdMap(fields["id"], id)
            self.campaign = Campaign(**fields | {"id": id}, deleted=timezone.now())
            self.validator = Validator(self.campaign)

    def run(self, owner: User | None) -> Seat:
        inserting(Campaign, [self.campaign]).run()
        for section in SECTIONS[1:]:
            self._load(section)
        self._link_parties()
        validate_campaign(self.campaign)
        for _ in validate_histories(self.campaign, self.archive):
            self._renew()
        for party in self.campaign.parties.iterator():
            validate_party(party)
            if self.archive.version == 1:
                with errors_in("messages.jsonl"):
                    redact_whole(party.audience.messages.all())
            self._renew()
        with self._batch_transaction():
            return self._show(owner)

    @contextmanager
    def _batch_transaction(self) -> Iterator[None]:
        with transaction.atomic():
            self._renew()
            yield

    def _renew(self) -> None:
        now = timezone.now()
        if not Campaign.objects.filter(pk=self.campaign.pk, deleted=self.campaign.deleted).update(deleted=now):
            raise ArchiveError("The import stood still for so long that it was cleared away. Start it again.")
        self.campaign.deleted = now
        self.report(min(99, int(100 * self.archive.share_read)))

    def _load(self, section: Section) -> None:
        batch: list[Model] = []
        size = 0
        for number, line, length in self.archive.lines(section):
            with errors_in(f"{section.file}, line {number}"):
                batch.append(self._row(section, line))
            size += length
            if len(batch) >= section.batch or size > BYTES_IN_A_BATCH:
                self._store(section, batch)
                batch, size = [], 0
        self._store(section, batch)
        if section.model in _NAMED and section.model._meta.auto_field:
            numbers = section.rows(self.campaign.pk).values_list("pk", flat=True)
            self.keys[section.model] = dict(zip(self.keys[section.model], numbers, strict=True))

    def _store(self, section: Section, batch: list[Model]) -> None:
        if not batch:
            return
        try:
            with errors_in(section.file):
                statement = inserting(section.model, batch)
            with self._batch_transaction():
                statement.run()
        except IntegrityError as error:
            raise ArchiveError(f"{section.file}: two of its lines are about the same thing.") from error
        except DataError as error:
            raise ArchiveError(f"{section.file}: the database cannot hold one of its values.") from error

    def _row(self, section: Section, line: Line) -> Model:
        fields = section.record.model_validate(line).__dict__
        is_person, is_owner = fields.pop("is_person", False), fields.pop("is_owner", False)
        if section.model is Party:
            self.lineages[fields["id"]] = (fields["origin"], fields["heir"])
            fields["origin"] = fields["heir"] = None
        self._rename(section, fields)
        if section.within == "campaign":
            fields["campaign_id"] = self.campaign.pk
        row = section.model(**fields, **section.only)
        self._rename_history(row)
        self.validator.check(row)
        if isinstance(row, Seat) and is_person:
            self.people.append(row)
            require(len(self.people) <= PEOPLE_IN_A_CAMPAIGN, f"a file is limited to {PEOPLE_IN_A_CAMPAIGN:,} people")
            self.owners += [row] * (is_owner and row.role == Role.REFEREE)
        elif isinstance(row, Order) and row.status == Status.PENDING:
            self.pending.append(row.id)
            row.status = Status.PROPOSED  # or a worker would play it on half a campaign
        return row

    def _rename(self, section: Section, fields: dict[str, Any]) -> None:
        if "id" in fields:
            old = fields.pop("id")
            if isinstance(old, uuid.UUID):
                fields["id"] = self.ids.id(old)
            if section.model in _NAMED:
                require(old not in self.keys[section.model], "an earlier line has the same id")
                self.keys[section.model][old] = fields.get("id")
        for name, key in section.references.items():
            old = fields.pop(name)
            if old is not None and not key.db_constraint:  # type: ignore[attr-defined]  # it may name someone who left
                fields[key.attname] = self.ids.id(old)
            else:
                fields[key.attname] = self._key(key.related_model, old, name)

    def _key(self, model: Any, old: Any, name: str) -> Any:
        if old is not None and old not in self.keys[model]:
            raise ValueError(f"its {name} is {old}, which is not in the file")
        return self.keys[model].get(old)

    def _rename_history(self, row: Model) -> None:
        if isinstance(row, Message):
            row.text = self._within_text(row.text)
            if row.about:
                row.about, row.revision = self.ids.id(row.about), uuid.uuid4()
                row.patch = self._within_text(row.patch or "")
        elif isinstance(row, Patch):  # its values, and a region's name in its places, are a referee's words
            if row.layer.startswith(("feature", "page", "handout")):
                row.places = self.ids.within(row.places)
            if row.layer == "handout":
                row.before, row.after = self.ids.within([row.before, row.after])
        else:
            for field in row._meta.concrete_fields:
                if isinstance(field, JSONField) and isinstance(value := getattr(row, field.name), dict | list):
                    setattr(row, field.name, self.ids.within(value))

    def _within_text(self, text: str) -> str:
        return to_json(self.ids.within(json.loads(text)))

    def _link_parties(self) -> None:
        for id, (origin, heir) in self.lineages.items():
            with errors_in("parties.jsonl"):
                links = {"origin": self._key(Party, origin, "origin"), "heir": self._key(Party, heir, "heir")}
            if origin or heir:
                with self._batch_transaction():
                    Party.objects.filter(pk=self.keys[Party][id]).update(**links)

    def _show(self, owner: User | None) -> Seat:
        seat = self._seat_owner(owner)
        for person in self.people:
            if not person.is_referee:
                Seat.objects.filter(pk=person.pk).update(user=new_guest(person.name))
        for id in self.pending:
            Order.objects.filter(id=id).update(status=Status.PENDING)
        Campaign.objects.filter(pk=self.campaign.pk).update(deleted=None)
        self.report(100)
        return Seat.objects.select_related("campaign").get(pk=seat.pk)

    def _seat_owner(self, owner: User | None) -> Seat:
        """Gives the owner the referee's seat with their name, or else the old owner's.

        Other referees need a new invitation.
        """
        referees = [person for person in self.people if person.role == Role.REFEREE]
        namesakes = [seat for seat in referees if owner and seat.name.casefold() == str(owner).casefold()]
        if theirs := namesakes or self.owners:
            seat = Seat.objects.get(pk=theirs[0].pk)
        else:
            seat = self.campaign.seats.create(name="Referee", role=Role.REFEREE, audience=self.campaign.referees)
        seat.user, seat.is_owner = owner or new_guest(seat.name), True
        name_in_file, seat.name = seat.name, str(seat.user)
        if has_namesake(seat):
            seat.name = name_in_file
        seat.save(update_fields=["user", "is_owner", "name"])
        return seat
