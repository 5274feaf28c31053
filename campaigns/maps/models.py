import uuid
from typing import Any, ClassVar, get_args

from django.db import models

from campaigns.access.models import Campaign
from campaigns.common.models import Job
from campaigns.common.revisions import Revised
from campaigns.maps.alignment import Alignment, PrintedNumbers
from rules.core.hexes import Labels, Layout, format_label
from rules.core.limits import CHARACTERS_IN_A_KIND, CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone
from rules.core.words import counted


def choices_of(words: Any) -> list[tuple[str, str]]:
    return [(word, word.capitalize()) for word in get_args(words)]


class WholeMaps(models.Manager["Map"]):
    def get_queryset(self) -> models.QuerySet["Map"]:
        return super().get_queryset().filter(whole=True)


class Map(Revised):
    """Its revision covers its layout, hexes, regions, features, paths and barriers."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    number = models.PositiveIntegerField(help_text="Keys its weather dice, in a copy of the campaign too.")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    layout = models.CharField(max_length=6, choices=[(layout.value, layout.value) for layout in Layout])
    labels = models.CharField(
        max_length=12, choices=[(labels.value, labels.value) for labels in Labels], default=Labels.DIGITS.value
    )
    miles = models.PositiveSmallIntegerField(default=6, help_text="To the hex, for rulesets that count miles.")
    first_column = models.IntegerField()
    last_column = models.IntegerField()
    first_row = models.IntegerField()
    last_row = models.IntegerField()
    whole = models.BooleanField(default=False, help_text="A map is hidden while it is being filled.")
    created = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[WholeMaps] = WholeMaps()
    with_hidden: ClassVar[models.Manager["Map"]] = models.Manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_map_a_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def scale(self) -> str:
        return f"{counted(self.miles, 'mile')} to the hex"

    @property
    def grid(self) -> Layout:
        return Layout(self.layout)

    @property
    def naming(self) -> Labels:
        return Labels(self.labels)

    @property
    def bounds(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("first_column", "last_column", "first_row", "last_row")}


class Region(models.Model):
    map = models.ForeignKey(Map, models.CASCADE, related_name="regions", db_index=False)
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    tribe = models.CharField(max_length=CHARACTERS_IN_A_NAME, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "name"], name="one_region_a_name")]

    def __str__(self) -> str:
        return self.name


class Located(models.Model):
    """A row at a column and row of a map. Each table's index starts with these, so reading an area is a range scan."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+", db_index=False)
    column = models.IntegerField()
    row = models.IntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return format_label(self.column, self.row)


class MapHex(Located):
    terrain = models.CharField(max_length=CHARACTERS_IN_A_NAME, blank=True)
    zone = models.CharField(max_length=12, choices=choices_of(Zone), default="wilderness")
    region = models.ForeignKey(Region, models.SET_NULL, null=True, blank=True, related_name="hexes", db_index=False)
    description = models.TextField(
        max_length=CHARACTERS_IN_A_TEXT, blank=True, help_text="What players are told on entering."
    )
    notes = models.TextField(max_length=CHARACTERS_IN_A_TEXT, blank=True, help_text="For referees only.")

    class Meta:
        verbose_name = "hex"
        verbose_name_plural = "hexes"
        constraints = [models.UniqueConstraint(fields=["map", "column", "row"], name="one_hex_a_number")]
        indexes = [models.Index(fields=["region"], condition=models.Q(region__isnull=False), name="hexes_in_regions")]


