"""What one order can cost the server does not grow with the log, or with what a player makes up."""

import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.play.models import Entry
from rules.core.limits import ENTRIES_TAKEN_BACK
from rules.core.members import Member
from tests.campaigns.play.storage import store_whole


def lengthen_log(party, entries):
    store_whole(party.campaign)
    last = party.entries.values().latest("number")
    Entry.objects.bulk_create(Entry(**last | {"number": None, "id": uuid.uuid4()}) for _ in range(entries))


def entries_read(work):
    """How many queries fetched log entries with their before-images."""
    with CaptureQueriesContext(connection) as queries:
        result = work()
    return result, sum('"play_entry"."before"' in query["sql"] for query in queries)


@pytest.mark.parametrize("entry", [str(uuid.UUID(int=1)), "77"])
def test_changing_a_roll_in_an_entry_that_is_gone_reads_none_of_the_log(referee, entry):
    referee.play("start_day")
    lengthen_log(referee.party, 30)

    receipt, reads = entries_read(lambda: referee.order("change_roll", roll="weather", total=8, entry=entry))

    assert (receipt["code"], reads) == ("unknown_roll", 0)


def test_the_search_for_a_roll_stops_at_the_limit_however_long_the_log(referee):
    referee.play("start_day")
    referee.play("adjust_party", name="The Lamps")
    reads = []
    for _ in range(2):
        lengthen_log(referee.party, ENTRIES_TAKEN_BACK)
        receipt, count = entries_read(lambda: referee.order("change_roll", roll="weather", total=8))
        assert "500 entries" in receipt["detail"]
        reads.append(count)

    assert reads[0] == reads[1] > 0


def test_a_roll_at_the_limit_is_still_changed(referee):
    referee.play("start_day")
    referee.play("adjust_party", name="The Lamps")
    lengthen_log(referee.party, ENTRIES_TAKEN_BACK - 2)

    referee.play("change_roll", roll="weather", total=8)

    assert referee.party.entries.count() == 1


@pytest.mark.parametrize("order", [{"type": "job", "job": "hunt"}, {"type": "fetch"}])
def test_proposals_about_made_up_members_are_refused_without_troubling_the_referee(referee, player, order):
    heard = len(referee.feed())

    receipts = [player.order(**order, member=f"Ada{n}") for n in range(3)]

    assert {(receipt["status"], receipt["code"]) for receipt in receipts} == {("refused", "unknown_member")}
    assert receipts[0]["detail"] == "There is no member called 'Ada0'. Did you mean Ada?"
    assert (referee.get("api-proposals").json()["results"], len(referee.feed())) == ([], heard)


def test_a_player_has_one_proposal_for_each_real_member(referee, player):
    for job in ("hunt", "forage", "march"):
        player.order("job", member="Ada", job=job)

    assert [each["text"] for each in referee.get("api-proposals").json()["results"]] == ["Ada only marches"]


def test_an_order_compares_each_member_only_a_few_times(referee, monkeypatch):
    referee.play("add_members", members=[{"name": f"Hand {number}"} for number in range(49)])
    compared, equal = [], Member.__eq__
    monkeypatch.setattr(Member, "__eq__", lambda *both: compared.append(1) or equal(*both))

    referee.play("adjust_party", coins=1)

    assert 0 < len(compared) < 10 * 50
