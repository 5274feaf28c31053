from django.db import models

from campaigns.access.models import Membership
from campaigns.maps.models import Map
from campaigns.play.models import Order


class Edit(models.Model):
    """One step of a referee's own undo history on a map."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    author = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    summary = models.TextField(help_text='Follows "Undo" or "Redo".')
    undone = models.BooleanField(default=False)
    order = models.ForeignKey(
        Order, models.CASCADE, null=True, blank=True, related_name="+", help_text="If it changed a party's chart."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.summary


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
        ordering = ["id"]
        verbose_name_plural = "patches"

    def __str__(self) -> str:
        return self.layer
