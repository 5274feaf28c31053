from django.db import models

from campaigns.jobs.models import Job
from campaigns.maps.models import Map
from campaigns.pictures.alignment import Alignment


class Status(models.TextChoices):
    CUTTING = "cutting"
    READY = "ready"
    FAILED = "failed"


class Picture(Job):
    """A map keeps its ready picture until the next one has been cut, so a bad upload loses nothing."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pictures", db_index=False)
    status = models.CharField(max_length=7, choices=Status, default=Status.CUTTING)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    grid = models.JSONField(null=True, blank=True, help_text="Its alignment, once it has one.")
    safe = models.BooleanField(default=False, help_text="Players get the pieces that are on their chart.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "status"], name="one_picture_a_status")]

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