class Feature(Located):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    key = models.CharField(max_length=40, help_text="How charts remember it, in a copy of the map too.")
    position = models.PositiveIntegerField(help_text="Its place in the hex's list.")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    kind = models.CharField(max_length=CHARACTERS_IN_A_KIND, default="site")
    text = models.TextField(
        max_length=CHARACTERS_IN_A_TEXT, blank=True, help_text="What players are told on finding it."
    )
    notes = models.TextField(max_length=CHARACTERS_IN_A_TEXT, blank=True, help_text="For referees only.")
    found = models.CharField(max_length=8, choices=choices_of(Found), default="entering")
    height = models.PositiveIntegerField(default=0, help_text="In feet. A tall feature is a landmark.")
    water = models.BooleanField(default=False)
    shelter = models.BooleanField(default=False)
    prices = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["column", "row", "position"]
        constraints = [models.UniqueConstraint(fields=["map", "column", "row", "key"], name="one_feature_a_key")]

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """The referee's notes on a person, a faction or anything else that has no hex."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    aliases = models.JSONField(default=list, blank=True, help_text="Other names that lead here, and its former ones.")
    kind = models.CharField(max_length=CHARACTERS_IN_A_KIND, blank=True, help_text="Such as person or faction.")
    text = models.TextField(max_length=CHARACTERS_IN_A_TEXT, blank=True, help_text="For referees only, in Markdown.")
    generated_with = models.ForeignKey(
        Map, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Unless edited, it goes with it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_page_a_name")]

    def __str__(self) -> str:
        return self.name


class OnEdge(Located):
    """An edge has one row, at the hex for which it is side 0, 1 or 2."""

    side = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True


class Path(OnEdge):
    kind = models.CharField(max_length=6, choices=choices_of(PathKind))

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(side__lt=3), name="path_on_a_first_side"),
            models.UniqueConstraint(fields=["map", "column", "row", "side", "kind"], name="one_path_a_kind_an_edge"),
        ]


class Barrier(OnEdge):
    kind = models.CharField(max_length=6, choices=choices_of(BarrierKind))
    crossing = models.CharField(max_length=6, choices=choices_of(Crossing), blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(side__lt=3), name="barrier_on_a_first_side"),
            models.UniqueConstraint(fields=["map", "column", "row", "side"], name="one_barrier_an_edge"),
        ]


class PictureStatus(models.TextChoices):
    CUTTING = "cutting"
    READY = "ready"
    FAILED = "failed"


class Picture(Job):
    """A map's picture. The old one stays until a new upload is cut into tiles, so a bad upload loses nothing."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pictures", db_index=False)
    status = models.CharField(max_length=7, choices=PictureStatus, default=PictureStatus.CUTTING)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    grid = models.JSONField(null=True, blank=True, help_text="Its alignment, once it has one.")
    safe = models.BooleanField(default=False, help_text="Players get the pieces that are on their chart.")
    printed_numbers = models.CharField(
        max_length=6, choices=choices_of(PrintedNumbers), blank=True, help_text="Where in each hex, once it is known."
    )

    class Meta:
        db_table = "pictures_picture"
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

    class Meta:
        db_table = "pictures_original"

    def __str__(self) -> str:
        return str(self.picture)


class Tile(models.Model):
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField(help_text="How often the picture was halved.")
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    webp = models.BinaryField()

    class Meta:
        db_table = "pictures_tile"
        constraints = [models.UniqueConstraint(fields=["picture", "level", "x", "y"], name="one_tile_a_place")]

    def __str__(self) -> str:
        return f"{self.level}/{self.x}/{self.y}"


class Handouts(models.Manager["Handout"]):
    def get_queryset(self) -> models.QuerySet["Handout"]:
        return super().get_queryset().defer("thumbnail", "webp")


class Handout(models.Model):
    """A picture to show the players, on a hex, a feature, a page or nothing. It outlives its place, for the journal."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME, help_text="For referees only.")
    created = models.DateTimeField(auto_now_add=True)

    map = models.ForeignKey(Map, models.SET_NULL, null=True, blank=True, related_name="handouts")
    column = models.IntegerField(null=True, blank=True)
    row = models.IntegerField(null=True, blank=True)
    feature_key = models.CharField(
        max_length=40, blank=True, help_text="Not a foreign key, so that undo gives a deleted feature its pictures."
    )
    page = models.ForeignKey(Page, models.SET_NULL, null=True, blank=True, related_name="handouts")

    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, help_text="The SHA-256 of `webp`.")
    thumbnail = models.BinaryField()
    webp = models.BinaryField()

    objects: ClassVar[Handouts] = Handouts()

    class Meta:
        ordering = ["created", "id"]
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str | None:
        """Of its hex."""
        return format_label(self.column or 0, self.row or 0) if self.map_id else None
