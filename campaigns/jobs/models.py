import uuid

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Slow work. Until it is done the row is the queue, and a task is only a nudge."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    progress = models.PositiveSmallIntegerField(default=0, help_text="Per cent.")
    detail = models.TextField(blank=True, help_text="What went wrong.")
    claim = models.UUIDField(null=True, help_text="The latest attempt, and the id of anything that it fills.")
    claimed_until = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
