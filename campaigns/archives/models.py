import uuid

from django.db import models

from campaigns.access.models import User
from rules.core.limits import CHARACTERS_IN_A_NAME


class CampaignImportStatus(models.TextChoices):
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Arrival(models.Model):
    """An uploaded campaign on its way in. While it is working, the row is the queue."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="arrivals")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    status = models.CharField(max_length=7, choices=CampaignImportStatus, default=CampaignImportStatus.WORKING)
    progress = models.PositiveSmallIntegerField(default=0, help_text="Per cent.")
    detail = models.TextField(blank=True, help_text="What went wrong.")
    claim = models.UUIDField(null=True, help_text="The latest attempt, and the id of the campaign that it fills.")
    claimed_until = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=models.Q(status="working"), name="one_arrival_at_a_time")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def campaign(self) -> uuid.UUID | None:
        return self.claim if self.status == CampaignImportStatus.DONE else None


class Parcel(models.Model):
    """A piece of the upload. It is in the database, which is all that web and workers share."""

    arrival = models.ForeignKey(Arrival, models.CASCADE, related_name="parcels")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.arrival}"
