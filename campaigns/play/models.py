"""Orders, the log that they leave, forecasts, and the referee's own tables."""

import uuid

from django.db import models
from django.db.models import Q

from campaigns.access.models import Campaign, Seat
from campaigns.common.models import CHARACTERS_IN_A_KEY, Job
from campaigns.maps.models import Feature, Located, Map, choices_of
from campaigns.parties.models import Party
from rules.core.hexes import format_label
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_REMINDER
from rules.core.tables import TableKind
from rules.core.wanderers import Course

CHARACTERS_IN_A_PLACE = 300


class Status(models.TextChoices):
    PROPOSED = "proposed"
    PENDING = "pending"
    WAITING = "waiting"
    DONE = "done"
    REFUSED = "refused"
    FAILED = "failed"


class Order(models.Model):
    """An order to a party. Pending rows are the work queue, and are played in the order of their numbers."""

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="orders")
    party = models.ForeignKey(Party, models.CASCADE, related_name="orders")
    given_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="orders")
    by_referee = models.BooleanField()
    idempotency_key = models.CharField(max_length=CHARACTERS_IN_A_KEY, blank=True)
    version = models.PositiveSmallIntegerField(help_text="Of the body's JSON.")
    body = models.JSONField()
    approval = models.JSONField(
        null=True, blank=True, help_text="For an approved proposal, the dice that came with it."
    )
    wait = models.JSONField(
        null=True, blank=True, help_text="While it waits for dice. A waiting order with none is behind one that does."
    )
    created = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=8, choices=Status)
    code = models.CharField(max_length=40, blank=True)
    detail = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted = models.DateTimeField(null=True, blank=True)
    seq = models.PositiveBigIntegerField(null=True, blank=True, help_text="Its message in the referees' feed.")
    public = models.BooleanField(default=False, help_text="The players saw that it happened.")
    shown_as = models.CharField(
        max_length=8,
        blank=True,
        choices=[("proposed", "proposed"), ("replaced", "replaced")],
        help_text="What players take an approved proposal to be, while the curtain holds what came of it.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["given_by", "idempotency_key"], condition=~Q(idempotency_key=""), name="one_order_a_key"
            )
        ]
        # Not a partial index, because SQLite does not use one when the query has a bound parameter.
        indexes = [
            models.Index(fields=["status", "campaign", "number"], name="order_queue"),
            models.Index(fields=["party", "status", "seq"], name="order_latest"),
        ]

    def __str__(self) -> str:
        return f"{self.body.get('type')} ({self.status})"

    @property
    def settled(self) -> bool:
        return self.status not in (Status.PROPOSED, Status.PENDING, Status.WAITING)


class Ask(models.Model):
    """A roll that an order waits for. Once answered it is kept, so that undo gives nobody a second try."""

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    order = models.ForeignKey(Order, models.CASCADE, related_name="asks")
    place = models.CharField(max_length=CHARACTERS_IN_A_PLACE, help_text="The roll's party, date, thrower and count.")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    dice = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    member_key = models.CharField(max_length=40, blank=True)
    member = models.CharField(max_length=CHARACTERS_IN_A_NAME, blank=True)
    skill = models.CharField(max_length=CHARACTERS_IN_A_PLACE, blank=True)
    bonus = models.IntegerField()
    choices = models.JSONField()
    faces = models.JSONField(help_text="The keyed dice, which are secret until they are taken. Empty once typed over.")
    total = models.BigIntegerField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["place"], name="ask_at_a_place")]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """One leg of an order: its lines in the log, and what it takes to undo it. Undoing it deletes it."""

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    party = models.ForeignKey(Party, models.CASCADE, related_name="entries", db_index=False)
    order = models.ForeignKey(Order, models.CASCADE, related_name="entries")
    first = models.BooleanField(help_text="Its order began with it.")
    day = models.PositiveIntegerField()
    date = models.PositiveIntegerField()
    public = models.BooleanField(help_text="Players can read some of it.")
    version = models.PositiveSmallIntegerField(help_text="Of the JSON fields.")
    played = models.JSONField()
    before = models.JSONField(help_text="Its party is read through `before_images`.")
    events = models.JSONField()
    held = models.JSONField(null=True, blank=True, help_text="While the curtain holds any of it: see `history.Hold`.")
    stages = models.JSONField(null=True, blank=True, help_text="While it is held: how things stood along the way.")
    handover = models.JSONField(null=True, blank=True, help_text="The charts, pins and seats that it moved, for undo.")

    map = models.ForeignKey(Map, models.SET_NULL, null=True, blank=True, related_name="+")
    steps = models.JSONField(help_text="Where on that map it began, and each hex that it entered.")
    bearings = models.BooleanField(help_text="In it the party learned where it truly was.")
    food = models.PositiveBigIntegerField(help_text="Left after it.")
    water = models.PositiveBigIntegerField(help_text="Left after it.")

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["party", "day", "number"], name="entry_in_log"),
            models.Index(fields=["party", "number"], name="entry_in_turn"),
            models.Index(fields=["party", "number"], condition=Q(bearings=True), name="entry_with_bearings"),
            models.Index(fields=["party", "number"], condition=Q(held__isnull=False), name="entry_held"),
        ]

    def __str__(self) -> str:
        return f"Day {self.day}"


