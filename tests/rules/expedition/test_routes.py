import pytest

from rules.core.refusal import Refusal
from rules.expedition.routes import Planner, preview
from rules.expedition.scene import Scene
from tests.rules.kit import path, set_out


def route(trek, *labels):
    game = trek.game
    return preview(Scene(game.ruleset, game.world, game.party), map(game.world.layout.parse, labels))


def test_a_route_takes_a_charted_road_and_knows_nothing_of_an_uncharted_one():
    trek = set_out(terrain="swamp", paths=[path("road", "1010 1111 1112 1113 1114 1014")])
    assert route(trek, "1014").unknown == 4
    trek.do("reveal", hex="1012", radius=3)
    assert (route(trek, "1014").hexes, route(trek, "1014").mp) == (["1111", "1112", "1113", "1114", "1014"], 15)


def test_a_preview_counts_days_rest_and_supplies():
    trek = set_out(rows=40)
    trek.do("reveal", hex="1020", radius=20)
    view = route(trek, "1034")
    assert (view.mp, view.days, view.food, view.water, view.unknown) == (48, 7, 7, 35, 0)


def test_a_route_into_charted_water_is_refused():
    trek = set_out("@ . ~")
    trek.do("reveal", hex="0301")
    with pytest.raises(Refusal, match="no way into 0301"):
        route(trek, "0301")


def test_the_limit_on_a_route_is_named():
    assert "1,000 hexes" in set_out().refuses("travel", to="2000.2000")


def test_a_far_journey_is_not_planned_afresh_at_every_step(monkeypatch):
    plans, plan = [], Planner.route
    monkeypatch.setattr(Planner, "route", lambda planner, goals: plans.append(goals) or plan(planner, goals))
    assert set_out(rows=400).do("travel", to="10.400", days=5).party.hex == "1030"
    assert len(plans) == 2
