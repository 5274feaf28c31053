from typing import Any

from django import forms

from campaigns.maps.drafts import Draft
from campaigns.maps.formats import BYTES_IN_A_FILE, MapFileError, read_map
from campaigns.maps.open_land import open_land
from campaigns.outset import region
from rules.core.hexes import LabelError, parse_label
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT
from rules.core.referee_orders import MemberSheet
from rules.rulesets import RULESETS

_STAND_INS = ("Fighter", "Cleric", "Mage", "Thief")
_USUAL_GEAR = 2
_PEOPLE_A_MULE = 6


class NewCampaignForm(forms.Form):
    name = forms.CharField(max_length=CHARACTERS_IN_A_NAME, widget=forms.TextInput({"autofocus": True}))
    ruleset = forms.ChoiceField(choices=[(id, ruleset.name) for id, ruleset in RULESETS.items()])
    map = forms.FileField(required=False, help_text=f"A Text Mapper file. With none, you get {region.NAME}.")
    start = forms.CharField(
        label="Starting hex", required=False, max_length=20, help_text="Like 0203. Left empty, it is open land."
    )
    characters = forms.CharField(
        required=False,
        max_length=CHARACTERS_IN_A_TEXT,
        widget=forms.Textarea({"rows": 4, "placeholder": "\n".join(_STAND_INS)}),
        help_text="One name a line. They get a mule, food and water, and you can change all of it at the table.",
    )

    def clean_map(self) -> Draft | None:
        upload = self.cleaned_data["map"]
        try:
            return read_map(upload.read(BYTES_IN_A_FILE + 1)) if upload else None
        except MapFileError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_characters(self) -> list[MemberSheet]:
        names = [line.strip() for line in self.cleaned_data["characters"].splitlines() if line.strip()] or _STAND_INS
        if any(len(name) > CHARACTERS_IN_A_NAME for name in names):
            raise forms.ValidationError(f"A name is limited to {CHARACTERS_IN_A_NAME} characters. Write one a line.")
        mules = ["Mule", *(f"Mule {n + 1}" for n in range(1, len(names) // _PEOPLE_A_MULE + 1))]
        sheets = [{"name": name, "gear": _USUAL_GEAR} for name in names] + [{"name": m, "kind": "mule"} for m in mules]
        return [MemberSheet.model_validate(sheet) for sheet in sheets]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "map" in data and "start" in data:
            try:
                start = data["start"] or (open_land(data["map"]) if data["map"] else region.START)
                parse_label(start)
            except (LabelError, MapFileError) as error:
                self.add_error("start" if data["start"] else "map", str(error))
            else:
                data.update(map=data["map"] or region.demo_region(), start=start)
        return data
