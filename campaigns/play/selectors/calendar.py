"""A campaign's reminders and wanderers, as rows and as the rules read them. Only referees may be shown any of it."""

import uuid
from fractions import Fraction
from typing import Any, cast

from django.db.models import QuerySet, UUIDField

from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.models import Map
from campaigns.play.models import Reminder, Wanderer
from rules.core import reminders, wanderers
from rules.core.hexes import Layout

_FEATURES = ("feature", "reveal", "hide")
_OF_A_HEX = ("map__number", "map__layout", "column", "row")
_OWN = ("id", "text", "players_text", "date_number", "days_after_found", "every", "feature")
_OF_FEATURES = [f"{feature}__{name}" for feature in _FEATURES for name in (*_OF_A_HEX, "key")]
_REMINDERS = CompiledQuery(
    Reminder.objects.filter(campaign=Parameter("campaign", UUIDField)).values(*_OWN, *_OF_A_HEX, *_OF_FEATURES)
)
_WANDERERS = CompiledQuery(Wanderer.objects.filter(map=Parameter("map", UUIDField)))


def read_reminders(campaign_id: uuid.UUID) -> list[reminders.Reminder]:
    return [
        reminders.Reminder(
            key=str(row["id"]),
            text=row["text"],
            players_text=row["players_text"],
            date=row["date_number"],
            days_after_found=row["days_after_found"],
            every=row["every"],
            about=_site(row, "feature__" if row["feature"] else ""),
            reveal=_site(row, "reveal__"),
            hide=_site(row, "hide__"),
        )
        for row in _REMINDERS.all(campaign=campaign_id)
    ]


def _site(row: Any, prefix: str) -> reminders.Site | None:
    """None also where the feature or its map has been deleted."""
    number, layout, *place = (row[prefix + name] for name in _OF_A_HEX)
    if number is None:
        return None
    return reminders.Site(str(number), Layout(layout).hex_at(*place), row.get(f"{prefix}key", ""))


def wanderers_of(campaign_id: uuid.UUID) -> QuerySet[Wanderer]:
    return Wanderer.objects.filter(map__campaign=campaign_id, map__whole=True).select_related("map")


def read_wanderers(map: Map) -> list[wanderers.Wanderer]:
    rows = _WANDERERS.all(map=map.pk)
    for row in rows:
        row.map = map
    return [as_played(row) for row in rows]


def as_played(row: Wanderer) -> wanderers.Wanderer:
    return wanderers.Wanderer(
        key=str(row.id),
        name=row.name,
        waypoints=tuple(map(row.map.grid.parse, row.route)),
        course=cast(wanderers.Course, row.course),
        hexes_a_day=Fraction(row.hexes_a_day),
        date=row.date_number,
        last_date=row.last_date_number,
        appearing=row.appearing,
        text=row.text,
    )
