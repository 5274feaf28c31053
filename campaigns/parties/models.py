"""A party's current state. Only `services` writes these, and only with the outcome of an order."""

import uuid
from copy import copy
from typing import Any, Self, get_args

from django.db import models
from django.db.models import Q

from campaigns.access.models import Audience, Campaign, Seat
from campaigns.common.revisions import Revised
from campaigns.maps.models import Located, Map, choices_of
from rules.core.chart import Known
from rules.core.hexes import Hex
from rules.core.limits import CHARACTERS_IN_A_NAME
from rules.core.members import Status
from rules.core.party import Kind, State
from rules.core.stores import Food, Quality

_FRACTION = "Exact, as a fraction: 7/6."

COLUMNS = ("name", "kind", "state", "set_out", "day", "coins", "direct_orders", "curtain")
"""The fields of the engine's party that have a column of the same name."""
_RELATIONAL = {*COLUMNS, "key", "map", "hex", "members", "stores"}


class Parties(models.QuerySet["Party"]):
    def listed(self) -> "Parties":
        """Leaves out parties whose creation was undone. Their rows are kept only so that the undo order can be read."""
        return self.exclude(state="undone")

    def readable_by(self, seat: Seat) -> "Parties":
        """Players can read their own party, one that ended while they were in it, and one that theirs absorbed.

        A referee still finds one that has been undone, since the undo may have been sent to it.
        """
        if seat.is_referee:
            return self.all()
        witnessed = Party.objects.filter(witnesses=seat.pk).values("pk")
        taken_in = Party.objects.filter(readers=seat.audience_id).values("pk")
        return self.listed().filter(Q(audience_id=seat.audience_id) | Q(pk__in=witnessed) | Q(pk__in=taken_in))

    def active(self) -> "Parties":
        return self.filter(state="active")

    def behind(self) -> "Parties":
        """Those whose players have not been told everything yet."""
        return self.filter(released__isnull=False)

    def in_play(self) -> "Parties":
        """Active, or still so for all that its players know."""
        return self.filter(Q(state="active") | Q(released__isnull=False))

    def known_to_be_on(self, map: Map) -> "Parties":
        return self.filter(Q(map=map, released__isnull=True) | Q(released__map=str(map.pk)))

    def towns(self) -> "Parties":
        return self.listed().filter(kind="town")

    def expeditions(self) -> "Parties":
        return self.listed().filter(kind="expedition")


class Party(Revised):
    """An expedition, or a town with those who are at home in it. Its revision covers its characters, lots and cargo."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="parties")
    number = models.PositiveIntegerField(help_text="Keys its dice, in a copy of the campaign too.")
    audience = models.OneToOneField(Audience, models.RESTRICT, related_name="party")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    kind = models.CharField(max_length=10, choices=choices_of(Kind), default="expedition")
    state = models.CharField(max_length=10, choices=choices_of(State), default="active")
    origin = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The town or party that it left."
    )
    heir = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Where its players went at its end."
    )
    witnesses = models.ManyToManyField(Seat, blank=True, related_name="+", help_text="Sat in it when it ended.")
    readers = models.ManyToManyField(Audience, blank=True, related_name="+", help_text="Have taken in what it knew.")
    map = models.ForeignKey(Map, models.RESTRICT, related_name="parties")
    column = models.IntegerField(default=0)
    row = models.IntegerField(default=0)
    set_out = models.PositiveIntegerField(default=0, help_text="The date of its first day.")
    day = models.PositiveIntegerField(default=0)
    coins = models.PositiveBigIntegerField(default=0)
    water = models.PositiveBigIntegerField(default=0)
    containers = models.PositiveBigIntegerField(default=0)
    direct_orders = models.BooleanField(default=False, help_text="Players' orders need no approval.")
    curtain = models.BooleanField(default=False, help_text="What happens waits for the referee to release it.")
    released = models.JSONField(null=True, blank=True, help_text="What its players have, while they are behind it.")
    last_entry = models.UUIDField(
        null=True, blank=True, editable=False, help_text="The newest in its log, if known. It spares the next a query."
    )
    progress = models.JSONField(
        default=dict, help_text="The rules' working notes: the open day, encounters, the trail."
    )

    objects = Parties.as_manager()

    for_players = False
    """True of the copy that `as_released` makes."""

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "parties"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "number"], condition=~models.Q(state="undone"), name="one_party_a_number"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def refresh_from_db(self, using: Any = None, fields: Any = None, from_queryset: Any = None) -> None:
        """A players' copy stays one."""
        super().refresh_from_db(using, None if self.for_players else fields, from_queryset)
        if self.for_players:
            self._go_back_to_what_is_released()

    def as_released(self) -> Self:
        """The party as far as the curtain has let its players see. Its members and chart are read that way too.

        This is the only party that a player's request may use. Never save it.
        """
        if self.for_players:
            return self
        known = copy(self)
        known.for_players = True
        known._go_back_to_what_is_released()
        return known

    def _go_back_to_what_is_released(self) -> None:
        if self.released:
            if self.released["map"] != str(self.map_id):
                self.map = self.campaign.maps.get(pk=self.released["map"])
            self.heir = None
            self.set_columns(self.released["party"] | {"curtain": self.curtain})

    def set_columns(self, party: dict[str, Any]) -> None:
        """From the engine's party as JSON, once `map` is set."""
        for name in COLUMNS:
            setattr(self, name, party[name])
        self.column, self.row = self.map.grid.offset(Hex(*party["hex"]))
        self.water, self.containers = party["stores"]["water"], party["stores"]["containers"]
        self.progress = {name: value for name, value in party.items() if name not in _RELATIONAL}
        self.progress["stock"] = party["stores"]["stock"]

    @property
    def is_screened(self) -> bool:
        """Whether what happens now is held. So it is with the curtain up, for as long as anything earlier is."""
        return self.curtain or self.released is not None

    @property
    def shown(self) -> dict[str, Any] | None:
        """`released`, if this is the players' copy."""
        return self.released if self.for_players else None

    @property
    def last_day(self) -> int:
        """Of the log, as this copy's readers have it."""
        return int(self.shown["last_day"]) if self.shown else self.day

    @property
    def is_town(self) -> bool:
        return self.kind == "town"

    @property
    def is_active(self) -> bool:
        return self.state == "active"

    @property
    def date(self) -> int:
        return self.set_out + max(self.day - 1, 0)


