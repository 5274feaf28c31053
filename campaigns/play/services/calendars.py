"""Changing a campaign's calendar."""

from itertools import accumulate, pairwise

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.play.services.outcomes import announce_parties
from campaigns.play.world import calendar_of, calendar_sheet_of
from rules.core.calendar import SEASONS, Calendar, Month, Months, Season, default_calendar


def seasons_of(campaign: Campaign) -> list[tuple[Month, tuple[Season, ...]]]:
    """Each month, with the seasons that its days fall in."""
    calendar = Calendar(calendar_of(campaign).months)
    spans = pairwise(accumulate((month.days for month in calendar.months), initial=0))
    ends = [(SEASONS.index(calendar.season(start)), SEASONS.index(calendar.season(end - 1))) for start, end in spans]
    return [(month, SEASONS[first : last + 1]) for month, (first, last) in zip(calendar.months, ends, strict=True)]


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
