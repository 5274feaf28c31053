"""The referee's Calendar page, and the forms of reminders and wanderers, which open there and at the table."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event
from pydantic import BaseModel, ValidationError

from campaigns.access.models import Campaign
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import ends_draft, idempotent
from campaigns.common.exceptions import InvalidField, Refused
from campaigns.common.views import form_page
from campaigns.maps.models import Feature, Map
from campaigns.play.calendar_text import CalendarError, read_calendar, write_calendar
from campaigns.play.forms.calendar import ReminderForm, WandererForm, waypoints_in
from campaigns.play.models import Reminder, Wanderer
from campaigns.play.presenters import calendar as presenters
from campaigns.play.presenters.calendar import date_in, hindmost, seasons_of
from campaigns.play.schemas.calendar import NewReminder, NewWanderer
from campaigns.play.selectors.calendar import wanderers_of
from campaigns.play.services.calendars import changing_the_calendar, set_calendar
from campaigns.play.services.reminders import add_reminder, write_reminder
from campaigns.play.services.wanderers import add_wanderer, waypoints_on, write_wanderer
from campaigns.play.world import calendar_of, calendar_sheet_of
from rules.core.calendar import default_calendar
from rules.core.fields import explain, faults
from rules.core.wanderers import path_through

Sheet = TypeVar("Sheet", bound=BaseModel)

_FEATURES_SUGGESTED = 300


@form_page
@ends_draft
def calendar(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    campaign, error = referee_of(request, campaign_id).campaign, ""
    sheet, (_, present) = calendar_sheet_of(campaign), _standpoint(request, campaign)
    typed = {name: request.POST.get(name, text) for name, text in write_calendar(sheet).items()}
    if request.method == "POST":
        try:
            set_calendar(campaign, default_calendar() if "reset" in request.POST else read_calendar(typed, sheet))
        except CalendarError as fault:
            error = str(fault)
        else:
            messages.success(request, "The calendar is saved.")
            return redirect("calendar", campaign_id)
    context = {
        "campaign": campaign,
        "error": error,
        "months": seasons_of(campaign),
        "days": calendar_of(campaign).days,
        "wanderers": presenters.wanderer_list(campaign, present),
        **presenters.reminder_list(campaign, present),
        **presenters.referees_month(campaign, date_in(request.GET.get("on"), present)),
        **typed,
    }
    return render(request, "play/calendar/calendar.html", context, status=400 if error else 200)


@form_page
@idempotent
def reminder(request: HttpRequest, campaign_id: uuid.UUID, reminder_id: uuid.UUID | None = None) -> HttpResponse:
    """A new one takes its first `date` and what it is `about` from the query."""
    campaign = referee_of(request, campaign_id).campaign

    def find() -> Reminder:
        return get_object_or_404(campaign.reminders, id=reminder_id)

    def save(new: NewReminder) -> None:
        if reminder_id:
            with changing_the_calendar(campaign):
                write_reminder(find(), new)
        else:
            add_reminder(campaign, new)

    if reminder_id and "delete" in request.POST:
        return _delete(campaign, find)
    row = (
        find()
        if reminder_id
        else Reminder(date_number=date_in(request.GET.get("date"), 0) if "date" in request.GET else None)
    )
    map, today = _standpoint(request, campaign)
    form = ReminderForm(request.POST or None, campaign, row.map or map, today)
    form.fill(row)
    if not reminder_id:
        form.initial["about"] = request.GET.get("about", "")
    names = Feature.objects.filter(map=form.map).order_by("name").values_list("name", flat=True).distinct()
    context = {"saved": reminder_id, "features": names[:_FEATURES_SUGGESTED]}
    return _answer(request, "reminder", form, NewReminder, save, context)


@form_page
@idempotent
def wanderer(request: HttpRequest, campaign_id: uuid.UUID, wanderer_id: uuid.UUID | None = None) -> HttpResponse:
    """A new one sets out today, from the query's `hex`."""
    campaign = referee_of(request, campaign_id).campaign

    def find() -> Wanderer:
        return get_object_or_404(wanderers_of(campaign_id), id=wanderer_id)

    def save(new: NewWanderer) -> None:
        if wanderer_id:
            with changing_the_calendar(campaign):
                write_wanderer(campaign, find(), new)
        else:
            add_wanderer(campaign, new)

    if wanderer_id and "delete" in request.POST:
        return _delete(campaign, find)
    map, today = _standpoint(request, campaign)
    row = find() if wanderer_id else Wanderer(route=[], hexes_a_day="1", date_number=today)
    map = row.map if wanderer_id else map
    form = WandererForm(request.POST or None, campaign, map, today)
    form.fill(row)
    if not wanderer_id:
        form.initial["route"] = request.GET.get("hex", "")
    context = {"saved": wanderer_id, "party": map and map.parties.active().order_by("kind").first()}
    return _answer(request, "wanderer", form, NewWanderer, save, context)


@require_safe
def route(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """The hexes of a route that is being typed, or why it has none."""
    map, _ = _standpoint(request, referee_of(request, campaign_id).campaign)
    typed, nothing = waypoints_in(request.GET.get("route", "")), {"waypoints": [], "hexes": [], "problem": ""}
    if not map or not typed:
        return JsonResponse(nothing)
    try:
        new = NewWanderer.model_validate({"name": "?", "route": typed, "course": request.GET.get("course", "once")})
        labels = waypoints_on(map, new.route, new.course)
    except ValidationError as error:
        return JsonResponse(nothing | {"problem": explain(error).capitalize()})
    except InvalidField as refusal:
        return JsonResponse(nothing | {"problem": str(refusal)})
    path = path_through(tuple(map.grid.parse(label) for label in labels), new.course)
    return JsonResponse(nothing | {"waypoints": labels, "hexes": [map.grid.label(hex) for hex in path]})


def _standpoint(request: HttpRequest, campaign: Campaign) -> tuple[Map | None, int]:
    """The map and the date that a form starts from: those of the `party` at whose table it was opened."""
    party = None
    with suppress(ValueError):
        party = campaign.parties.filter(pk=uuid.UUID(request.GET.get("party", ""))).first()
    party = party or hindmost(campaign)
    return (party.map, party.date) if party else (campaign.maps.first(), 0)


def _delete(campaign: Campaign, find: Callable[[], Reminder | Wanderer]) -> HttpResponse:
    with changing_the_calendar(campaign):
        find().delete()
    return _saved("It is deleted.")


def _saved(sentence: str) -> HttpResponse:
    """An empty answer closes the dialog. The sentence goes in a header, so it holds nobody's own words."""
    return trigger_client_event(HttpResponse(), "calendar-saved", {"sentence": sentence})


def _answer(
    request: HttpRequest,
    what: str,
    form: ReminderForm | WandererForm,
    shape: type[Sheet],
    save: Callable[[Sheet], None],
    context: dict[str, Any],
) -> HttpResponse:
    if "cancel" in request.POST:
        return HttpResponse()
    if form.is_valid() and (fields := form.fields_sent()) and not form.errors:
        try:
            save(shape.model_validate(fields))
            return _saved(f"The {what} is saved.")
        except ValidationError as error:
            for name, fault in faults(error).items():
                form.blame(name.partition(".")[0], fault)
        except Refused as refusal:
            form.blame(refusal.field if isinstance(refusal, InvalidField) else "", str(refusal))
    context |= {"form": form, "campaign": form.campaign}
    return render(request, f"play/calendar/{what}.html", context, status=400 if form.is_bound else 200)
