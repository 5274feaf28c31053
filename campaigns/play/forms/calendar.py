"""The forms of a reminder and a wanderer, in which dates and places are typed as a referee says them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.access.models import Campaign
from campaigns.maps.models import Feature, Map
from campaigns.play.models import Reminder, Wanderer
from campaigns.play.presenters.calendar import COURSES
from campaigns.play.world import calendar_of
from rules.core.dates import DateError, read_date, tidied, write_date
from rules.core.hexes import LabelError, format_label
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_REMINDER

_CHARACTERS_IN_A_FIELD = 300
_A_HEX = re.compile(r"[a-z]{0,2}[-.\d]+", re.IGNORECASE)


def _line(*, required: bool = False, most: int = _CHARACTERS_IN_A_FIELD, **attributes: str) -> forms.CharField:
    return forms.CharField(required=required, max_length=most, widget=forms.TextInput(attributes))


def _words(*, required: bool = False, **attributes: object) -> forms.CharField:
    widget = forms.Textarea({"rows": 2, **attributes})
    return forms.CharField(required=required, max_length=CHARACTERS_IN_A_REMINDER, widget=widget)


class CalendarForm(forms.Form):
    """`today` is what "in 30 days" counts from."""

    shown_as: Mapping[str, str] = {}
    """The form's field for each of the API's that has another name."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, map: Map | None, today: int) -> None:
        super().__init__(data, auto_id="calendar-%s")
        self.campaign, self.map, self.today, self.calendar = campaign, map, today, calendar_of(campaign)

    def blame(self, field: str, fault: str) -> None:
        field = self.shown_as.get(field, field)
        self.add_error(field if field in self.fields else None, fault[:1].upper() + fault[1:].rstrip(".") + ".")

    def date_in(self, field: str) -> int | None:
        try:
            return read_date(self.calendar, text, self.today) if (text := self.cleaned_data.get(field)) else None
        except DateError as error:
            self.add_error(field, str(error))
            return None

    def written(self, date: int | None) -> str:
        return "" if date is None else write_date(self.calendar, date)


class ReminderForm(CalendarForm):
    shown_as = {"hex": "about", "feature": "about", "date_number": "date"}

    text = _words(required=True, autofocus=True, placeholder="The tiger comes to the village.")
    date = _line(placeholder="in 30 days")
    days_after_found = forms.IntegerField(required=False, min_value=0, max_value=10_000)
    every = forms.IntegerField(required=False, min_value=1, max_value=10_000)
    about = _line(list="calendar-features")
    players_text = _words(placeholder="Nothing: it is secret.")
    reveal = _line(list="calendar-features")
    hide = _line(list="calendar-features")

    def fill(self, row: Reminder) -> None:
        """A place that is left as it was written keeps its id, even if it has been deleted or has a namesake."""
        self.row = row
        ids = {"about": row.feature_id, "reveal": row.reveal_id, "hide": row.hide_id}
        features = self._features().in_bulk(filter(None, ids.values()))
        self.initial = {name: getattr(row, name) for name in ("text", "players_text", "days_after_found", "every")}
        self.initial["date"] = self.written(row.date_number)
        self.initial["about"] = row.map.naming.shown(row.hex) if row.map and row.hex else ""
        for name, id in ids.items():
            if id:
                self.initial[name] = feature_and_hex(features[id]) if id in features else "A deleted feature"

    def _features(self) -> QuerySet[Feature]:
        features = Feature.objects.filter(map__campaign=self.campaign, map__whole=True)
        return features.select_related("map").defer("text", "notes")

    def fields_sent(self) -> dict[str, Any]:
        """For `NewReminder`. Faults are added to the form."""
        data, row = self.cleaned_data, self.row
        fields = {name: data[name] for name in ("text", "players_text", "days_after_found", "every")}
        fields["date_number"] = self.date_in("date")
        if not self.has_error("date") and (fields["date_number"] is None) == (data["days_after_found"] is None):
            self.add_error("date", "Give either a date, or the days after its place is found.")
        if row.pk and "about" not in self.changed_data:
            fields |= {"map": row.map_id, "hex": row.map_id and row.hex, "feature": row.feature_id}
        elif self.map and (hex := self._hex(data["about"])):
            fields |= {"map": self.map.pk, "hex": format_label(*hex)}
        else:
            fields["feature"] = self._feature("about")
        for name in ("reveal", "hide"):
            fields[name] = self._feature(name) if name in self.changed_data else getattr(row, f"{name}_id")
        return fields

    def _hex(self, text: str) -> tuple[int, int] | None:
        with suppress(LabelError):
            return self.map.naming.parse(text.strip()) if self.map else None
        return None

    def _feature(self, field: str) -> object:
        """By its name, and then by its hex where several share the name. This map's come first."""
        if not (text := tidied(self.cleaned_data[field])):
            return None
        name, _, label = text.rpartition(",")
        if hex := self._hex(label):
            found = list(
                self._features().filter(name__iexact=name.strip(), map=self.map, column=hex[0], row=hex[1])[:1]
            )
        else:
            named = self._features().filter(name__iexact=text)
            found = list(named.filter(map=self.map)[:2]) or list(named[:2])
        if len(found) == 1:
            return found[0].pk
        several = found and f"Several have that name. Add its hex, like “{feature_and_hex(found[0])}”."
        self.add_error(field, several or f"There is no feature called “{text}”.")
        return None


class WandererForm(CalendarForm):
    shown_as = {"date_number": "date", "last_date_number": "last_date"}

    name = _line(required=True, most=CHARACTERS_IN_A_NAME, autofocus="", placeholder="The Red Hand")
    appearing = _line(placeholder="3d6")
    route = forms.CharField(max_length=20_000, widget=forms.Textarea({"rows": 2}))
    course = forms.ChoiceField(choices=COURSES.items())
    hexes_a_day = _line(required=True)
    date = _line(required=True)
    last_date = _line(placeholder="Never")
    text = _words()

    def fill(self, row: Wanderer) -> None:
        self.initial = {name: getattr(row, name) for name in ("name", "appearing", "course", "hexes_a_day", "text")}
        self.initial["route"] = ", ".join(self.map.naming.shown(label) for label in row.route if self.map)
        self.initial |= {"date": self.written(row.date_number), "last_date": self.written(row.last_date_number)}

    def fields_sent(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "course", "hexes_a_day", "text")} | {
            "map": self.map and self.map.pk,
            "route": waypoints_in(data["route"]),
            "appearing": data["appearing"] or None,
            "date_number": self.date_in("date"),
            "last_date_number": self.date_in("last_date"),
        }


def feature_and_hex(feature: Feature) -> str:
    return f"{feature.name}, {feature.map.naming.shown(feature.label)}"


def waypoints_in(text: str) -> list[str]:
    """Divided by commas, arrows or lines. Spaces will do between hexes."""
    parts = [part for each in re.split(r"[,;\n→]|->|>", text) if (part := tidied(each))]
    return [each for part in parts for each in (part.split() if all(map(_A_HEX.fullmatch, part.split())) else [part])]
