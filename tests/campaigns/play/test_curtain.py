"""Holding, rewording and releasing, through the API. That players can tell nothing is in the secrecy tests."""

import uuid

import pytest

from campaigns.common.exceptions import Conflict
from campaigns.maps.services.maps import delete_map
from campaigns.play.models import Order
from campaigns.play.presenters.parties import proposal_views
from campaigns.play.services import curtain
from campaigns.play.services.house_rules import change_house_rules
from campaigns.play.services.rulesets import change_ruleset
from rules.core.house_rules import HouseRuleError
from rules.rulesets import RULESETS
from tests.campaigns.journal.conftest import Writer
from tests.campaigns.lifecycle.archives.saga import exported, imported
from tests.campaigns.play.clients import Follower, PartyClient
from tests.campaigns.play.marches import Marches, member, refusal, told

JSON = "application/json"


class Evening(Marches):
    def __init__(self):
        super().__init__()
        self.table = Writer(self.referee, self.set_out("Away", "Ada", "Bo", "Cy").party)
        self.phone = Writer(self.players["Ada"], self.table.party)
        self.table.play("adjust_party", curtain=True)

    def held(self, seat=None):
        return (seat or self.table).get("api-held-lines").json()["results"]

    def release_a_line(self):
        line = self.held()[0]
        self.table.play("release", through=line["entry"], line=line["line"])
        return line["text"]


@pytest.fixture
def evening(db):
    return Evening()


def test_a_journey_comes_line_by_line_and_the_map_follows_the_words(evening):
    table, phone = evening.table, evening.phone
    follower, food = Follower(phone), phone.view()["food"]
    table.play("travel", to="0507")
    table.play("end_day")
    assert table.view()["held"] == len(evening.held())
    hexes = []
    while evening.held():
        text, words, view = evening.release_a_line(), told(phone), phone.view()
        assert words.endswith(text)
        assert phone.get("api-journal").json()["results"][0]["events"][-1]["text"] == text
        assert f"into {view['hex']}" in words or view["hex"] == "0505"
        assert "Old Tower" in words or "Old Tower" not in str(phone.chart())
        assert view["food"] == food or not evening.held()
        follower.assert_equal_to_a_fresh_read()
        hexes.append(view["hex"])

    assert list(dict.fromkeys(hexes)) == ["0505", "0506", "0507"]
    assert (phone.view()["food"] < food, table.view()["held"]) == (True, 0)


def test_release_goes_through_an_order_and_raising_the_curtain_releases_the_rest(evening):
    first = evening.table.play("harm_member", member="Ada", hp=1)
    evening.table.play("harm_member", member="Ada", hp=2)
    evening.table.play("release", through=first["id"])
    assert (member(evening.phone, "Ada")["hp"], evening.phone.view()["last_order"]) == (19, first["id"])
    evening.table.play("release", through=first["id"])
    assert refusal(evening.table, "release", through=str(uuid.uuid4())) == "unknown_entry"
    assert member(evening.phone, "Ada")["hp"] == 19
    evening.table.play("adjust_party", curtain=False)
    assert member(evening.phone, "Ada")["hp"] == 17


def test_undo_and_a_changed_roll_leave_the_curtain_down(evening):
    evening.table.play("adjust_party", curtain=False)
    evening.table.play("start_day")
    evening.table.play("adjust_party", curtain=True)
    follower = Follower(evening.phone)
    evening.table.play("change_roll", roll="weather", total=12)

    assert (evening.table.view()["curtain"], evening.table.view()["day"], evening.phone.view()["day"]) == (True, 1, 0)
    follower.assert_equal_to_a_fresh_read()


def test_undo_takes_back_the_lines_that_players_had(evening):
    follower = Follower(evening.phone)
    evening.table.play("travel", to="0507")
    texts = [evening.release_a_line(), evening.release_a_line()]
    evening.table.play("undo")

    assert [text for text in texts if text in str(evening.phone.feed()) + told(evening.phone)] == []
    follower.assert_equal_to_a_fresh_read()


def test_players_get_only_the_new_words_of_a_reworded_line(evening):
    evening.table.play("harm_member", member="Ada", hp="1d4")
    (line,) = evening.held()
    where = {"entry": line["entry"], "line": line["line"]}
    for text in ("Ada slips.", "Ada cries out."):
        evening.table.play("reword", **where, text=text)
    assert refusal(evening.table, "reword", entry=line["entry"], line=2, text="More.") == "not_held"
    evening.table.play("release")

    (event,) = evening.phone.log()[-1]["events"]
    assert (event["text"], event["rolls"]) == ("Ada cries out.", [])
    assert line["text"] not in str(evening.phone.feed())
    assert [event["text"] for event in evening.table.log()[-1]["events"]] == [line["text"], "Ada cries out."]
    assert refusal(evening.table, "reword", **where, text="Too late.") == "not_held"


