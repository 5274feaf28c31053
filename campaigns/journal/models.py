"""Notes, recaps and pins. Writing them is not an order, so undo never deletes them."""

import uuid
from typing import Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.access.models import Audience, Seat
from campaigns.maps.models import Located, choices_of
from campaigns.parties.models import Party
from rules.core.limits import CHARACTERS_IN_A_NAME

PinKind = Literal["note", "rumour"]
Truth = Literal["undecided", "true", "false"]


class Writing(models.Model):
    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    by = models.CharField(max_length=CHARACTERS_IN_A_NAME, help_text="The author's name, which outlasts their seat.")
    edited_by = models.CharField(max_length=CHARACTERS_IN_A_NAME, blank=True, help_text="If another changed the words.")
    text = models.TextField()

    class Meta:
        abstract = True

    def reword(self, editor: Seat, text: str | None) -> None:
        """Changes the text. If the editor is not the author, their name is shown too."""
        if text is not None and text != self.text:
            self.text = text
            self.edited_by = "" if self.author_id == editor.pk else editor.name


class Note(Writing):
    """A note on a day. It refers to the day by number, so it survives if the day is undone and played again."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="notes", db_index=False)
    day = models.PositiveIntegerField()
    secret = models.BooleanField(default=False, help_text="For referees only.")
    held = models.BooleanField(default=False, help_text="For players too, once the curtain has let its day through.")

    class Meta:
        indexes = [models.Index(fields=["party", "day", "number"], name="note_in_journal")]

    def __str__(self) -> str:
        return f"Note on day {self.day}"


class Recap(Writing):
    """What a referee posted at the end of a session. The party's next one begins where this one stops."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="recaps")
    title = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    day = models.PositiveIntegerField(help_text="The party's day when the session ended.")
    xp = models.PositiveIntegerField(default=0, help_text="The total that was shared out with it.")
    picture = models.BinaryField(blank=True, help_text="The trail on the players' chart as it was then, in WebP.")
    through_seq = models.PositiveBigIntegerField(default=0, help_text="The `seq` of the last order that it covers.")
    through_lines = models.PositiveIntegerField(default=0, help_text="How many of that order's lines players had.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        page = reverse("journal", args=[self.party.campaign_id, self.party_id])
        return f"{page}?day={self.day}#recap-{self.id}"

    @property
    def has_picture(self) -> bool:
        """`recaps_of` reads only the picture's size."""
        return bool(self.picture_size if hasattr(self, "picture_size") else self.picture)


class Pin(Writing, Located):
    """A note or rumour on a hex of an audience's chart. It does not refer to the map's own hex."""

    audience = models.ForeignKey(Audience, models.CASCADE, related_name="pins", db_index=False)
    kind = models.CharField(max_length=10, choices=choices_of(PinKind))
    truth = models.CharField(max_length=10, choices=choices_of(Truth), default="undecided", help_text="For referees.")
    lineage = models.TextField(help_text="Tells its copies on other charts, and which is newer: see lineages.py.")
    moves = models.PositiveIntegerField(default=0, help_text="How often someone has changed its hex or its kind.")
    true_column = models.IntegerField(null=True, blank=True, help_text="Where it belongs, if pinned while lost.")
    true_row = models.IntegerField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["audience", "map", "number"], name="pin_in_chart")]

    def __str__(self) -> str:
        return f"Pin on {self.label}"


class Unpinned(models.Model):
    """A pin that was taken off an audience's chart, so that another party's copy does not bring it back."""

    audience = models.ForeignKey(Audience, models.CASCADE, related_name="unpinned")
    lineage = models.TextField()

    class Meta:
        verbose_name_plural = "unpinned"

    def __str__(self) -> str:
        return self.lineage
