"""Which rows each section of the campaign file holds. A test fails for a model or field that is not named here."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import ForeignKey, Model, QuerySet

from campaigns.access import models as access
from campaigns.feeds import models as feeds
from campaigns.journal import models as journal
from campaigns.lifecycle.archives import records
from campaigns.mapmaking import models as mapmaking
from campaigns.maps import models as maps
from campaigns.parties import models as parties
from campaigns.play import models as play


@dataclass(frozen=True, eq=False)
class Section:
    name: str
    record: type[records.base.Record]
    model: type[Model]
    within: str
    """The lookup from a row to its campaign."""
    order: tuple[str, ...] = ("pk",)
    """Rows come back in the file's order, so an automatic key need not travel."""
    only: Mapping[str, Any] = field(default_factory=dict)
    """What every exported row has in a field that is therefore not written."""
    left_out: tuple[str, ...] = ()
    """Fields that belong to the server or to the moment, and start afresh."""
    batch: int = 200

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @cached_property
    def references(self) -> dict[str, "ForeignKey[Any, Any]"]:
        """The record's fields that hold the `id` of another record."""
        keys = (key for key in self.model._meta.concrete_fields if isinstance(key, ForeignKey))
        return {key.name: key for key in keys if key.name in self.record.model_fields}

    def rows(self, campaign_id: uuid.UUID) -> QuerySet[Any]:
        rows = self.model._base_manager.filter(**{self.within: campaign_id}, **self.only)
        if "map__" in self.within:  # skip maps that are being filled or deleted
            rows = rows.filter(**{self.within.removesuffix("campaign") + "whole": True})
        if self.model is maps.Tile:
            rows = rows.filter(picture__status=maps.PictureStatus.READY)
        return rows.order_by(*self.order)


_ON_A_MAP = "map__campaign"
_OF_A_PARTY = "party__campaign"
_BY_HEX = ("map__number", "column", "row")

#: In import order: a section refers only to earlier ones, except that a party may refer to a later party.
SECTIONS = (
    Section("campaign", records.access.Campaign, access.Campaign, "pk", left_out=("deleted",)),
    Section("audiences", records.access.Audience, access.Audience, "campaign", ("party__number", "name")),
    Section("seats", records.access.Seat, access.Seat, "campaign", ("created",), left_out=("user", "rejoins")),
    Section("tables", records.play.Table, play.Table, "campaign"),
    Section("maps", records.maps.Map, maps.Map, "campaign", ("number",), only={"whole": True}, left_out=("revision",)),
    Section("regions", records.maps.Region, maps.Region, _ON_A_MAP),
    Section("hexes", records.maps.Hex, maps.MapHex, _ON_A_MAP, _BY_HEX, batch=500),
    Section("features", records.maps.Feature, maps.Feature, _ON_A_MAP, (*_BY_HEX, "position")),
    Section("pages", records.maps.Page, maps.Page, "campaign", ("name",)),
    Section("reminders", records.play.Reminder, play.Reminder, "campaign"),
    Section("wanderers", records.play.Wanderer, play.Wanderer, _ON_A_MAP),
    Section("paths", records.maps.Path, maps.Path, _ON_A_MAP, batch=500),
    Section("barriers", records.maps.Barrier, maps.Barrier, _ON_A_MAP, batch=500),
    Section(
        "pictures",
        records.maps.Picture,
        maps.Picture,
        _ON_A_MAP,
        ("map__number",),
        only={"status": maps.PictureStatus.READY},
        left_out=("progress", "detail", "lease_id", "leased_until", "attempts"),
    ),
    Section("tiles", records.maps.Tile, maps.Tile, "picture__map__campaign", batch=10),
    Section("handouts", records.maps.Handout, maps.Handout, "campaign", ("created", "digest"), batch=5),
    Section(
        "parties",
        records.parties.Party,
        parties.Party,
        "campaign",
        ("number", "state"),
        left_out=("revision", "last_entry"),
    ),
    Section("witnesses", records.parties.Witness, parties.Party.witnesses.through, _OF_A_PARTY),
    Section("readers", records.parties.Reader, parties.Party.readers.through, _OF_A_PARTY),
    Section("characters", records.parties.Character, parties.Character, "campaign", ("key",)),
    Section("lots", records.parties.Lot, parties.Lot, _OF_A_PARTY),
    Section("cargo", records.parties.Cargo, parties.Cargo, _OF_A_PARTY),
    Section("caches", records.parties.Cache, parties.Cache, _ON_A_MAP),
    Section("charts", records.parties.ChartedHex, parties.ChartedHex, _ON_A_MAP),
    Section(
        "orders", records.play.Order, play.Order, "campaign", left_out=("idempotency_key", "attempts", "attempted")
    ),
    Section("asks", records.play.Ask, play.Ask, "order__campaign"),
    Section("entries", records.play.Entry, play.Entry, _OF_A_PARTY, batch=50),
    Section("weather", records.play.Weather, play.Weather, _ON_A_MAP),
    Section("key_uses", records.play.KeyUse, play.KeyUse, _ON_A_MAP),
    Section("redos", records.play.Redo, play.Redo, "order__campaign", batch=10),
    Section("notes", records.journal.Note, journal.Note, _OF_A_PARTY),
    Section("recaps", records.journal.Recap, journal.Recap, _OF_A_PARTY, batch=10),
    Section("pins", records.journal.Pin, journal.Pin, _ON_A_MAP),
    Section("unpinned", records.journal.Unpinned, journal.Unpinned, "audience__campaign"),
    Section("edits", records.maps.Edit, mapmaking.Edit, _ON_A_MAP),
    Section("patches", records.maps.Patch, mapmaking.Patch, "edit__map__campaign", batch=50),
    Section("messages", records.access.Message, feeds.Message, "audience__campaign", left_out=("revision",), batch=50),
)

LEFT_OUT = {
    "Secrets, and the accounts that they open": (
        "access.User",
        "access.User_groups",
        "access.User_user_permissions",
        "access.Token",
        "access.Invitation",
        "common.*",
    ),
    "A webhook's address is a secret too, and a copy must not write to the same channel": ("webhooks.*",),
    "Notes exported from a map are not those of its copy": ("mapmaking.MergedNotes",),
    "Made again from the rest": ("search.*",),
    "Work in hand, which is not yet part of the campaign": (
        "lifecycle.*",
        "play.Forecast",
        "play.ForecastBatch",
        "mapmaking.Import",
        "mapmaking.Upload",
        "mapmaking.Block",
        "mapmaking.DraftPart",
        "maps.Original",
    ),
}
