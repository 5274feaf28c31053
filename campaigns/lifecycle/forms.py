from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from campaigns.mapmaking.forms.maps import SOURCES, SourceForm
from campaigns.mapmaking.forms.parties import PartyFields
from rules.core.limits import CHARACTERS_IN_A_NAME
from rules.rulesets import RULESETS, ruleset_for
from rules.rulesets.files import BUILT_IN


class NewCampaignForm(SourceForm, PartyFields):
    name = forms.CharField(max_length=CHARACTERS_IN_A_NAME, widget=forms.TextInput({"autofocus": True}))
    ruleset = forms.ChoiceField(
        choices=[(id, file.name) for id, file in RULESETS.items()], initial=BUILT_IN[0], widget=forms.RadioSelect
    )
    source = forms.ChoiceField(choices=SOURCES | {"demo": "The demo"}, initial="generate", widget=forms.RadioSelect)

    def __init__(self, *args: Any) -> None:
        terrains = {id: terrain.name for name in RULESETS for id, terrain in ruleset_for(name, {}).terrains.items()}
        super().__init__(*args, terrains=terrains)

    def games(self) -> list[tuple[BoundWidget, str]]:
        """Each ruleset's button, with its line on what it is like."""
        return [(button, RULESETS[button.data["value"]].heading.summary) for button in self["ruleset"]]


class CampaignFileForm(forms.Form):
    file = forms.FileField(
        label="Campaign file",
        label_suffix="",
        help_text="Its name ends in .hexcrawl.",
    )
