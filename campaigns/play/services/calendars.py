"""Changing a campaign's calendar, and what changes to its reminders and wanderers have in common."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.common.exceptions import InvalidField
from campaigns.feeds.services import publish
from campaigns.maps.models import Map
from campaigns.play.schemas.calendar import CalendarMessage
from campaigns.play.services.outcomes import announce_parties
from campaigns.play.world import calendar_sheet_of
from rules.core.calendar import Months, default_calendar


def keeping_the_rest(campaign: Campaign, sent: object) -> object:
    """Adds the parts that a file or a program leaves out."""
    return calendar_sheet_of(campaign).model_dump(exclude={"months"}) | sent if isinstance(sent, dict) else sent


@transaction.atomic
def set_calendar(campaign: Campaign, sheet: Months) -> Campaign:
    """What is as the default is stored as nothing. No months means the default ones."""
    campaign, default = lock_campaign(campaign.pk), default_calendar()
    months = [] if sheet.months == default.months else [month.model_dump() for month in sheet.months]
    almanac = sheet.model_dump(exclude={"months"})
    implied = (Months(months=[]) if months else default).model_dump(exclude={"months"})
    if almanac == implied:
        almanac = {}
    if (months, almanac) != (campaign.calendar, campaign.almanac):
        campaign.calendar, campaign.almanac = months, almanac
        campaign.save(update_fields=["calendar", "almanac"])
        announce_parties(campaign)
    return campaign


@contextmanager
def changing_the_calendar(campaign: Campaign) -> Iterator[None]:
    """Makes a change under the campaign's lock, and tells its referees in the same transaction."""
    with transaction.atomic():
        lock_campaign(campaign.pk)
        yield
        publish(campaign.referees.pk, CalendarMessage())


def named_map(campaign: Campaign, id: uuid.UUID | None) -> Map:
    maps = list(campaign.maps.filter(pk=id) if id else campaign.maps.all()[:2])
    if len(maps) != 1:
        raise InvalidField("map", "Say which map." if maps else "The campaign has no such map.")
    return maps[0]
