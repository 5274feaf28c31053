"""Reminders and wanderers, for one party. Those for several are in tests/campaigns/play/test_goings_on.py."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest

from rules.core.hexes import Hex
from rules.core.wanderers import Wanderer, path_through
from rules.scenario.form import ScenarioError
from tests.rules.kit import QUIET_DICE, feature, set_out

TIGER = {"text": "The tiger comes.", "date_number": 2}
TOMB = {"1011": feature("Tomb"), "0303": feature("Barrow", found="never")}
BARROW = {"hex": "0303", "feature": "Barrow"}


def said(step, type):
    return [event["text"] for event in step.events if event["type"] == type]


def days_reminded(trek, days):
    return [trek.now.party.date_number for _ in range(days) if said(trek.dawn(), "reminder") * bool(trek.camp())]


@pytest.mark.parametrize("ruleset", QUIET_DICE)
@pytest.mark.parametrize("order", [{"type": "stay", "days": 9}, {"type": "travel", "to": "1020"}])
def test_a_secret_reminder_stops_the_party_at_dawn_and_only_once(ruleset, order):
    trek = set_out(ruleset=ruleset, reminders=[TIGER | {"date_number": 1}], miles=12)
    stopped = trek.do(**order)
    assert (stopped.party.date_number, stopped.party.phase) == (1, "day")
    assert said(stopped, "reminder") == ["Reminder: The tiger comes."]
    assert stopped.told.endswith("the referee is needed.")
    assert "tiger" not in str(stopped["players"])
    again = trek.do(**order)
    assert again.party.date_number > 1
    assert not said(again, "reminder")


def test_undo_takes_back_a_reminder_with_what_it_revealed_and_hid():
    news = {"players_text": "Drums.", "reveal": BARROW, "hide": {"hex": "1011", "feature": "Tomb"}}
    trek = set_out(hexes=TOMB, reminders=[TIGER | news])
    trek.do("reveal", hex="1011", feature="Tomb")
    for _ in range(2):
        heard = trek.do("stay", days=5)
        assert "Drums. The party learns of Barrow, in 0303." in heard.told
        assert (heard.marks("1011"), heard.marks("0303")) == ([], ["Barrow"])
        undone = trek.do("undo")
        assert (undone.marks("1011"), undone.marks("0303")) == (["Tomb"], [])


def test_a_reminder_comes_again_every_so_many_days():
    assert days_reminded(set_out(reminders=[TIGER | {"every": 3}]), 9) == [2, 5, 8]


def test_a_reminder_counts_from_the_day_that_its_place_is_found():
    reminder = {"text": "The wight wakes.", "hex": "1011", "feature": "Tomb", "days_after_found": 2}
    trek = set_out(hexes=TOMB, reminders=[reminder])
    trek.do("reveal", hex="1011", feature="Tomb")
    assert days_reminded(trek, 4) == []
    trek.days(1, "s")
    trek.days(1, "n s")
    assert days_reminded(trek, 4) == [6]


def test_a_feature_that_the_referee_reveals_on_the_spot_is_found():
    reminder = {"text": "Cursed.", "hex": "1010", "feature": "Crown", "days_after_found": 1}
    trek = set_out(hexes={"1010": feature("Crown", found="never")}, reminders=[reminder])
    trek.days(2)
    trek.do("reveal", hex="1010", feature="Crown")
    assert days_reminded(trek, 3) == [2]


def test_a_day_of_flight_skips_no_reminder():
    trek = set_out(ruleset="odnd", reminders=[TIGER | {"date_number": 1}])
    trek.dawn()
    trek.do("encounter", name="Wolves", surprised="party")
    assert said(trek.do("flee"), "reminder") == ["Reminder: The tiger comes."]


@pytest.mark.parametrize(
    ("course", "pace", "rows"),
    [
        ("there_and_back", 1, [None, 0, 1, 2, 1, 0, 1, None]),
        ("loop", 2, [None, 0, 2, 0, 2, 0, 2, None]),
        ("once", "1/2", [None, 0, 0, 1, 1, 2, 2, None]),
    ],
)
def test_a_wanderer_follows_its_route_by_the_date(course, pace, rows):
    ends = (Hex(0, 0), Hex(0, 2))
    it = Wanderer(key="", name="", waypoints=ends, course=course, hexes_a_day=Fraction(pace), date=1, last_date=6)
    assert [(hex := it.hex_on(date)) and hex.r for date in range(8)] == rows


def test_the_way_between_waypoints_is_a_shortest_one():
    for end in Hex(3, -7).within(9):
        path = path_through((Hex(3, -7), end), "once")
        assert path[-1] == end
        assert [a.distance(b) for a, b in pairwise(path)] == ([1] * path[0].distance(end) or [0])


@pytest.mark.parametrize("ruleset", QUIET_DICE)
def test_a_wanderer_that_comes_to_the_camp_is_met_once(ruleset):
    band = {"name": "Red Hand", "route": ["1007", "1010"], "course": "once", "appearing": "40", "text": "They burn."}
    trek = set_out(ruleset=ruleset, wanderers=[band], rules={"encounters": {"halt": False}})
    met = trek.do("stay", days=9)
    assert (met.party.date_number, met.party.encounter.name, met.party.encounter.number) == (3, "Red Hand", 40)
    assert "Red Hand" not in str(met["players"])
    trek.do("undo")
    assert trek.do("stay", days=9).party.encounter == met.party.encounter
    trek.do("close_encounter")
    assert trek.do("stay", days=3).party.phase == "camp"


@pytest.mark.parametrize("pace", [2, "5/2", 4, 7])
def test_a_fast_wanderer_is_met_where_it_passes_through(pace):
    dragon = {"name": "Dragon", "route": ["1007", "1017"], "course": "once", "hexes_a_day": pace}
    trek = set_out(wanderers=[dragon])
    met = trek.do("stay", days=9)
    assert (met.party.date_number, met.party.encounter.name) == (math.ceil(3 / Fraction(pace)), "Dragon")
    trek.do("close_encounter")
    assert trek.do("stay", days=5).party.encounter is None


def test_a_lost_party_meets_what_is_in_its_true_hex():
    wanderers = [{"name": "Believed", "route": ["1011"]}, {"name": "True", "route": ["Cave"]}]
    trek = set_out(hexes={"0506": feature("Cave")}, wanderers=wanderers)
    trek.dawn()
    trek.do("place", hex="0505", secretly=True)
    step = trek.do("move", direction="s", rolls={"navigation": 1, "drift": 1})
    assert step.players.party.hex == "1011"
    assert (step.party["encounter"] or {}).get("name") == ("True" if step.party.hex == "0506" else None)
    assert trek.do("place", hex="0506").party.encounter.name == "True"


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        ({"wanderers": [{"name": "Elk", "route": ["Nowhere"]}]}, "no hex or feature called Nowhere"),
        ({"wanderers": [{"name": "Elk", "route": ["0101", "2020"] * 50}]}, "limited to 1,000 hexes"),
        ({"reminders": [TIGER | {"reveal": BARROW}]}, "Barrow"),
    ],
)
def test_a_scenario_that_names_no_place_of_its_map_is_refused(scenario, fault):
    with pytest.raises(ScenarioError, match=fault):
        set_out(**scenario)
