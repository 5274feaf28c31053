"""The shape in which a forecast leaves the engine."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core.schemas import View
from rules.core.stores import Quality
from rules.forecast.runs import Run

Stage = Literal["waiting", "playing", "shopping", "checking", "over"]
Goods = Literal["iron_rations", "fodder", "containers"]


class Arrivals(View):
    days: int = Field(description="1 is today, or from camp the next day.")
    runs: int


class Tally(View):
    """Each number counts runs."""

    runs: int
    arrivals: list[Arrivals] = Field(description="From the soonest day to the latest, with none left out.")
    never: int = Field(description="Stuck, all fallen, or still on the way after `longest` days.")
    usual_days: int | None = Field(description="Half of all runs arrive within this many, if half arrive.")
    safe_days: int | None = Field(description="Nine in ten arrive within this many, if nine in ten arrive.")
    lost: int
    encounter: int
    hungry: int
    thirsty: int
    fallen: int = Field(description="Someone went down at 0 hp.")
    safe: int = Field(description="Arrived with nobody ever short of food or water.")


class Purchase(View):
    kind: Goods = Field(description="With `quality` and `count`, the fields of a `buy` order.")
    quality: Quality = "average"
    count: int
    text: str


class Advice(View):
    verdict: Literal["enough", "buy", "nothing_is_enough"]
    text: str
    purchases: list[Purchase] = []
    price: int = Field(0, description="In cp.")
    checked: Tally | None = Field(None, description="The same runs, played again with the purchases and their weight.")
    obstacle: str | None = Field(None, description="Why the party cannot buy them here and now.")


class Outlook(View):
    longest: int = Field(description="The days after which a run is given up.")
    assumptions: list[str]
    tally: Tally
    advice: Advice | None = Field(description="Null while it is being worked out.")


class Progress(NamedTuple):
    stage: Stage
    percent: int
    """Of this stage."""
    outlook: Outlook | None
    runs: Collection[Run]
    """Those of this stage so far."""
