"""Undo names what it takes back, can take a whole day, and can be redone."""

import pytest

from campaigns.maps.schemas import HexChange
from campaigns.maps.selectors.maps import hex_for
from campaigns.maps.services.key import change_hex
from campaigns.parties.models import Cache, Party
from campaigns.play.history import memories
from campaigns.play.models import Entry, KeyUse, Redo, Weather
from tests.campaigns.play.clients import Follower, PartyClient

IDS = ("id", "last_order", "seq", "heir")


def without_ids(thing):
    return {name: value for name, value in thing.items() if name not in IDS}


def state(*seats):
    """All that the seats read, and what is stored beside it."""
    read = [(without_ids(seat.view()), seat.chart(), [without_ids(entry) for entry in seat.log()]) for seat in seats]
    columns = ("party__number", "first", "day", "played", "steps", "food", "bearings")
    return (
        read,
        list(Entry.objects.order_by("party__number", "number").values_list(*columns)),
        [[memory.before for memory in memories(party)] for party in Party.objects.listed()],
        sorted(Weather.objects.values_list("date", "total")),
        sorted(KeyUse.objects.values_list("column", "row")),
        sorted(Cache.objects.values_list("key", "stores")),
    )


def offered(cast):
    context = PartyClient(cast.referee, cast.party).get("table-panel", name="day").context
    return context.get("undo"), context["redo"]


def paint(cast, label, **changes):
    change_hex(hex_for(cast.referee.seat, cast.map.pk, label), HexChange(**changes), cast.referee.seat)


def a_day(referee):
    referee.play("set_off", direction="n", fresh_dice=True, rolls={"weather": [None]}, override=True)
    referee.play("adjust_supply", kind="rations", count=20)
    referee.play("drop", supplies=[{"kind": "rations", "count": 2}])
    referee.play("place", hex="0402", secretly=True)
    referee.play("orient")
    referee.play("end_day")


def test_redo_gives_back_each_step_exactly_though_the_map_has_changed(cast, referee, player):
    paint(cast, "0302", notes="Bandits.")
    followers = [Follower(referee), Follower(player)]
    a_day(referee)
    referee.play("stay", days=2)
    states = []
    while Entry.objects.exists():
        states.append(state(referee, player))
        referee.play("undo")
    paint(cast, "0302", notes="", description="Heather.")

    for expected in reversed(states):
        referee.play("redo")
        assert state(referee, player) == expected
    assert referee.order("redo")["code"] == "nothing_to_redo"
    for follower in followers:
        follower.assert_equal_to_a_fresh_read()


def test_a_whole_day_is_taken_back_and_redone_as_the_orders_that_it_was(cast, referee, player):
    assert referee.order("undo", day=True)["code"] == "nothing_to_undo"
    referee.play("stay", days=1)
    morning = state(referee, player)
    a_day(referee)
    evening = state(referee, player)

    referee.play("undo", day=True)
    assert state(referee, player) == morning
    assert offered(cast) == ("the stay on day 1", "all of day 2")
    referee.play("redo")
    assert state(referee, player) == evening
    assert offered(cast) == ("making camp", "")
    referee.play("change_roll", roll="weather", total=7)
    assert referee.view()["hex"] == "0302"


def test_undo_and_redo_are_named(cast, referee):
    assert offered(cast) == (None, "")
    referee.play("adjust_party", coins=1250)
    referee.play("set_off", direction="n")
    assert offered(cast) == ("the step to 0302", "")
    referee.play("undo")
    undo, redo = offered(cast)
    assert ("12 gp 5 sp" in undo, redo) == (True, "the step to 0302")


@pytest.mark.parametrize("party", ["party", "rival_party"])
def test_redo_is_gone_once_anything_else_is_played_even_if_that_is_undone(cast, referee, party):
    other = PartyClient(cast.referee_token, getattr(cast, party))
    referee.play("start_day")
    referee.play("undo")
    assert other.order("end_day")["status"] == "refused"
    assert offered(cast)[1] == "starting day 1"

    other.play("adjust_party", coins=5)
    assert referee.order("redo")["code"] == "nothing_to_redo"
    other.play("undo")
    other.play("redo")
    assert referee.order("redo")["code"] == "nothing_to_redo"
    assert not Redo.objects.exists()


def test_a_split_and_a_join_are_redone_for_both_parties(cast, referee):
    def scouts():
        return PartyClient(cast.referee_token, Party.objects.listed().get(name="Scouts"))

    referee.play("add_members", members=[{"name": "Bo"}])
    referee.play("split", name="Scouts", members=["Bo"])
    scouts().play("reveal", hex="0101")
    apart = state(referee, scouts())
    assert referee.order("undo", day=True)["status"] == "refused"
    scouts().play("undo")
    scouts().play("undo")
    referee.play("redo")
    assert "Scouts" in referee.order("redo")["detail"]
    scouts().play("redo")
    assert state(referee, scouts()) == apart

    scouts().play("join", party=str(cast.party.pk))
    together = state(referee, scouts())
    referee.play("undo")
    assert state(referee, scouts()) == apart
    assert "done" in (scouts().order("redo")["status"], referee.order("redo")["status"])
    assert state(referee, scouts()) == together


def test_what_is_redone_behind_the_curtain_is_held_again(referee, player):
    referee.play("adjust_party", curtain=True)
    referee.play("release")
    referee.play("start_day")
    referee.play("move", direction="n")
    heard = player.feed()
    referee.play("undo")
    referee.play("redo")
    referee.play("undo")
    assert player.feed() == heard

    referee.play("release")
    referee.play("redo")
    assert player.view()["hex"] == "0303"
    referee.play("release")
    assert player.view()["hex"] == "0302"
