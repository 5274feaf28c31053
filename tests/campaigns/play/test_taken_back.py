"""What was taken back is gone from the players' feed, and a client that follows it from any point still ends right."""

import json

import pytest

from campaigns.access.models import Role
from campaigns.feeds.models import Message
from campaigns.feeds.redaction import redact_whole
from campaigns.journal.services import notes, pins
from campaigns.play.services import outcomes
from tests.campaigns.journal.conftest import Writer
from tests.campaigns.play.clients import Follower
from tests.campaigns.play.marches import Marches
from tests.campaigns.play.storage import store_whole


class Table:
    def __init__(self):
        self.marches = Marches()
        party = self.marches.set_out("Away", "Ada", "Cy").party
        self.referee, self.player = Writer(self.marches.referee, party), Writer(self.marches.players["Ada"], party)
        self.followers = [Follower(self.player)]

    def play(self, type, **fields):
        self.referee.play(type, **fields)
        self.followers.append(Follower(self.player))

    def feed(self):
        feed = self.player.feed()
        assert [message["seq"] for message in feed] == list(range(1, len(feed) + 1))
        for follower in self.followers:
            follower.assert_equal_to_a_fresh_read()
        return json.dumps(feed)


@pytest.fixture
def table(db):
    return Table()


def reveal_and_undo(table):
    table.play("reveal", hex="0507", feature="Cellar")
    table.play("reveal", hex="0507", known="visited")
    table.play("undo")
    table.play("undo")
    return "Cellar"


def reveal_and_conceal(table):
    table.play("reveal", hex="0507", radius=1, known="visited")
    table.play("conceal", hex="0507", feature="Old Tower")
    return "Old Tower"


def reveal_and_conceal_a_radius(table):
    table.play("reveal", hex="0507", radius=1, known="visited")
    table.play("conceal", hex="0508", radius=1)
    return "Old Tower"


def undo_a_member(table):
    table.play("add_members", members=[{"name": "Doppelganger"}])
    outcomes.announce_parties(table.marches.campaign)
    table.play("undo")
    return "Doppelganger"


def undo_a_change_of_map(table):
    table.play("place", hex="0507", map=str(table.marches.new_map("Below").pk))
    table.play("reveal", hex="0507", feature="Cellar")
    table.play("undo")
    table.play("undo")
    return "Cellar"


def take_back_a_note(verb, change):
    def take_back(table):
        id = table.referee.note("The duke did it.").json()["id"]
        table.referee.send("patch", "api-note", {"text": "The duke did it, truly."}, note_id=id)
        assert table.referee.send(verb, "api-note", change, note_id=id).status_code < 300
        assert table.player.heard_of("note") == table.player.notes()
        return "duke"

    return take_back


def take_back_a_pin(verb, change):
    def take_back(table):
        id = table.referee.pin(text="The duke lives here.").json()["id"]
        table.referee.send("patch", "api-pin", {"hex": "0101"}, pin_id=id)
        assert table.referee.send(verb, "api-pin", change, pin_id=id).status_code < 300
        assert table.player.heard_of("pin") == table.player.pins()
        return "duke"

    return take_back


each_way = pytest.mark.parametrize(
    "take_back",
    [
        reveal_and_undo,
        reveal_and_conceal,
        reveal_and_conceal_a_radius,
        undo_a_member,
        undo_a_change_of_map,
        take_back_a_note("delete", None),
        take_back_a_note("patch", {"secret": True}),
        take_back_a_note("patch", {"text": "Who did it?"}),
        take_back_a_pin("delete", None),
        take_back_a_pin("patch", {"text": "A house."}),
    ],
)


@each_way
def test_it_is_gone_from_the_feed(table, take_back):
    secret = take_back(table)
    stored = Message.objects.filter(audience=table.player.party.audience).values_list("text", "patch")
    assert secret not in str([table.feed(), *stored])


@each_way
def test_a_seat_made_afterwards_finds_it_nowhere(table, take_back):
    secret, party = take_back(table), table.player.party
    late = Writer(table.marches.bot("Latecomer", Role.PLAYER, party.audience), party)

    for route in ("party-feed", "party", "chart", "log", "journal", "notes", "pins", "orders"):
        answer = late.get(f"api-{route}", {"after": 0} if route == "party-feed" else None)
        assert (answer.status_code, secret in answer.text) == (200, False), route


@each_way
def test_it_goes_from_a_feed_that_was_stored_whole(table, take_back, monkeypatch):
    for module, name in ((notes, "writing"), (pins, "writing"), (outcomes, "undone"), (outcomes, "concealed")):
        monkeypatch.setattr(module, f"redact_{name}", lambda *args: None)
    secret = take_back(table)
    assert secret in json.dumps(table.player.feed())
    store_whole(table.marches.campaign)
    redact_whole(Message.objects.filter(audience=table.player.party.audience))
    assert secret not in table.feed()


def test_undoing_the_last_day_of_a_stay_leaves_the_others_told(table):
    table.play("stay", days=3, dungeon=True)
    table.play("undo")
    stay = json.loads(table.feed())[-2]
    assert [(entry["day"], bool(entry["events"])) for entry in stay["entries"]] == [(1, True), (2, True), (3, False)]
    assert stay["party"]["day"] == 2


def test_a_changed_roll_takes_back_what_the_old_one_found(table):
    table.play("start_day")
    table.play("reveal", hex="0507", feature="Cellar")
    table.play("change_roll", roll="weather", total=8)
    assert "Cellar" not in table.feed()


def test_undoing_a_secret_order_leaves_the_feed_as_it_was(table):
    table.play("start_day")
    before = table.feed()
    table.play("place", hex="0202", secretly=True)
    table.play("undo")
    assert table.feed() == before
