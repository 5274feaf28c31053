"""Parties on one map and date have one weather."""

import pytest

from tests.campaigns.lifecycle.archives.saga import exported, imported, seat_in
from tests.campaigns.play.clients import Follower, PartyClient
from tests.campaigns.play.marches import Marches

SHARED = {"weather": []}


@pytest.fixture
def marches(db):
    return Marches()


@pytest.fixture
def parties(marches):
    """Two, side by side on a normal morning."""
    first, second = marches.set_out("First", "Ada"), marches.set_out("Second", "Bo", "Cy")
    first.play("start_day", rolls={"weather": [7]})
    second.play("start_day", rolls=SHARED)
    return first, second


def weather(*seats):
    return [seat.view()["weather"] for seat in seats]


def test_a_changed_roll_reaches_the_other_party_and_its_players_and_undo_takes_it_back(marches, parties):
    first, second = parties
    second.play("move", direction="s")
    phone, before = Follower(PartyClient(marches.players["Bo"], second.party)), second.view() | {"seq": 0}

    first.play("change_roll", roll="weather", total=4)
    phone.assert_equal_to_a_fresh_read()
    assert (phone.party["weather"], phone.party["mp"]) == ("bad", before["mp"] - 2)
    assert "Since dawn the weather has turned bad: -2 MP" in " ".join(phone.party["warnings"])

    first.play("undo")
    phone.assert_equal_to_a_fresh_read()
    assert second.view() | {"seq": 0} == before


def test_the_other_partys_undo_does_not_bring_the_old_weather_back(parties):
    first, second = parties
    second.play("end_day")
    first.play("change_roll", roll="weather", total=10)
    second.play("undo")
    assert weather(first, second) == ["good", "good"]


def test_the_referees_own_dice_for_a_later_party_change_it_too(parties):
    first, second = parties
    second.play("undo")
    second.play("start_day", rolls={"weather": [4]})
    assert weather(first, second) == ["bad", "bad"]


def test_it_reaches_a_half_that_split_off_and_lasts_through_a_join_and_a_file(marches, parties):
    first, second = parties
    third = marches.split(second, "Third", "Cy")
    first.play("change_roll", roll="weather", total=4)
    assert weather(first, second, third) == ["bad"] * 3
    first.play("join", party=str(third.party.pk))
    third.play("undo")
    assert weather(first, second, third) == ["bad"] * 3

    owner = imported(exported(marches.campaign))
    seat_in(owner, "First").play("undo")
    assert weather(seat_in(owner, "Second"), seat_in(owner, "Third")) == ["normal"] * 2


def test_a_party_on_a_later_date_keeps_its_own(parties):
    first, second = parties
    second.play("end_day")
    second.play("start_day", rolls={"weather": [10]})
    first.play("change_roll", roll="weather", total=4)
    assert weather(first, second) == ["bad", "good"]


def test_a_party_that_comes_from_another_map_finds_this_ones_weather(marches, parties):
    first, second = parties
    second.play("undo")
    second.play("place", hex="0505", map=str(marches.new_map("The Moor").pk))
    second.play("start_day", rolls={"weather": [10]})
    assert weather(first, second) == ["normal", "good"]
    second.play("place", hex="0505", map=str(marches.map.pk))
    assert weather(first, second) == ["normal", "normal"]
    second.play("undo")
    assert weather(first, second) == ["normal", "good"]


def test_a_shared_storm_is_catastrophic_only_for_a_party_that_was_out_in_yesterdays(db):
    """Otherwise the newcomers would learn that another party had been abroad."""
    marches = Marches("watches")
    first = marches.set_out("First", "Ada")
    first.play("stay", days=1, rolls={"weather": [6]})
    second = marches.set_out("Second", "Bo", date=1)
    first.play("start_day", rolls={"weather": [2]})
    second.play("start_day", rolls=SHARED)
    assert weather(first, second) == ["fair", "fair"]

    second.play("change_roll", roll="weather", total=6)
    assert weather(first, second) == ["catastrophic", "extreme"]
    second.play("undo")
    assert weather(first, second) == ["fair", None]


def test_a_roll_behind_the_curtain_reaches_the_other_party_when_it_is_released(marches, parties):
    first, second = parties
    phone = PartyClient(marches.players["Bo"], second.party)
    first.play("adjust_party", curtain=True)
    follower, heard = Follower(phone), phone.feed()
    first.play("change_roll", roll="weather", total=4)
    assert (weather(first, phone), phone.feed()) == (["bad", "normal"], heard)
    first.play("release")
    assert weather(second, phone) == ["bad", "bad"]
    follower.assert_equal_to_a_fresh_read()


@pytest.mark.parametrize("plays_on", [False, True])
def test_the_other_partys_own_curtain_holds_the_change_as_a_line(marches, parties, plays_on):
    first, second = parties
    phone = PartyClient(marches.players["Bo"], second.party)
    second.play("adjust_party", curtain=True)
    follower, known = Follower(phone), (phone.view(), phone.feed())
    first.play("change_roll", roll="weather", total=4)
    if plays_on:
        second.play("move", direction="s")
    assert (weather(second), (phone.view(), phone.feed())) == (["bad"], known)
    lines = second.get("api-held-lines").json()["results"]
    assert (lines[0]["type"], len(lines)) == ("weather", second.view()["held"])
    assert seat_in(imported(exported(marches.campaign)), "Second").view()["held"] == len(lines)

    second.play("release", through=lines[0]["entry"], line=lines[0]["line"])
    assert (weather(phone), phone.view()["hex"], second.view()["held"]) == (["bad"], "0505", len(lines) - 1)
    follower.assert_equal_to_a_fresh_read()


def test_a_held_change_that_is_undone_leaves_the_other_partys_players_no_trace(marches, parties):
    first, second = parties
    phone = PartyClient(marches.players["Bo"], second.party)
    second.play("adjust_party", curtain=True)
    known = phone.view(), phone.feed()
    first.play("change_roll", roll="weather", total=4)
    first.play("undo")
    assert (phone.view(), phone.feed(), second.view()["held"]) == (*known, 0)
