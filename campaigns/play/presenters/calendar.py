"""The calendar on the pages: a day in words, a month as a grid, and the lists of reminders and wanderers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from campaigns.access.models import Campaign
from campaigns.common.views import number_in
from campaigns.maps.models import Feature
from campaigns.parties.models import Party
from campaigns.play.models import Reminder
from campaigns.play.presenters.page import Context, PageContext
from campaigns.play.selectors.calendar import as_played, read_reminders, wanderers_of
from campaigns.play.world import calendar_of
from rules.core import reminders
from rules.core.calendar import LAST_DATE, SEASONS, Calendar, Month, Moon, Season
from rules.core.hexes import Hex
from rules.core.words import counted

COURSES = {"there_and_back": "There and back", "loop": "In a loop", "once": "Once, and stays"}
_REMINDERS_IN_A_DAY = 3
_PLAIN_WEEK = 7
_REMARKED = ("full", "new")
_DRAWN = (*_REMARKED, "first quarter", "last quarter")


def date_in(text: str | None, otherwise: int) -> int:
    """From a query."""
    return otherwise if (date := number_in(text)) is None else min(date, LAST_DATE)


def hindmost(campaign: Campaign) -> Party | None:
    """The expedition that is furthest behind, or else a town. Away from a table, its date is the present."""
    return min(campaign.parties.active(), key=lambda party: (party.is_town, party.date), default=None)


def _moon_words(calendar: Calendar, moon: Moon, date: int) -> str:
    return f"{moon.phase(date)} {moon.name if len(calendar.moons) > 1 else 'moon'}"


def occasions(calendar: Calendar, date: int, *, every_phase: bool = False) -> list[str]:
    moons = [moon for moon in calendar.moons if every_phase or moon.phase(date) in _REMARKED]
    return [*calendar.feasts_on(date), *(_moon_words(calendar, moon, date) for moon in moons)]


def today(page: PageContext) -> Context:
    """For the day's panel. A referee also gets the reminders that the party has heard today."""
    calendar, date = calendar_of(page.party.campaign), page.reading.view.date_number
    words = [*filter(None, [calendar.weekday(date)]), *occasions(calendar, date, every_phase=len(calendar.moons) < 3)]
    marks = page.scene.party.reminded if page.seat.is_referee else {}
    heard = (
        [each for each in page.scene.world.reminders if marks.get(each.key) == date] if date in marks.values() else []
    )
    return {"almanac": words, "reminded": heard}


def month_panel(page: PageContext) -> Context:
    campaign, view = page.party.campaign, page.reading.view
    on = date_in(page.request.GET.get("on"), view.date_number)
    if page.seat.is_referee:
        return referees_month(campaign, on) | {"address": page.url("table-panel", name="month")}
    days = month(calendar_of(campaign), on, [(view.name, view.date_number)])
    return days | {"address": page.url("players-panel", name="month")}


def referees_month(campaign: Campaign, on: int) -> Context:
    parties = list(campaign.parties.active())
    finds = [party.progress.get("found", {}) for party in parties]
    flags = [(party.name, party.date) for party in parties]
    return month(calendar_of(campaign), on, flags, read_reminders(campaign.pk), finds) | {"for_referees": True}


def month(
    calendar: Calendar,
    on: int,
    parties: Iterable[tuple[str, int]],
    planned: Iterable[reminders.Reminder] = (),
    finds: Sequence[Mapping[str, int | None]] = (),
) -> Context:
    """`finds` says when each party found the places that reminders count from."""
    day = calendar.day_of(on)
    own, first = calendar.months[day.month - 1], on - day.day + 1
    dates, flags, due = range(first, first + own.days), defaultdict(list), defaultdict(list)
    for name, date in parties:
        flags[date].append(name)
    for each in planned:
        found = {find.get(each.about.key) for find in finds if each.about} or {None}
        for date in {date for found_on in found for date in each.dates(found_on, first, dates[-1])}:
            due[date].append(each)
    week = len(calendar.weekdays) or _PLAIN_WEEK
    cells: list[Context | None] = [None] * ((first + calendar.first_weekday) % week if calendar.weekdays else 0)
    cells += [_cell(calendar, date, date - first + 1, flags[date], due[date]) for date in dates]
    cells += [None] * (-len(cells) % week)
    return {
        "month": {
            "name": f"{own.name}, year {day.year}",
            "seasons": dict.fromkeys(map(calendar.season, (first, dates[-1]))),
            "weekdays": calendar.weekdays,
            "weeks": [cells[start : start + week] for start in range(0, len(cells), week)],
            "remarks": [cell for cell in cells if cell and (cell["feasts"] or cell["parties"] or cell["reminders"])],
            "before": first - 1 if first > 0 else None,
            "after": dates.stop if dates.stop <= LAST_DATE else None,
        }
    }


