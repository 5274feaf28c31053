"""The journal's days: their trails, supplies and pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.journal.plot import _round_above
from campaigns.parties.models import Party
from campaigns.play.models import Entry
from tests.campaigns.play.test_other_maps import forest_for

pytestmark = pytest.mark.slow

ASTRAY = {"navigation": [1], "drift": [1]}


def lines(day, which="trail"):
    return [march["hexes"] for march in day[which]]


def march(referee, *directions, **rolls):
    referee.play("start_day")
    for direction in directions:
        referee.play("move", direction=direction, rolls=rolls)
    referee.play("end_day")


def test_a_day_holds_its_march_and_what_was_left(referee, player):
    referee.play("adjust_party", coins=500)
    referee.play("buy", kind="iron_rations", count=5)
    march(referee, "n", "se")
    march(referee)
    days = player.days()
    assert [lines(day) for day in days.values()] == [[["0303"]], [["0303", "0302", "0402"]], [["0402"]]]
    assert [day["food"] for day in days.values()] == [5, 4, 3]
    assert days[2]["water"] == player.view()["water"]
    assert [event for day in days.values() for event in day["events"]] == [
        event for entry in player.log() for event in entry["events"]
    ]
    assert referee.days(**{"as": "player"}) == days


def test_the_players_trail_is_the_believed_one_until_they_find_their_bearings(referee, player):
    march(referee, "n", **ASTRAY)
    truth = ["0303", referee.view()["hex"]]
    assert truth[1] != "0302"
    assert (lines(player.days()[1]), player.days()[1]["put_right"]) == ([["0303", "0302"]], False)
    assert (lines(referee.days()[1]), lines(referee.days()[1], "believed_trail")) == ([truth], [["0303", "0302"]])

    referee.play("start_day")
    referee.play("move", direction="s")
    days = player.days()
    assert (lines(days[1]), days[1]["put_right"]) == ([truth], True)
    assert lines(days[2]) == [[truth[1], referee.view()["hex"]]]
    assert referee.days()[1]["believed_trail"] == []

    referee.play("undo")
    referee.play("undo")
    assert lines(player.days()[1]) == [["0303", "0302"]]


def test_getting_lost_again_is_not_put_right_by_the_earlier_bearings(referee, player):
    march(referee, "n", **ASTRAY)
    referee.play("orient")
    march(referee, "nw", **ASTRAY)
    assert lines(player.days()[2])[0][-1] == player.view()["hex"] != referee.view()["hex"]


def test_a_secret_move_leaves_the_players_journal_as_it_was(referee, player):
    march(referee, "n")
    before = player.days()
    referee.play("place", hex="0505", secretly=True)
    assert player.days() == before
    assert lines(referee.days()[1]) == [["0303", "0302"], ["0505"]]


def test_a_trail_goes_on_to_another_map_and_the_old_chart_can_still_be_read(cast, referee, player):
    wood = forest_for(cast.campaign)
    assert player.get("api-chart-of-map", map_id=wood.pk).status_code == 404
    march(referee, "n")
    old_chart = player.chart()
    referee.play("place", map=str(wood.pk), hex="0302")
    assert player.days()[1]["trail"] == [
        {"map": str(cast.map.pk), "layout": "even-q", "labels": "digits", "hexes": ["0303", "0302"]},
        {"map": str(wood.pk), "layout": "odd-r", "labels": "digits", "hexes": ["0302"]},
    ]
    assert player.get("api-chart-of-map", map_id=cast.map.pk).json()["hexes"] == old_chart

    referee.play("place", map=str(cast.map.pk), hex="0302")
    wood.delete()
    assert lines(player.days()[1]) == [["0303", "0302"]]


def test_a_day_reads_as_a_morning_a_march_and_an_evening(referee, player):
    march(referee, "n", "n")
    paragraphs = player.get("api-journal-export").text.split("## Day 1")[1].split("\n\n")
    assert paragraphs[1].startswith("Day 1 dawns")
    assert paragraphs[2] == "The party goes north through plains to 0301."
    assert paragraphs[3].startswith("The party makes camp in 0301.")


def age(party, days):
    """Repeat the first day's entries, which is quicker than playing."""
    fields = [field.attname for field in Entry._meta.fields if field.name not in ("number", "id", "day")]
    first = list(party.entries.filter(day=1).values(*fields))
    Entry.objects.bulk_create(Entry(**entry, day=day) for day in range(2, days + 1) for entry in first)
    Party.objects.filter(pk=party.pk).update(day=days)


def test_the_pages_hold_every_day_once(cast, referee, player):
    march(referee)
    age(cast.party, 43)
    numbers, url = [], player.url("api-journal")
    while url:
        page = player.actor.client.get(url).json()
        numbers, url = numbers + [day["day"] for day in page["results"]], page["next"]
    assert numbers == list(range(43, -1, -1))
    page = player.get("journal", {"day": 16}).text
    assert [f'id="day-{n}"' in page for n in (15, 16, 29, 30)] == [False, True, True, False]
    assert all(link in page for link in ("?day=2", "?day=30"))
    assert player.get("journal", {"day": "9" * 30}).status_code == 200


def test_a_late_page_costs_what_the_first_does(cast, referee, player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert player.get("journal").status_code == 200
        return [query["sql"] for query in captured]

    march(referee, "n")
    queries()
    first = queries()
    age(cast.party, 300)
    late = queries()
    assert len(late) == len(first)
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            plans = [
                cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()[0][-1] for sql in late if "play_entry" in sql
            ]
        assert sorted(plan.split("INDEX ")[1] for plan in plans) == [
            "entry_in_log (party_id=? AND day>? AND day<?)",
            "entry_with_bearings (party_id=?)",
        ]


@pytest.mark.parametrize(("most", "top"), [(0, 2), (3, 4), (9, 10), (10, 10), (27, 40), (120, 120), (950, 1000)])
def test_the_plot_is_topped_by_a_round_number(most, top):
    assert _round_above(most) == top
