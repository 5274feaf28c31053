"""A new party, as the maps page and the new-campaign page ask for it."""

from django import forms

from campaigns.mapmaking.schemas.imports import NewParty
from campaigns.play.services.outfits import STAND_INS
from rules.core.hexes import LabelError, parse_label, parse_lettered
from rules.core.limits import CHARACTERS_IN_A_NAME, CHARACTERS_IN_A_TEXT, MEMBERS_OF_A_PARTY


class PartyFields(forms.Form):
    start = forms.CharField(
        label="Starting hex", required=False, max_length=20, widget=forms.TextInput({"placeholder": "Optional"})
    )
    characters = forms.CharField(
        required=False,
        max_length=CHARACTERS_IN_A_TEXT,
        widget=forms.Textarea({"rows": 4, "placeholder": "\n".join(STAND_INS)}),
        help_text="One a line: “Ada”, or “Ada, level 2, 10 hp”. They get a mule and supplies.",
    )

    def clean_start(self) -> str | None:
        start: str = self.cleaned_data["start"]
        try:
            return start if start and (parse_lettered(start) or parse_label(start)) else None
        except LabelError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_characters(self) -> list[str]:
        names = [line.strip() for line in self.cleaned_data["characters"].splitlines() if line.strip()]
        if any(len(name) > CHARACTERS_IN_A_NAME for name in names):
            raise forms.ValidationError(f"A name is limited to {CHARACTERS_IN_A_NAME} characters. Write one a line.")
        if len(names) > MEMBERS_OF_A_PARTY:
            raise forms.ValidationError(f"A party is limited to {MEMBERS_OF_A_PARTY:,} members.")
        return names

    def party(self, name: str = "The party") -> NewParty:
        return NewParty(name=name, hex=self.cleaned_data["start"], characters=self.cleaned_data["characters"])


class NewPartyForm(PartyFields):
    name = forms.CharField(max_length=CHARACTERS_IN_A_NAME)
    field_order = ["name", "start", "characters"]