def test_a_change_with_no_line_waits_too_and_a_secret_does_not(evening):
    evening.table.play("reveal", hex="0504")
    evening.table.play("release")
    evening.table.play("roll_table", table="forest")
    assert evening.held() == []
    evening.table.play("conceal", hex="0504")
    evening.table.play("roll_table", table="forest")
    assert ([line["wordless"] for line in evening.held()], "0504" in evening.phone.chart()) == ([True], True)
    evening.release_a_line()
    assert ("0504" in evening.phone.chart(), evening.campaign.parties.behind().exists()) == (False, False)


def test_an_encounter_is_announced_under_a_guise_and_then_truly(evening):
    evening.table.play("adjust_party", curtain=False)
    evening.table.play("encounter", name="Orcs", number=37)
    evening.table.play("announce", guise="a dust cloud")
    seen = evening.phone.view()["encounter"]
    assert (seen["name"], seen["number"], evening.table.view()["encounter"]["name"]) == ("a dust cloud", 0, "Orcs")
    assert "a dust cloud" in told(evening.phone)
    assert "Orcs" not in str(evening.phone.feed())
    evening.table.play("announce")
    assert evening.phone.view()["encounter"]["number"] == 37


def test_an_approved_proposal_is_done_for_its_player_once_it_is_released(evening):
    evening.table.play("adjust_party", direct_orders=True)
    evening.table.play("release")
    ids = [evening.phone.order(type)["id"] for type in ("start_day", "flee")]
    for id in ids:
        evening.table.decide("approve", id)
        assert evening.phone.resolved(id)["status"] == "proposed"
    evening.table.play("release")
    assert [evening.phone.resolved(id)["status"] for id in ids] == ["done", "refused"]


def test_an_approved_choice_of_character_needs_no_release(evening):
    id = evening.phone.order("claim", member="Cy")["id"]
    assert [each.text for each in proposal_views(Order.objects.filter(id=id))] == ["play Cy"]
    evening.table.decide("approve", id)
    assert (evening.phone.resolved(id)["status"], evening.held()) == ("done", [])


def test_a_direct_order_that_the_curtain_overtakes_becomes_a_proposal(evening):
    evening.table.play("adjust_party", curtain=False, direct_orders=True)
    evening.table.post({"type": "adjust_party", "curtain": True})
    assert evening.phone.order("start_day")["status"] == "proposed"


def test_seats_and_pins_follow_a_split_and_a_join_when_they_are_released(evening):
    evening.phone.pin("0202", "Gold?")
    rear = Writer(evening.referee, evening.split(evening.table, "Rear", "Bo").party)
    rear.play("reveal", hex="0909")
    assert (evening.seats()["Bo"], rear.view()["curtain"]) == ("Away", True)
    evening.table.play("release")
    bo = PartyClient(evening.players["Bo"], rear.party)
    assert (evening.seats()["Bo"], len(rear.pins()), "0909" in bo.chart()) == ("Rear", 1, False)

    rear.play("join", party=str(evening.table.party.pk))
    assert ("0909" in evening.table.chart(), "0909" in evening.phone.chart()) == (True, False)
    rear.play("release")
    assert (evening.seats()["Bo"], "0909" in evening.phone.chart(), evening.held()) == ("Away", True, [])


def test_an_order_for_two_never_releases_the_other_partys_earlier_lines(evening):
    table, rear = evening.table, evening.split(evening.table, "Rear", "Bo")
    table.play("release")
    bo = PartyClient(evening.players["Bo"], rear.party)
    heard = bo.feed()
    rear.play("harm_member", member="Bo", hp=5)
    table.play("harm_member", member="Ada", hp=1)
    rear.play("join", party=str(table.party.pk))
    assert refusal(table, "release", through=evening.held()[-1]["entry"]) == "other_party_behind"
    assert refusal(table, "adjust_party", curtain=False) == "other_party_behind"
    table.play("release")
    assert (member(evening.phone, "Ada")["hp"], bo.feed(), evening.seats()["Bo"]) == (19, heard, "Rear")
    assert "Rear, whose curtain holds 1 earlier line." in table.order("release")["detail"]

    rear.play("release", through=evening.held(rear)[0]["entry"])
    table.play("release")
    assert (evening.seats()["Bo"], evening.held(), evening.held(rear)) == ("Away", [], [])


