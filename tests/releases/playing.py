"""The play that a release's files hold: the saga, two weeks of the demo, and a day of it behind the curtain."""

import gzip
import json

from django.conf import settings
from django.db import connection
from django.test.utils import setup_test_environment

from campaigns.access.authentication import use_token
from campaigns.lifecycle.services.demo import add_demo, hand_out_seats
from campaigns.webhooks.models import Kind
from campaigns.webhooks.services import add_webhook, pause
from tests.campaigns.lifecycle.archives.saga import Saga, exported
from tests.campaigns.play.clients import PartyClient
from tests.cast import Actor

OF_A_CAMPAIGN = ("calendar/", "characters/", "house-rules/", "maps/", "tables/", "towns/", "webhooks/", "feed/")
OF_A_CAMPAIGN += ("handouts/", "pages/", "reminders/", "wanderers/")
OF_A_MAP = ("hexes/?block=0,0", "regions/", "edits/", "used-hexes/")
OF_A_PARTY = ("", "chart/", "log/", "journal/", "journal/notes/", "pins/", "orders/", "proposals/", "feed/")
OF_A_PARTY += ("asks/", "handouts/", "pages/", "recaps/")


def play_and_keep(folder):
    setup_test_environment()
    saga = Saga()
    pause(add_webhook(saga.campaign.referees, Kind.values[0], "http://127.0.0.1:9/"))
    readers = {"saga": saga.referee, "saga's player": saga.players["Ada"]}
    for ruleset in ("acks", "odnd"):
        readers[ruleset], readers[f"{ruleset} player"] = a_week_of(ruleset)
    readers["curtain"], readers["curtain player"] = behind_the_curtain()
    answers = {name: {"token": actor.token, "read": all_read_by(actor)} for name, actor in readers.items()}
    connection.cursor().execute("VACUUM INTO %s", [str(copy := settings.DATA_DIR / "copy")])
    folder.mkdir()
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))
    (folder / "campaign.hexcrawl").write_bytes(exported(saga.campaign))
    (folder / "hexcrawl.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))


def demo_table(ruleset):
    party = add_demo(ruleset)
    seats = hand_out_seats(party)
    tokens = [seats[f"{role}_token"] for role in ("referee", "player")]
    return (PartyClient(Actor(use_token(token).seat, token), party) for token in tokens)


def behind_the_curtain():
    """The players have yet to hear of the morning and an idol, and an order waits for the referee's dice."""
    referee, player = demo_table("bx")
    referee.play("adjust_party", coins=11, curtain=False, ask_for=["reaction"])
    referee.play("adjust_party", curtain=True)
    referee.play("start_day")
    referee.play("add_cargo", name="An idol")
    assert referee.order("encounter", name="Pilgrims", number=4)["status"] == "waiting"
    return referee.actor, player.actor


def a_week_of(ruleset):
    """It ends in the middle of a day, with wolves about and a player's proposal waiting."""
    referee, player = demo_table(ruleset)
    referee.play("buy", kind="iron_rations", count=14)
    for day, direction in enumerate(("n", "n", "s", "s", None, "n", "s")):
        referee.play("adjust_party", water=41 + day, containers=50)
        referee.play("start_day", rolls={"lost": [6]})
        referee.play("move", direction=direction) if direction else referee.play("rest")
        if day == 1:
            referee.play("encounter", name="Pilgrims", number=4)
            referee.play("announce")
            referee.play("close_encounter")
        if day < 6:
            referee.play("end_day")
    referee.play("add_cargo", name="A mistake")
    referee.play("undo")
    referee.play("encounter", name="Wolves", number=5, speed=12, surprised="none")  # or it could not evade
    referee.play("announce")
    assert player.post({"type": "evade"}).json()["status"] == "proposed"
    return referee.actor, player.actor


def all_read_by(actor):
    def get(path):
        answer = actor.client.get(path)
        assert answer.status_code == 200, (path, answer.text)
        return answer.json()

    campaign, paths = f"/api/v1/campaigns/{actor.seat.campaign_id}/", []
    for party in get(f"{campaign}parties/")["results"]:
        paths += [f"parties/{party['id']}/{part}" for part in OF_A_PARTY]
    if actor.seat.is_referee:
        paths += OF_A_CAMPAIGN
        paths += [f"maps/{map['id']}/{part}" for map in get(f"{campaign}maps/")["results"] for part in OF_A_MAP]
    return {campaign + path: get(campaign + path) for path in paths}
