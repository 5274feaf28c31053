"""The forms above the key's list: which hexes it shows, and stocking the empty ones."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.access.models import Campaign
from campaigns.mapmaking.schemas.editor import Stock
from campaigns.maps.drafts import Number
from campaigns.maps.models import Map
from campaigns.maps.services.key import terrain_names
from campaigns.play.selectors.tables import TableSet
from rules.core.hexes import LabelError
from rules.core.places import FOUND_WORDS
from rules.core.words import spaced
from rules.expedition.drawing import BY_PREFERENCE

_EMPTY = {"empty": True, "keyed": False}
_GROUPS = {"other": "Your tables", "encounter": "Encounters", "hazard": "Hazards"}


def _offer(field: forms.Field, choices: list[tuple[str, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class KeyFilterForm(forms.Form):
    show = forms.ChoiceField(
        label="Hexes", required=False, choices=[("", "All"), ("empty", "Empty ones"), ("keyed", "Keyed ones")]
    )
    terrain = forms.ChoiceField(required=False)
    region = forms.ChoiceField(required=False)
    start = forms.CharField(label="From hex", required=False, max_length=15)

    def __init__(self, data: QueryDict, map: Map) -> None:
        super().__init__(data, label_suffix="")
        self._map = map
        terrains = terrain_names(map.campaign).items()
        _offer(self.fields["terrain"], [("", "Any"), *((id, name.capitalize()) for id, name in terrains)])
        regions = map.regions.order_by("name").values_list("name", "name")
        _offer(self.fields["region"], [("", "Any"), *regions])
        self.full_clean()

    def clean_start(self) -> Number | None:
        try:
            return self._map.naming.parse(start.upper()) if (start := self.cleaned_data["start"]) else None
        except LabelError as error:
            raise forms.ValidationError(str(error)) from error

    @property
    def kept(self) -> dict[str, str]:
        """What stays the same from page to page."""
        return {name: value for name, value in self.cleaned_data.items() if value and name != "start"}

    @property
    def narrowing(self) -> tuple[str | None, str | None, bool | None]:
        return self.kept.get("terrain"), self.kept.get("region"), _EMPTY.get(self.kept.get("show", ""))


class StockForm(forms.Form):
    table = forms.ChoiceField()
    one_in = forms.TypedChoiceField(
        label="Roll for",
        coerce=int,
        initial=6,
        choices=[(1, "Every one"), *((n, f"1 in {n}") for n in (2, 3, 4, 6, 10, 20, 100))],
    )
    found = forms.ChoiceField(
        label="Write it as",
        required=False,
        choices=[("", "Referee's notes"), *((id, f"A feature: {words.lower()}") for id, words in FOUND_WORDS.items())],
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, label_suffix="")
        groups = [
            (_GROUPS[kind], [(f"{kind}/{name}", spaced(name).capitalize()) for name in sorted(names)])
            for kind in BY_PREFERENCE
            if (names := TableSet(campaign, kind).texts)
        ]
        _offer(self.fields["table"], groups)

    def edit(self, terrain: str | None, region: str | None) -> Stock:
        kind, table = self.cleaned_data["table"].split("/", 1)
        one_in, found = self.cleaned_data["one_in"], self.cleaned_data["found"] or None
        return Stock(type="stock", table=table, kind=kind, terrain=terrain, region=region, one_in=one_in, found=found)