def test_a_split_and_a_join_with_nothing_between_are_released_together(evening):
    evening.split(evening.table, "Rear", "Bo").play("join", party=str(evening.table.party.pk))
    evening.table.play("release")
    assert not evening.campaign.parties.behind().exists()


def test_a_referee_can_look_at_what_the_players_have(evening):
    evening.table.play("travel", to="0507")
    for route in ("api-party", "api-chart", "api-chart-overview", "api-log", "api-journal", "api-pins"):
        assert evening.table.get(route, {"as": "player"}).text == evening.phone.get(route).text


def notes(seat):
    return [(note["text"], note["secret"]) for note in seat.get("api-notes").json()["results"]]


def test_a_note_for_players_waits_for_the_last_line_of_its_day(evening):
    evening.table.play("start_day")
    evening.table.play("move", direction="s")
    note = evening.table.note("The tower leans.", day=1).json()
    evening.table.actor.client.patch(evening.table.url("api-note", note_id=note["id"]), {"text": "It leans."}, JSON)
    assert note["held"]
    while evening.held():
        assert (notes(evening.phone), "leans" in str(evening.phone.feed())) == ([], False)
        evening.release_a_line()
    assert notes(evening.phone) == [("It leans.", False)]
    assert (evening.phone.feed()[-1]["note"]["text"], evening.phone.feed()[-1]["new"]) == ("It leans.", True)


@pytest.mark.parametrize("played_again", [True, False])
def test_a_held_note_outlasts_the_undoing_of_its_day(evening, played_again):
    evening.table.play("start_day")
    evening.table.note("Later", day=1)
    evening.table.play("undo")
    assert notes(evening.phone) == []
    if played_again:
        evening.table.play("start_day")
    evening.table.play("adjust_party", curtain=False)
    assert notes(evening.table) == [("Later", not played_again)]
    assert notes(evening.phone) == [("Later", False)] * played_again


def test_the_referee_cannot_pin_for_players_where_they_have_not_been(evening):
    evening.table.play("start_day")
    evening.table.play("place", hex="0303", map=str((below := evening.new_map("Below")).pk))
    assert evening.table.pin("0303", "Here").json()["code"] == "not_released"
    evening.table.play("place", hex="0505", map=str(evening.map.pk))
    with pytest.raises(Conflict, match="curtain"):
        delete_map(below)


def test_the_rules_keep_what_players_who_are_behind_still_have(evening):
    evening.campaign = change_house_rules(evening.campaign, {"kinds": {"yak": {"like": "mule"}}})
    evening.table.play("add_members", members=[{"name": "Shag", "kind": "yak"}])
    evening.table.play("remove_member", member="Shag")
    with pytest.raises(HouseRuleError, match="Shag"):
        change_house_rules(evening.campaign, {"kinds": {"yak": None}})
    with pytest.raises(Conflict, match="behind the curtain"):
        change_ruleset(evening.referee.seat, RULESETS["bx"])


def test_a_full_curtain_takes_no_more(evening, monkeypatch):
    monkeypatch.setattr(curtain, "ENTRIES_BEHIND_THE_CURTAIN", 2)
    for _ in range(2):
        evening.table.play("harm_member", member="Ada", hp=1)
    assert refusal(evening.table, "start_day") == "too_much_held"
    evening.table.play("undo")
    evening.table.play("start_day")


def test_what_is_held_travels_in_the_campaign_file(evening):
    evening.table.play("travel", to="0507")
    evening.split(evening.table, "Rear", "Bo")
    first = evening.release_a_line()
    copy = imported(exported(evening.campaign)).campaign
    party = copy.parties.get(name="Away")
    evening.campaign = copy
    table = PartyClient(evening.bot("Again", "referee", copy.referees), party)
    phone = PartyClient(evening.bot("Watcher", "spectator", party.audience), party)
    assert (told(phone).endswith(first), phone.view()["hex"]) == (True, "0505")
    table.play("release")
    assert (phone.view()["hex"], evening.seats()["Bo"]) == ("0507", "Rear")


def test_a_redo_is_held_and_never_raises_the_curtain(evening):
    evening.table.play("adjust_party", curtain=False)
    evening.table.play("harm_member", member="Ada", hp=1)
    evening.table.play("undo")
    evening.table.play("adjust_party", curtain=True)
    evening.table.order("redo")
    assert (evening.table.view()["curtain"], member(evening.phone, "Ada")["hp"]) == (True, 20)

    feed = evening.phone.feed()
    evening.split(evening.table, "Rear", "Bo")
    evening.table.play("undo")
    evening.table.play("redo")
    assert (evening.phone.feed(), evening.seats()["Bo"]) == (feed, "Away")
    evening.table.play("release")
    assert evening.seats()["Bo"] == "Rear"