def _cell(calendar: Calendar, date: int, day: int, parties: list[str], due: list[reminders.Reminder]) -> Context:
    moons = [moon for moon in calendar.moons if moon.phase(date) in _DRAWN]
    return {
        "date": date,
        "day": day,
        "name": calendar.name(date),
        "feasts": calendar.feasts_on(date),
        "moons": [(moon.phase(date), _moon_words(calendar, moon, date)) for moon in moons],
        "parties": parties,
        "reminders": due[:_REMINDERS_IN_A_DAY],
        "more": len(due[_REMINDERS_IN_A_DAY:]),
    }


def reminder_list(campaign: Campaign, present: int) -> Context:
    """The soonest first. One is past once no party has it ahead."""
    calendar, rows = calendar_of(campaign), list(campaign.reminders.select_related("map"))
    ids = {id for row in rows for id in (row.feature_id, row.reveal_id, row.hide_id) if id}
    names = dict(Feature.objects.filter(pk__in=ids).values_list("pk", "name"))
    coming: list[Context] = []
    past: list[Context] = []
    for row in sorted(rows, key=lambda row: (row.date_number is None, row.date_number)):
        place = row.map.naming.shown(row.hex) if row.map and row.hex else None
        place = names.get(row.feature_id) if row.feature_id else place
        facts = [_when(calendar, row, place), *[f"every {counted(row.every or 0, 'day')}"] * bool(row.every)]
        facts += [f"about {place}"] * bool(place and row.days_after_found is None)
        facts += ["tells the players"] * bool(row.players_text)
        facts += [
            f"{verb} {names[id]}"
            for verb, id in (("reveals", row.reveal_id), ("hides", row.hide_id))
            if id and id in names
        ]
        over = row.date_number is not None and not row.every and row.date_number < present
        (past if over else coming).append({"id": row.id, "text": row.text, "facts": facts})
    return {"coming": coming, "past": past[::-1]}


def _when(calendar: Calendar, row: Reminder, place: str | None) -> str:
    if row.date_number is not None:
        return calendar.name(row.date_number)
    if not place:
        return "Never: its place has been deleted"
    return (
        f"{counted(row.days_after_found, 'day')} after {place} is found"
        if row.days_after_found
        else f"On finding {place}"
    )


def wanderer_list(campaign: Campaign, present: int) -> list[Context]:
    calendar, listed = calendar_of(campaign), []
    for row in wanderers_of(campaign.pk):
        hex, shown = as_played(row).hex_on(present), row.map.naming.shown
        if hex:
            where = f"In {shown(row.map.grid.label(hex))} on {calendar.name(present)}"
        else:
            where = f"Sets out on {calendar.name(row.date_number)}" if present < row.date_number else "Gone"
        way = f"{shown(row.route[0])} to {shown(row.route[-1])} on {row.map.name}, {COURSES[row.course].lower()}"
        listed.append({"id": row.id, "text": row.name, "facts": [where, way]})
    return listed


def about_a_hex(page: PageContext, hex: Hex) -> Context:
    """For referees: the reminders about a hex, and the wanderers that pass through it."""
    world = page.scene.world
    sites = [(each, (each.about, each.reveal, each.hide)) for each in world.reminders]
    return {
        "reminders": [each for each, own in sites if any(site and site[:2] == (world.key, hex) for site in own)],
        "wanderers": [each for each in world.wanderers if hex in each.path],
    }


def seasons_of(campaign: Campaign) -> list[tuple[Month, tuple[Season, ...]]]:
    """Each month, with the seasons that its days fall in."""
    calendar = Calendar(calendar_of(campaign).months)
    spans = pairwise(accumulate((month.days for month in calendar.months), initial=0))
    ends = [(SEASONS.index(calendar.season(start)), SEASONS.index(calendar.season(end - 1))) for start, end in spans]
    return [(month, SEASONS[first : last + 1]) for month, (first, last) in zip(calendar.months, ends, strict=True)]
