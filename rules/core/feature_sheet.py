"""What a referee may write about a feature: in the API, a scenario or an exported map."""

from typing import Annotated

from pydantic import Field, StringConstraints

from rules.core.fields import Flag, Input, Name, Text
from rules.core.limits import CHARACTERS_IN_A_KIND, FEET_OF_HEIGHT
from rules.core.places import Found
from rules.core.prices import PriceList

Kind = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=CHARACTERS_IN_A_KIND)
]


class FeatureSheet(Input):
    name: Name
    kind: Kind = "site"
    text: Text = Field("", description="What players are told on finding it.")
    notes: Text = Field("", description="For referees only, in Markdown.")
    found: Found = "entering"
    height: int = Field(0, strict=True, ge=0, le=FEET_OF_HEIGHT, description="In feet. A tall feature is a landmark.")
    water: Flag = False
    shelter: Flag = False
    prices: PriceList = {}
