"""Writing, changing and deleting reminders. What a party has already heard is in its own state, and stays there."""

import uuid

from campaigns.access.models import Campaign
from campaigns.common.exceptions import Conflict, InvalidField
from campaigns.maps.areas import Area
from campaigns.maps.models import Feature, MapHex
from campaigns.play.models import Reminder
from campaigns.play.schemas.calendar import NewReminder
from campaigns.play.services.calendars import changing_the_calendar, named_map
from rules.core.hexes import parse_label
from rules.core.limits import REMINDERS_IN_A_CAMPAIGN

_PLAIN = ("text", "players_text", "date_number", "days_after_found", "every")


def add_reminder(campaign: Campaign, new: NewReminder) -> Reminder:
    with changing_the_calendar(campaign):
        if campaign.reminders.count() >= REMINDERS_IN_A_CAMPAIGN:
            limit = f"A campaign is limited to {REMINDERS_IN_A_CAMPAIGN} reminders"
            raise Conflict("too_many_reminders", f"{limit}. Delete some that are past.")
        return write_reminder(Reminder(campaign=campaign), new)


def write_reminder(row: Reminder, new: NewReminder) -> Reminder:
    """Call it inside `changing_the_calendar`."""
    for name in _PLAIN:
        setattr(row, name, getattr(new, name))
    _place(row, new)
    for name in ("reveal", "hide"):
        if (id := getattr(new, name)) and id != getattr(row, f"{name}_id"):
            _feature(row.campaign, name, id)
        setattr(row, f"{name}_id", id)
    if new.reveal and new.reveal == new.hide:
        raise InvalidField("hide", "One feature cannot be both revealed and hidden.")
    row.generated = False
    row.save()
    return row


def _place(row: Reminder, new: NewReminder) -> None:
    """A place that has been deleted since is not asked for again."""
    if new.feature and new.feature != row.feature_id:
        feature = _feature(row.campaign, "feature", new.feature)
        row.map_id, row.column, row.row = feature.map_id, feature.column, feature.row
        if not row.pk and new.hex not in (None, row.hex):
            raise InvalidField("hex", f"{feature.name} is in {row.hex}.")
    elif not new.feature and not new.hex:
        if new.days_after_found is not None:
            raise InvalidField("days_after_found", "Say which hex or feature is to be found.")
        row.map = row.column = row.row = None
    elif new.hex and (new.map, new.hex) != (row.map_id, row.hex):
        if new.feature:
            raise InvalidField("hex", "Its feature is in another hex. Change that, or send null for it.")
        row.map, (row.column, row.row) = (map := named_map(row.campaign, new.map)), parse_label(new.hex)
        if not Area.at(row.column, row.row).select(MapHex, map).exists():
            raise InvalidField("hex", f"{map.name} has no hex {map.naming.shown(new.hex)}.")
    row.feature_id = new.feature


def _feature(campaign: Campaign, field: str, id: uuid.UUID) -> Feature:
    if feature := Feature.objects.filter(map__campaign=campaign, map__whole=True, pk=id).first():
        return feature
    raise InvalidField(field, "The campaign has no such feature.")
