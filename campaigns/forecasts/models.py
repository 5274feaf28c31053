import uuid

from django.db import models

from campaigns.access.models import Membership
from campaigns.parties.models import Party


class ForecastStatus(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Forecast(models.Model):
    """Each person has one at most. The row is the queue, and the task is a nudge."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    asker = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    party = models.ForeignKey(Party, models.CASCADE, related_name="+")
    true_map = models.BooleanField(help_text="It was played on what only referees know.")
    to = models.CharField(max_length=20)
    runs = models.PositiveIntegerField()

    status = models.CharField(max_length=10, choices=ForecastStatus, default=ForecastStatus.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(db_index=True, help_text="When the sweep should nudge it again, or clear it away.")
    stage = models.CharField(max_length=10, default="waiting")
    progress = models.PositiveSmallIntegerField(default=0, help_text="Per cent of this stage.")
    outlook = models.JSONField(null=True)
    detail = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A forecast to {self.to}"
