"""The key in the log and on the referee's map, and the log's order and folds."""

import json
import re

import pytest
from django.urls import reverse

from campaigns.play.models import Entry
from tests.campaigns.play.clients import PartyClient

NOTES = "2d6 bandits from [[Old Tower]].\n\n> Smoke rises."


def on_the_map(cast, name, *parts):
    return reverse(name, args=[cast.campaign.pk, cast.map.pk, *parts])


def write(cast, label, **fields):
    assert (
        cast.referee_token.client.patch(on_the_map(cast, "api-hex", label), fields, "application/json").status_code
        == 200
    )


def used(cast):
    return [use["hex"] for use in cast.referee_token.client.get(on_the_map(cast, "api-used-hexes")).json()["results"]]


def key_lines(seat):
    return [event["hex"] for entry in seat.log() for event in entry["events"] if event["type"] == "keyed"]


@pytest.fixture
def table(cast):
    return PartyClient(cast.referee, cast.party)


def test_the_log_has_the_notes_with_their_links_and_dice(cast, referee, player, table):
    write(cast, "0302", notes=NOTES)
    referee.play("set_off", direction="n")
    days = [day for run in table.get("table-panel", name="log").context["runs"] for day in run["days"]]
    lines = [line for day in days for entry in json.loads(day["entries"]) for line in entry["events"]]
    log = "".join(line.get("html", "") for line in lines)
    assert ">2d6</button>" in log
    assert re.search(r'data-hex="0303"[^>]*>Old Tower', log)
    assert "<blockquote>" in log
    assert "bandits" not in f"{player.log()} {player.feed()} {table.get('players-panel', name='log').text}"


def test_a_long_note_is_not_copied_into_the_log(cast, referee):
    write(cast, "0302", notes="Bandits. " * 5_000)
    referee.play("set_off", direction="n")
    assert len(str(Entry.objects.last().events)) < 2_500
    assert str(referee.feed()).count("Bandits") < 100


def test_the_map_says_which_hexes_are_keyed_and_which_are_used(cast, referee):
    write(cast, "0302", notes=NOTES)
    write(cast, "0301", description="Heather.")
    hexes = cast.referee_token.client.get(on_the_map(cast, "api-hexes"), {"block": "0,0"}).json()["hexes"]
    assert {label for label, hex in hexes.items() if hex["keyed"]} == {"0301", "0302", "0303"}

    referee.play("set_off", direction="n")
    referee.play("move", direction="n")
    assert used(cast) == ["0302", "0301"]
    referee.play("undo")
    assert used(cast) == ["0302"]


def test_a_hex_speaks_if_it_was_only_revealed_or_keyed_after_the_visit_and_to_each_party(cast, referee):
    write(cast, "0301", notes=NOTES)
    referee.play("reveal", hex="0301", known="scouted")
    referee.play("set_off", direction="n")
    write(cast, "0302", notes="Later.")
    for direction in "nsn":
        referee.play("move", direction=direction, override=True)
    assert key_lines(referee) == ["0301", "0302"]

    rival = PartyClient(cast.referee_token, cast.rival_party)
    rival.play("set_off", direction="n")
    assert key_lines(rival) == ["0302"]


def test_a_players_journey_never_stops_for_the_key(cast, referee, player):
    write(cast, "0302", notes=NOTES)
    assert player.post({"type": "travel", "to": "0301", "stop_at_key": True}).status_code == 403
    proposal = player.post({"type": "travel", "to": "0301"}).json()["id"]
    assert referee.decide("approve", proposal, stop_at_key=True).status_code == 400
    referee.decide("approve", proposal, rolls={"weather": [7], "navigation": [20], "encounter": [1] * 9})
    player.resolved(proposal)
    assert (referee.view()["hex"], key_lines(referee)) == ("0301", ["0302"])
