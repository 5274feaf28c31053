"""A new map, as the maps page and the new-campaign page ask for it, and a map's settings."""

import secrets
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from pydantic import BaseModel, ValidationError

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats import refuse_campaign_file
from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE
from campaigns.mapmaking.generator import CLIMATES
from campaigns.mapmaking.schemas.imports import Blank, Generated, ImportChoices
from rules.core.hexes import Labels, Layout
from rules.core.limits import CHARACTERS_IN_A_NAME, MILES_TO_A_HEX

LAYOUTS = {
    Layout.EVEN_Q.value: "Flat tops, even columns lower",
    Layout.ODD_Q.value: "Flat tops, odd columns lower",
    Layout.EVEN_R.value: "Pointy tops, even rows to the right",
    Layout.ODD_R.value: "Pointy tops, odd rows to the right",
}
LABELS = {
    Labels.DIGITS.value: "Digits: 0101, 0102, 0201",
    Labels.LETTERS.value: "Letters: A1, A2, B1",
    Labels.DOUBLED_EVEN.value: "Letters, every other row: A1, A3, B2",
    Labels.DOUBLED_ODD.value: "Letters, every other row: A2, A4, B1",
}
SOURCES = {
    "generate": "Generate",
    "file": "Import a file",
    "text": "Paste a key",
    "picture": "A picture",
    "blank": "Blank",
}

Recipe = TypeVar("Recipe", bound=BaseModel)


def contents_of(file: "UploadedFile[bytes]") -> bytes:
    """Reads at most one byte past the limit, which is enough for the file to be refused."""
    return bytes(file.read(BYTES_IN_A_FILE + 1))


def name_of(file: "UploadedFile[bytes]") -> str:
    return PurePath(file.name or "").stem[:CHARACTERS_IN_A_NAME].strip() or "New map"


class MapSettingsForm(forms.Form):
    name = forms.CharField(max_length=CHARACTERS_IN_A_NAME)
    labels = forms.ChoiceField(required=False, choices=LABELS)
    miles = forms.IntegerField(required=False, min_value=1, max_value=MILES_TO_A_HEX)


class SourceForm(forms.Form):
    """Where a map comes from. Cleaned, it also has `choices`, and any file's `data`."""

    source = forms.ChoiceField(choices=SOURCES, initial="generate", widget=forms.RadioSelect)
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(
        label="Key",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "placeholder": "0101 Forest. Owls nest here.\n0102 Hills. A dry well."}),
    )
    seed = forms.CharField(
        required=False, max_length=CHARACTERS_IN_A_NAME, widget=forms.TextInput({"placeholder": "Any"})
    )
    climate = forms.ChoiceField(required=False, choices=CLIMATES)
    columns = forms.IntegerField(required=False, initial=30)
    rows = forms.IntegerField(required=False, initial=20)
    layout = forms.ChoiceField(required=False, choices=LAYOUTS)
    first_column = forms.IntegerField(required=False, initial=1)
    first_row = forms.IntegerField(required=False, initial=1)

    def __init__(self, *args: Any, terrains: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        choices = {"": "None"} | {id: name.capitalize() for id, name in terrains.items()}
        self.fields["terrain"] = forms.ChoiceField(required=False, initial="plains", choices=choices)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        source, layout = data.get("source"), data.get("layout") or None
        if source == "generate":
            data["seed"] = data.get("seed") or str(secrets.randbelow(1_000_000))
            data["choices"] = ImportChoices(layout=layout, generate=self._recipe(Generated))
        elif source == "blank":
            data["choices"] = ImportChoices(layout=layout, blank=self._recipe(Blank))
        elif source == "text" and data.get("text", "").strip():
            data.update(choices=ImportChoices(), data=data["text"].encode())
        elif source == "text":
            self.add_error("text", "Paste the key here.")
        elif source in ("file", "picture") and data.get("file"):
            data.update(choices=ImportChoices(), data=contents_of(data["file"]))
            try:
                refuse_campaign_file(data["data"])
            except BadFile as error:
                self.add_error("file", str(error))
        elif source in ("file", "picture"):
            self.add_error("file", "Choose a file.")
        return data

    def _recipe(self, shape: type[Recipe]) -> Recipe | None:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        try:
            return shape.model_validate({name: given[name] for name in shape.model_fields if name in given})
        except ValidationError as error:
            for fault in error.errors():
                sentence = fault["msg"].removeprefix("Value error, ").replace("Input should", "It should").rstrip(".")
                self.add_error(str(fault["loc"][0]) if fault["loc"] else None, f"{sentence}.")
            return None


class AddMapForm(SourceForm):
    name = forms.CharField(
        required=False,
        max_length=CHARACTERS_IN_A_NAME,
        widget=forms.TextInput({"placeholder": "Optional"}),
    )
