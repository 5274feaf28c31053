from django.db import models

from campaigns.access.models import Audience


class Message(models.Model):
    """One thing that an audience was told. Its numbers run from 1 without gaps, and never rewind."""

    id = models.BigAutoField(primary_key=True)
    audience = models.ForeignKey(Audience, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveBigIntegerField()
    version = models.PositiveSmallIntegerField(default=1, help_text="Of the message's form.")
    text = models.TextField(help_text="Its JSON. If it has a patch, `party` there holds only the map.")
    about = models.UUIDField(null=True, blank=True, help_text="The party, if it has a patch.")
    patch = models.TextField(null=True, blank=True, help_text="From the last message about it.")  # noqa: DJ001
    revision = models.UUIDField(null=True, blank=True, editable=False, help_text="Keys the cache of that party.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audience", "seq"], name="one_message_a_number")]
        indexes = [models.Index(fields=["audience", "about", "seq"], name="message_about_a_party")]

    def __str__(self) -> str:
        return f"Message {self.seq}"