class Weather(models.Model):
    """A day's weather roll, which other parties on the map share for as long as its entry stands."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="weather")
    map = models.ForeignKey(Map, models.CASCADE, related_name="+", db_index=False)
    date = models.PositiveIntegerField()
    total = models.IntegerField()

    class Meta:
        verbose_name_plural = "weather"
        indexes = [models.Index(fields=["map", "date"], name="weather_on_a_date")]

    def __str__(self) -> str:
        return str(self.total)


class Redo(models.Model):
    """What an undo took back. See `redos`."""

    order = models.ForeignKey(Order, models.CASCADE, related_name="+", help_text="The undo.")
    party_number = models.PositiveIntegerField(help_text="A party that is formed again has a new row, but this number.")
    name = models.TextField()
    version = models.PositiveSmallIntegerField(help_text="Of the parties in the outcome.")
    outcome = models.JSONField()

    def __str__(self) -> str:
        return self.name


class KeyUse(Located):
    """A party's first entering a keyed hex, for as long as its entry stands."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="key_uses")

    class Meta:
        indexes = [models.Index(fields=["map", "column", "row"], name="key_use_in_a_hex")]


class Table(models.Model):
    """A table to roll on, as text. One with a starter table's name takes its place."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tables", db_index=False)
    kind = models.CharField(max_length=10, choices=choices_of(TableKind))
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "name"], name="one_table_a_name")]

    def __str__(self) -> str:
        return self.name


def _a_feature(help_text: str) -> "models.ForeignKey[Feature | None, Feature | None]":
    """It outlives the feature's row, which the editor's undo may bring back under the same id."""
    return models.ForeignKey(
        Feature, models.DO_NOTHING, null=True, blank=True, related_name="+", db_constraint=False, help_text=help_text
    )


class Reminder(models.Model):
    """Falls on a date, or some days after its place is found. Each party keeps its own note of having heard it."""

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="reminders")
    text = models.TextField(max_length=CHARACTERS_IN_A_REMINDER, help_text="For referees only.")
    players_text = models.TextField(max_length=CHARACTERS_IN_A_REMINDER, blank=True)
    date_number = models.PositiveIntegerField(null=True, blank=True)
    days_after_found = models.PositiveIntegerField(null=True, blank=True)
    every = models.PositiveIntegerField(null=True, blank=True, help_text="Days.")
    map = models.ForeignKey(Map, models.SET_NULL, null=True, blank=True, related_name="+")
    column = models.IntegerField(null=True, blank=True)
    row = models.IntegerField(null=True, blank=True)
    feature = _a_feature("What it is about.")
    reveal = _a_feature("Put on the party's chart.")
    hide = _a_feature("Taken off it.")
    generated = models.BooleanField(default=False, help_text="It came with its map. Unless edited, it goes with it.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.text

    @property
    def hex(self) -> str | None:
        return None if self.column is None or self.row is None else format_label(self.column, self.row)


class Wanderer(models.Model):
    """Follows its route by the calendar, so where it is needs no storing."""

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    map = models.ForeignKey(Map, models.CASCADE, related_name="wanderers")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    route = models.JSONField(help_text="The labels of its waypoints.")
    course = models.CharField(max_length=14, choices=choices_of(Course))
    hexes_a_day = models.CharField(max_length=20, help_text="A whole number or a fraction.")
    date_number = models.PositiveIntegerField(help_text="When it sets out.")
    last_date_number = models.PositiveIntegerField(null=True, blank=True)
    appearing = models.TextField(blank=True, help_text="Dice.")
    text = models.TextField(max_length=CHARACTERS_IN_A_REMINDER, blank=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name


class ForecastStatus(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Forecast(Job):
    """A forecast job. Each seat has at most one, and `progress` is within the current stage."""

    asked_by = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    party = models.ForeignKey(Party, models.CASCADE, related_name="+")
    true_map = models.BooleanField(help_text="It was played on what only referees know.")
    to = models.CharField(max_length=20)
    runs = models.PositiveIntegerField()

    status = models.CharField(max_length=10, choices=ForecastStatus, default=ForecastStatus.PENDING)
    due = models.DateTimeField(db_index=True, help_text="When the sweep clears it away, if it has finished.")
    stage = models.CharField(max_length=10, default="waiting")
    outset = models.BinaryField(default=b"", help_text="While it is played: the party and chart that it began with.")
    estimate = models.JSONField(null=True)
    outlook = models.JSONField(null=True)

    class Meta:
        db_table = "forecasts_forecast"

    def __str__(self) -> str:
        return f"A forecast to {self.to}"


class ForecastBatch(models.Model):
    """Some of a forecast's runs, which any worker may play. See `forecasts/batches.py`."""

    forecast = models.ForeignKey(Forecast, models.CASCADE, related_name="+")
    attempt = models.UUIDField(help_text="The lease under which it was offered.")
    food = models.PositiveIntegerField(help_text="Bought before setting out, as is the water.")
    water = models.PositiveIntegerField()
    first = models.PositiveIntegerField()
    count = models.PositiveIntegerField()
    taken = models.BooleanField(default=False)
    played = models.JSONField(null=True, help_text="The runs that a helper has handed in, from the first.")

    def __str__(self) -> str:
        return f"Runs {self.first} to {self.numbers[-1]}"

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.count)
