from django.db import models

from campaigns.access.models import Audience


class Message(models.Model):
    """One thing that an audience was told. Its numbers run from 1 without gaps, and never rewind."""

    id = models.BigAutoField(primary_key=True)
    audience = models.ForeignKey(Audience, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveBigIntegerField()
    version = models.PositiveSmallIntegerField(default=1, help_text="Of the message's form.")
    text = models.TextField(help_text="The JSON as it is sent: encoded once, however many read it.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audience", "seq"], name="one_message_a_number")]

    def __str__(self) -> str:
        return f"Message {self.seq}"
