"""Ending a session: where the recap goes, its picture and its XP."""

from io import BytesIO

import pytest
from PIL import Image

from campaigns.journal.selectors import last_recap
from campaigns.play.services.new_parties import found_town
from tests.campaigns.recaps.conftest import Chronicler

TAM = {"name": "Tam", "hireling": True, "speed": 40}


def test_a_recap_reaches_the_journal_and_the_feed_with_a_picture_that_stays_as_it_was(cast, referee, player):
    referee.march("n")
    recap = referee.end(title="The well", text="We walked.")
    picture = player.get("api-recap-picture", recap_id=recap["id"]).content
    assert Image.open(BytesIO(picture)).width == 1000
    assert (
        player.days()[1]["recaps"] == player.heard_of("recap") == player.get("api-recaps").json()["results"] == [recap]
    )
    assert "### The well\n\nWe walked." in player.get("api-journal-export").text
    assert ["The well" in str(hit) for hit in player.get("api-party-search", {"q": "walked"}).json()["results"]] == [
        True
    ]
    assert (last_recap(cast.player.seat).title, last_recap(cast.rival.seat)) == ("The well", None)

    for _ in range(3):
        referee.play("undo")
    assert player.days()[1]["undone"]
    assert player.days()[1]["recaps"] == [recap]
    assert player.get("api-recap-picture", recap_id=recap["id"]).content == picture


def test_the_picture_of_a_lost_party_is_that_of_one_that_is_not(referee):
    def picture(*secretly):
        referee.play("start_day")
        for hex in secretly:
            referee.play("place", hex=hex, secretly=True)
        referee.play("move", direction="n", guided=True)
        drawn = referee.get("recap-trail").text
        for _ in range(2 + len(secretly)):
            referee.play("undo")
        return drawn

    assert picture() == picture("0404") != referee.get("recap-trail").text


@pytest.mark.usefixtures("no_pictures")
class TestXp:
    def test_the_referees_total_is_shared_and_offered_again_if_it_is_undone(self, referee, player):
        referee.play("add_members", members=[TAM, {"name": "Bess", "kind": "mule"}])
        assert referee.end(text="Won.", xp=900)["text"] == "Won.\n\n900 XP: 600 for Ada; 300 for Tam."
        assert player.xp() == {"Ada": 600, "Tam": 300, "Bess": 0}
        assert referee.draft()["xp"] == 0
        referee.play("undo")
        assert (player.xp()["Ada"], referee.draft()["xp"]) == (0, 900)

    def test_what_is_undone_and_redone_is_not_told_or_shared_twice(self, referee, player):
        referee.meet("Wolves", 2, outcome="defeated", xp=40)
        referee.end()
        after = referee.draft()["text"], 0
        for order in ("undo", "undo", "redo", "redo"):
            referee.play(order)
        assert (referee.draft()["text"], referee.draft()["xp"]) == after
        referee.meet("Ogre", xp=7)
        for order in ("undo", "redo"):
            referee.play(order)
        assert (referee.draft()["xp"], player.xp()) == (7, {"Ada": 40})

    def test_what_was_undone_earns_nothing_and_earns_once_if_it_is_played_again(self, referee):
        referee.meet("Rats", xp=3)
        referee.end()
        referee.meet("Ogre", xp=7)
        referee.meet("Wolves", 2, xp=40)
        referee.end()
        offers = []
        for order, fields in [("undo", {}), ("undo", {}), ("redo", {}), ("undo", {}), ("close_encounter", {"xp": 50})]:
            referee.play(order, **fields)
            offers.append(referee.draft()["xp"])
        assert offers == [47, 7, 47, 7, 57]
        referee.end()
        assert (referee.xp(), referee.draft()["xp"]) == ({"Ada": 60}, 0)

    def test_deleting_a_recap_does_not_offer_its_xp_twice(self, referee, player):
        referee.meet("Wolves", 2, xp=40)
        id = referee.end(text="A secret, by a slip.")["id"]
        assert referee.send("delete", "api-recap", recap_id=id).status_code == 204
        assert "slip" not in str(player.feed())
        assert "2 wolves" in referee.draft()["text"]
        assert (referee.draft()["xp"], player.xp()) == (0, {"Ada": 40})

    @pytest.mark.parametrize(
        ("body", "status"),
        [({"xp": 5, "members": ["Zed"]}, 422), ({"xp": 5, "members": []}, 422), ({"xp": 5, "text": "x" * 20_000}, 400)],
    )
    def test_a_refusal_leaves_nothing_half_done(self, cast, referee, body, status):
        assert referee.send("post", "api-recaps", body).status_code == status
        assert not cast.party.recaps.exists()
        assert not cast.party.orders.filter(status="pending").exists()

    def test_it_is_not_left_behind_an_empty_curtain_and_does_not_lift_a_full_one(self, referee, player):
        referee.play("adjust_party", curtain=True)
        referee.play("release")
        referee.end(xp=10)
        assert player.xp() == {"Ada": 10}
        referee.play("start_day")
        referee.end(xp=5)
        assert (player.xp(), player.view()["day"], referee.xp()) == ({"Ada": 10}, 0, {"Ada": 15})
        assert referee.draft()["xp"] == 0

    def test_a_party_that_has_come_home_gets_it_in_town(self, cast, referee, player):
        town = Chronicler(cast.referee, found_town(cast.campaign, cast.map, hex="0303", name="Home"))
        town.play("add_members", members=[{"name": "Idle"}])
        referee.march("n", "s")
        referee.meet("Wolves", xp=80)
        referee.play("disband")
        recap = referee.end()
        assert town.xp() == {"Idle": 0, "Ada": 80}
        assert Chronicler(cast.player, town.party).heard_of("recap") == [recap]
        assert str(recap["id"]) in Chronicler(cast.player, town.party).get("players-map").text
        assert town.get("api-recap-draft").json()["code"] == "at_home"


def test_undoing_a_split_keeps_its_recap(cast, referee, no_pictures):
    referee.play("add_members", members=[TAM])
    referee.play("split", name="Rear", members=["Tam"])
    Chronicler(cast.referee, cast.campaign.parties.get(name="Rear")).end(text="We waited.")
    referee.play("undo")
    assert [recap["text"] for recap in referee.get("api-recaps").json()["results"]] == ["We waited."]
