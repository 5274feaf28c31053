from django.db import models
from django.utils import timezone

from campaigns.access.models import Campaign, Seat
from campaigns.common.models import Job
from campaigns.maps.models import Map
from campaigns.play.models import Order
from rules.core.limits import CHARACTERS_IN_A_NAME


class Status(models.TextChoices):
    READING = "reading"
    READY = "ready"
    STORING = "storing"
    DONE = "done"
    FAILED = "failed"


WORKING = (Status.READING, Status.STORING)


class Import(Job):
    """A map import: its status and choices, from upload through preview to storing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    choices = models.JSONField(default=dict)
    first_party = models.JSONField(null=True, help_text="Set when the campaign was started for this map.")
    status = models.CharField(max_length=8, choices=Status, default=Status.READING)
    preview = models.JSONField(null=True)
    columns = models.JSONField(default=list, help_text="Of a sheet, how each was read.")
    map = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+", help_text="What it made or changed.")
    author = models.ForeignKey(
        Seat, models.SET_NULL, null=True, related_name="+", help_text="Who confirmed it, and can undo a merge."
    )
    touched = models.DateTimeField(default=timezone.now, help_text="When a referee last did something with it.")

    class Meta:
        db_table = "imports_import"
        ordering = ["touched"]

    def __str__(self) -> str:
        return self.name

    @property
    def working(self) -> bool:
        return self.status in WORKING


class Upload(models.Model):
    """An import's file.

    It is in the database, the only storage that web and worker processes share, and in its own table so that progress
    updates do not rewrite it.
    """

    job = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="upload")
    data = models.BinaryField()

    class Meta:
        db_table = "imports_upload"

    def __str__(self) -> str:
        return str(self.job_id)


class Block(models.Model):
    """One block of a preview's hexes, or the overview of their terrain."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="blocks", db_index=False)
    name = models.CharField(max_length=16)
    hexes = models.JSONField()

    class Meta:
        db_table = "imports_block"
        constraints = [models.UniqueConstraint(fields=["job", "name"], name="one_block_a_name")]

    def __str__(self) -> str:
        return self.name


class DraftPart(models.Model):
    """A part of the draft that a preview shows, kept so that storing it need not read the file again."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.job_id)


class Edit(models.Model):
    """One step of a referee's own undo history on a map."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    summary = models.TextField(help_text='Follows "Undo" or "Redo".')
    undone = models.BooleanField(default=False)
    order = models.ForeignKey(
        Order, models.CASCADE, null=True, blank=True, related_name="+", help_text="If it changed a party's chart."
    )

    class Meta:
        db_table = "editor_edit"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.summary


class MergedNotes(models.Model):
    """What one merge took from an export's notes. The next merge of those notes starts from there."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    edit = models.ForeignKey(Edit, models.SET_NULL, null=True, related_name="+", help_text="Until it is forgotten.")
    export = models.CharField(max_length=12)
    fingerprints = models.JSONField(help_text="Of each hex, feature and page that had changed in the notes.")

    class Meta:
        verbose_name_plural = "merged notes"

    def __str__(self) -> str:
        return self.export


class Patch(models.Model):
    """Places at which an edit turned one value of one layer into another."""

    edit = models.ForeignKey(Edit, models.CASCADE, related_name="patches")
    layer = models.CharField(max_length=30)
    places = models.JSONField()
    size = models.PositiveIntegerField(default=1, help_text="How many places.")
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    undone = models.BooleanField(default=False, help_text="Its own, so that an interrupted undo can be finished.")

    class Meta:
        db_table = "editor_patch"
        ordering = ["id"]
        verbose_name_plural = "patches"

    def __str__(self) -> str:
        return self.layer
