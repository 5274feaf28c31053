"""Adding and changing wanderers."""

from collections.abc import Sequence

from campaigns.access.models import Campaign
from campaigns.common.exceptions import Conflict, InvalidField
from campaigns.maps.models import Map
from campaigns.maps.selectors.links import labels_of
from campaigns.play.models import Wanderer
from campaigns.play.schemas.calendar import NewWanderer
from campaigns.play.selectors.calendar import wanderers_of
from campaigns.play.services.calendars import changing_the_calendar, named_map
from rules.core.limits import WANDERERS_IN_A_CAMPAIGN
from rules.core.wanderers import Course, why_too_long


def add_wanderer(campaign: Campaign, new: NewWanderer) -> Wanderer:
    with changing_the_calendar(campaign):
        if wanderers_of(campaign.pk).count() >= WANDERERS_IN_A_CAMPAIGN:
            limit = f"A campaign is limited to {WANDERERS_IN_A_CAMPAIGN} wanderers"
            raise Conflict("too_many_wanderers", f"{limit}. Delete some that are gone.")
        return write_wanderer(campaign, Wanderer(), new)


def write_wanderer(campaign: Campaign, row: Wanderer, new: NewWanderer) -> Wanderer:
    """Call it inside `changing_the_calendar`."""
    row.map = named_map(campaign, new.map)
    row.route = waypoints_on(row.map, new.route, new.course)
    row.hexes_a_day, row.appearing = str(new.hexes_a_day), new.appearing or ""
    for name in ("name", "course", "date_number", "last_date_number", "text"):
        setattr(row, name, getattr(new, name))
    row.save()
    return row


def waypoints_on(map: Map, route: Sequence[str], course: Course) -> list[str]:
    """Each as a hex's label, whether it was given by its number or by the name of what is there."""
    labels = labels_of(map, set(route))
    if missing := [waypoint for waypoint in route if waypoint not in labels]:
        raise InvalidField("route", f"{map.name} has no hex, feature or region called “{missing[0]}”.")
    waypoints = [labels[waypoint] for waypoint in route]
    if fault := why_too_long([map.grid.parse(label) for label in waypoints], course):
        raise InvalidField("route", fault)
    return waypoints
