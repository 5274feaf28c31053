"""What a forecast is played on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from campaigns.feeds.selectors import until_steady
from campaigns.maps.areas import Area
from campaigns.parties.charts import on_map, read_chart
from campaigns.parties.models import Party
from campaigns.parties.selectors import read_again
from campaigns.play.models import Forecast
from campaigns.play.world import StoredWorld, scene_of
from rules.core import party as engine
from rules.core.chart import Charted, HexKey
from rules.core.hexes import Hex
from rules.expedition.routes import plan
from rules.expedition.scene import Scene
from rules.forecast.knowledge import as_players_know_it
from rules.forecast.question import Question
from rules.rulesets import ruleset_from

_MARGIN = 20
"""Hexes of the chart that are read on every side of the route."""


class _TrueWorld(StoredWorld):
    """Its chart stands still while orders go on, and it asks the database nothing twice."""

    def __init__(self, party: Party, chart: Mapping[Hex, Charted]) -> None:
        super().__init__(party, any_reminders=False)  # they change no journey's odds
        self._still_chart = chart
        self.place = cache(super().place)  # type: ignore[method-assign]
        self.expect = cache(super().expect)  # type: ignore[method-assign]
        self.table = cache(super().table)  # type: ignore[method-assign]
        self.weather_on = cache(super().weather_on)  # type: ignore[method-assign]

    def charted(self, hex: Hex) -> Charted | None:
        return self._still_chart.get(hex)

    def chart_within(self, centre: Hex, radius: int) -> Mapping[Hex, Charted]:
        return self._still_chart


class Outset(BaseModel):
    """What orders could change while a forecast is played. Every worker plays from the same."""

    party: engine.Party
    chart: dict[HexKey, Charted]
    house_rules: dict[str, Any]


def outset_of(forecast: Forecast) -> Outset:
    party = forecast.party
    for _ in until_steady(party.campaign.referees.pk):
        party = read_again(party, referee=forecast.true_map)
        scene = scene_of(party)
        chart = read_chart(party, _around_the_route(scene, forecast.to))
    return Outset.model_construct(party=scene.party, chart=chart, house_rules=party.campaign.house_rules)


def question_of(forecast: Forecast, outset: Outset) -> Question:
    campaign = forecast.party.campaign
    party = on_map(forecast.party, campaign.maps.get(number=int(outset.party.map)))
    ruleset = ruleset_from(campaign.ruleset_file, outset.house_rules)
    scene = Scene(ruleset, _TrueWorld(party, outset.chart), replace(outset.party, curtain=False))
    scene = scene if forecast.true_map else as_players_know_it(scene, outset.chart)
    return Question(scene=scene, goal=scene.layout.parse(forecast.to), runs=forecast.runs, referee=forecast.true_map)


def _around_the_route(scene: Scene, to: str) -> Area:
    route = [scene.party.believed_hex, *(stage.hex for stage in plan(scene, [scene.layout.parse(to)]))]
    columns, rows = zip(*map(scene.layout.offset, route), strict=True)
    return Area(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)).widened(_MARGIN)
