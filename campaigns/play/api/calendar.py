"""The calendar, with its reminders and wanderers, over REST. All of it is for referees."""

import uuid
from typing import Any

from django.shortcuts import get_object_or_404
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.common.api import Page, operation, paged, parse, parse_change, parse_query
from campaigns.play.models import Reminder, Wanderer
from campaigns.play.schemas import calendar as schemas
from campaigns.play.selectors.calendar import as_played, wanderers_of
from campaigns.play.services.calendars import changing_the_calendar, keeping_the_rest, set_calendar
from campaigns.play.services.reminders import add_reminder, write_reminder
from campaigns.play.services.wanderers import add_wanderer, write_wanderer
from campaigns.play.world import calendar_of, calendar_sheet_of
from rules.core.calendar import Calendar, Months


class ReminderPage(Page[schemas.ReminderView]):
    pass


class WandererPage(Page[schemas.WandererView]):
    pass


def _reminder_view(row: Reminder, calendar: Calendar) -> schemas.ReminderView:
    plain = ("id", "text", "players_text", "date_number", "days_after_found", "every", "hex")
    return schemas.ReminderView(
        **{name: getattr(row, name) for name in plain},
        **{name: getattr(row, f"{name}_id") for name in ("map", "feature", "reveal", "hide")},
        date=None if row.date_number is None else calendar.name(row.date_number),
    )


def _wanderer_view(row: Wanderer, on: int | None = None) -> schemas.WandererView:
    wanderer, label = as_played(row), row.map.grid.label
    hex = None if on is None else wanderer.hex_on(on)
    return schemas.WandererView(
        **{name: getattr(row, name) for name in ("id", "name", "route", "date_number", "last_date_number", "text")},
        map=row.map_id,
        hexes=list(map(label, wanderer.path)),
        hex=hex and label(hex),
        course=wanderer.course,
        hexes_a_day=int(row.hexes_a_day) if row.hexes_a_day.isdigit() else row.hexes_a_day,
        appearing=row.appearing or None,
    )


def _changed(request: Request, old: BaseModel, change: type[BaseModel]) -> dict[str, Any]:
    """The fields that can be written, with those sent in place of the old."""
    sent = parse_change(change, request, type(old))
    return old.model_dump(include=set(change.model_fields)) | sent.model_dump(exclude_unset=True)


class CampaignCalendar(RefereeView):
    tag = "Rules"

    @operation("get_calendar", {200: Months})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's months, first day, weekdays, moons and feasts."""
        return answer(calendar_sheet_of(self.seat.campaign))

    @operation("replace_calendar", {200: Months}, body=Months)
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the months, and whichever other parts are sent.

        No day is gained or lost: dates, past ones too, are only named anew.
        """
        campaign = self.seat.campaign
        sheet = parse(Months, keeping_the_rest(campaign, request.data))
        return answer(calendar_sheet_of(set_calendar(campaign, sheet)))


class _CalendarView(RefereeView):
    tag = "Calendar"


class Reminders(_CalendarView):
    @operation("list_reminders", {200: ReminderPage})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every reminder, in the order of writing."""
        rows, more = paged(request, self.seat.campaign.reminders.all(), "number")
        calendar = calendar_of(self.seat.campaign)
        return answer(ReminderPage(results=[_reminder_view(row, calendar) for row in rows], next=more))

    @operation("create_reminder", {201: schemas.ReminderView}, body=schemas.NewReminder)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Write a reminder. Each party hears it once, in the order that reaches its date, and stops."""
        row = add_reminder(self.seat.campaign, parse(schemas.NewReminder, request.data))
        return answer(_reminder_view(row, calendar_of(self.seat.campaign)), 201)


class OneReminder(_CalendarView):
    def find(self) -> Reminder:
        return get_object_or_404(self.seat.campaign.reminders, id=self.kwargs["reminder_id"])

    @operation("get_reminder", {200: schemas.ReminderView})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """One reminder."""
        return answer(_reminder_view(self.find(), calendar_of(self.seat.campaign)))

    @operation("update_reminder", {200: schemas.ReminderView}, body=schemas.ReminderChange)
    def patch(self, request: Request, **ids: uuid.UUID) -> Response:
        """Change the fields sent. A party that has heard it hears it again if it is put off to a later date."""
        calendar = calendar_of(self.seat.campaign)
        with changing_the_calendar(self.seat.campaign):
            row = self.find()
            fields = _changed(request, _reminder_view(row, calendar), schemas.ReminderChange)
            write_reminder(row, parse(schemas.NewReminder, fields))
        return answer(_reminder_view(row, calendar))

    @operation("delete_reminder", {204: None})
    def delete(self, request: Request, **ids: uuid.UUID) -> Response:
        """What it has already put in a log stays there."""
        with changing_the_calendar(self.seat.campaign):
            self.find().delete()
        return Response(status=204)


class Wanderers(_CalendarView):
    @operation("list_wanderers", {200: WandererPage}, query=schemas.WanderersQuery)
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Every wanderer, and where it is on a date."""
        query, rows = parse_query(schemas.WanderersQuery, request), wanderers_of(campaign_id)
        found, more = paged(request, rows.filter(map=query.map) if query.map else rows, "number")
        return answer(WandererPage(results=[_wanderer_view(row, query.on) for row in found], next=more))

    @operation("create_wanderer", {201: schemas.WandererView}, body=schemas.NewWanderer)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Set a wanderer on its route. A party that shares its hex meets it, as an encounter."""
        return answer(_wanderer_view(add_wanderer(self.seat.campaign, parse(schemas.NewWanderer, request.data))), 201)


class OneWanderer(_CalendarView):
    def find(self) -> Wanderer:
        return get_object_or_404(wanderers_of(self.seat.campaign_id), id=self.kwargs["wanderer_id"])

    @operation("get_wanderer", {200: schemas.WandererView})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """One wanderer."""
        return answer(_wanderer_view(self.find()))

    @operation("update_wanderer", {200: schemas.WandererView}, body=schemas.WandererChange)
    def patch(self, request: Request, **ids: uuid.UUID) -> Response:
        """Change the fields sent. Meetings that have been played stand."""
        with changing_the_calendar(self.seat.campaign):
            row = self.find()
            fields = _changed(request, _wanderer_view(row), schemas.WandererChange)
            write_wanderer(self.seat.campaign, row, parse(schemas.NewWanderer, fields))
        return answer(_wanderer_view(row))

    @operation("delete_wanderer", {204: None})
    def delete(self, request: Request, **ids: uuid.UUID) -> Response:
        """It is gone on every date. To end it on one, set `last_date_number`."""
        with changing_the_calendar(self.seat.campaign):
            self.find().delete()
        return Response(status=204)
