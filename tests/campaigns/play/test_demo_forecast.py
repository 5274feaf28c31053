import pytest

from campaigns.lifecycle.services.demo import add_demo
from campaigns.parties.charts import read_chart
from campaigns.play.world import scene_of
from rules.forecast.knowledge import as_players_know_it
from rules.forecast.question import Question


@pytest.mark.slow
def test_the_advice_does_not_give_up_while_each_purchase_is_safer_than_the_last(db):
    """Here the first runs are luckier than the rest, so a load that suits them falls just short of nine in ten."""
    party = add_demo("acks")
    scene = as_players_know_it(scene_of(party), read_chart(party))
    advice = Question(scene=scene, goal=scene.layout.parse("3002"), referee=False).answer().advice
    assert advice.verdict == "buy"
    assert advice.text.startswith("To be safe nine times in ten, buy")