class Character(models.Model):
    """A person, animal or vehicle. One who is removed keeps this row, with no party, so that undo finds their notes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=40, help_text="How the party's history refers to them.")
    party = models.ForeignKey(Party, models.SET_NULL, null=True, blank=True, related_name="characters")
    position = models.PositiveIntegerField()
    # No foreign key constraint, since undo can bring back the id of a player who has since left.
    player = models.ForeignKey(Seat, models.DO_NOTHING, null=True, blank=True, db_constraint=False)
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    kind = models.CharField(max_length=40)
    hireling = models.BooleanField()
    status = models.CharField(max_length=10, choices=choices_of(Status))
    level = models.PositiveIntegerField()
    xp = models.PositiveIntegerField(default=0)
    hp = models.PositiveIntegerField(null=True, blank=True)
    max_hp = models.PositiveIntegerField(null=True, blank=True)
    damage = models.PositiveIntegerField(default=0, help_text="Taken while they have no hit points written down.")
    gear = models.CharField(max_length=40, help_text=_FRACTION)
    speed = models.PositiveIntegerField(null=True, blank=True)
    flies = models.BooleanField()
    rides = models.CharField(max_length=40, null=True, blank=True, help_text="The mount's key.")  # noqa: DJ001
    sheet = models.JSONField(default=dict, blank=True, help_text="What is written in the ruleset's own fields.")
    tracks = models.JSONField(default=dict, blank=True, help_text="Levels, by the name of a track.")
    counts = models.JSONField(default=dict, blank=True, help_text="What the ruleset's steps remember of them.")
    hungry_days = models.PositiveIntegerField()
    thirsty_days = models.PositiveIntegerField()
    morale = models.IntegerField()
    home_on = models.PositiveIntegerField(null=True, blank=True, help_text="In a town, the date of coming home.")
    notes = models.TextField(blank=True, help_text="For their player and the referees. No order or undo changes them.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_a_key")]

    def __str__(self) -> str:
        return self.name


class Lot(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="lots")
    kind = models.CharField(max_length=12, choices=[(kind, kind.replace("_", " ")) for kind in get_args(Food)])
    quality = models.CharField(max_length=10, choices=choices_of(Quality))
    count = models.PositiveBigIntegerField()
    date = models.PositiveIntegerField(help_text="When it was bought or found.")
    age = models.TextField(help_text=f"The share of its life that has passed. {_FRACTION}")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.count} {self.get_kind_display()}"


class Cargo(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="cargo")
    name = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    weight = models.CharField(max_length=40, help_text=_FRACTION)
    coins = models.PositiveBigIntegerField()
    value = models.PositiveBigIntegerField(default=0, help_text="In cp.")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "cargo"

    def __str__(self) -> str:
        return self.name


class Cache(Located):
    """Supplies left in a hex. Each party's `progress` lists the caches that it knows of."""

    key = models.CharField(max_length=40, help_text="How parties refer to it.")
    date = models.PositiveIntegerField(help_text="The first whose evening ages it.")
    left_by = models.CharField(max_length=CHARACTERS_IN_A_NAME)
    dungeon = models.BooleanField()
    stores = models.JSONField(help_text="As they were left.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["map", "column", "row"], name="cache_in_a_hex")]


class ChartedHex(Located):
    """What an audience believes of one hex. It is a copy, so the referee's later edits do not reach it."""

    audience = models.ForeignKey(Audience, models.CASCADE, related_name="+", db_index=False)
    known = models.CharField(max_length=7, choices=choices_of(Known))
    date = models.PositiveIntegerField(help_text="When it was last looked at.")
    terrain = models.CharField(max_length=CHARACTERS_IN_A_NAME, null=True, blank=True)  # noqa: DJ001
    description = models.TextField(blank=True)
    paths = models.JSONField(default=list, blank=True)
    barriers = models.JSONField(default=list, blank=True)
    features = models.JSONField(default=list, blank=True)
    source = models.JSONField(null=True, blank=True, help_text="The true hex, if a lost party drew it here.")

    class Meta:
        verbose_name_plural = "charted hexes"
        constraints = [
            models.UniqueConstraint(fields=["audience", "map", "column", "row"], name="one_charted_hex_a_number")
        ]
