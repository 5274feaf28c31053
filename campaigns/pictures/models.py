import uuid

from django.db import models
from django.utils import timezone

from campaigns.maps.models import Map
from campaigns.pictures.alignment import Alignment


class Stage(models.TextChoices):
    CUTTING = "cutting"
    READY = "ready"
    FAILED = "failed"


class Picture(models.Model):
    """A map keeps its ready picture until the next one has been cut, so a bad upload loses nothing."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    map = models.ForeignKey(Map, models.CASCADE, related_name="pictures", db_index=False)
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.CUTTING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="How much has been cut.")
    tries = models.PositiveSmallIntegerField(default=0)
    touched = models.DateTimeField(default=timezone.now, help_text="When its cutting last showed life.")
    fault = models.TextField(blank=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    grid = models.JSONField(null=True, blank=True, help_text="Its alignment, once it has one.")
    safe = models.BooleanField(default=False, help_text="Players get the pieces that are on their chart.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "stage"], name="one_picture_a_stage")]

    def __str__(self) -> str:
        return f"The picture of {self.map}"

    @property
    def alignment(self) -> Alignment | None:
        return Alignment.model_validate(self.grid) if self.grid else None


class Original(models.Model):
    """The uploaded file, kept only until a worker has cut it."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.picture)


class Tile(models.Model):
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField(help_text="How often the picture was halved.")
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    webp = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "level", "x", "y"], name="one_tile_a_place")]

    def __str__(self) -> str:
        return f"{self.level}/{self.x}/{self.y}"
