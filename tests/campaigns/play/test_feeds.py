"""Old state plus messages equals a fresh read, and what is stored is what the rules gave."""

import json
import random

import pytest

from campaigns.common.patches import patched
from campaigns.feeds import selectors
from campaigns.lifecycle.services.demo import add_demo, hand_out_seats
from tests.campaigns.maps.overviews import by_label, only
from tests.campaigns.play.clients import Follower, PartyClient
from tests.cast import Actor

ORDERS = [
    *[{"type": "move", "direction": direction} for direction in ("n", "ne", "se", "s", "sw", "nw")],
    *[{"type": type} for type in ("start_day", "end_day", "close_encounter", "undo", "scout") for _ in range(2)],
    *[{"type": type} for type in ("rest", "force_march", "announce", "evade", "orient", "encounter", "pick_up")],
    {"type": "move", "direction": "n", "rolls": {"navigation": [1]}},
    {"type": "assign", "forage": ["Wick"], "hunt": ["Ysolde"]},
    {"type": "travel", "to": "0505", "days": 3},
    {"type": "stay", "days": 2},
    {"type": "buy", "kind": "rations", "count": 5},
    {"type": "drop", "supplies": [{"kind": "iron_rations", "count": 2}], "containers": 3},
    {"type": "add_cargo", "name": "Idol", "weight": "7/6", "coins": 500},
    {"type": "place", "hex": "0808", "secretly": True},
    {"type": "reveal", "hex": "1208", "radius": 2},
    {"type": "conceal", "hex": "1510", "feature": "Wendlebridge"},
    {"type": "change_roll", "roll": "weather", "total": 9},
    {"type": "add_members", "members": [{"name": "Dobbin", "kind": "light_horse"}, {"name": "Ro", "rides": "Dobbin"}]},
    {"type": "adjust_member", "member": "Tam", "changes": {"hp": 2, "native": "Fenfolk", "gear": 0.5}},
    {"type": "remove_member", "member": "Brannoc"},
    {"type": "standing_orders", "scout": ["Wick"]},
]


def seats_at(party, seed):
    party.campaign.seed = str(seed)
    party.campaign.save()
    ways_in = hand_out_seats(party)
    bots = party.campaign.seats.filter(user=None)
    return [PartyClient(Actor(bots.get(role=role), ways_in[f"{role}_token"]), party) for role in ("referee", "player")]


def state_of(seat):
    return {name: value for name, value in seat.view().items() if name not in ("seq", "last_order")}, seat.chart()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_followers_keep_up_with_random_play_and_undo_takes_all_of_it_back(db, seed):
    referee, player = seats_at(add_demo("acks"), seed)
    followers, start = [Follower(referee), Follower(player)], state_of(referee)
    for order in random.Random(seed).sample(ORDERS * 2, 60):
        assert referee.resolved(referee.post(order).json()["id"])["status"] in ("done", "refused"), order
        for follower in followers:
            follower.assert_equal_to_a_fresh_read()
    assert len(referee.log()) > 10

    while referee.order("undo")["status"] == "done":
        pass
    assert (state_of(referee), referee.log()) == (start, [])
    for follower in followers:
        follower.assert_equal_to_a_fresh_read()


def test_undo_appends_a_retraction_and_repeating_gives_the_same_dice(referee, player):
    referee.play("start_day", rolls={"weather": []})
    [first] = referee.log()
    referee.play("undo")
    assert player.feed()[-1]["retracted"] == [first["id"]]
    referee.play("start_day", rolls={"weather": []})
    assert referee.log()[0]["events"] == first["events"]
    assert [message["seq"] for message in player.feed()] == [1, 2, 3]


def test_undo_takes_a_journey_back_a_day_at_a_time(referee):
    referee.play("stay", days=3)
    referee.play("undo")
    assert (referee.view()["day"], len(referee.log())) == (2, 2)


def test_parties_share_a_dates_weather_for_as_long_as_it_stands(cast, referee):
    rival = PartyClient(cast.referee_token, cast.rival_party)
    referee.play("start_day", rolls={"weather": [12]})
    rival.play("start_day", rolls={"weather": []})
    assert rival.view()["weather"] == "very_good"

    rival.play("undo")
    referee.play("change_roll", roll="weather", total=2)
    rival.play("start_day", rolls={"weather": []})
    assert rival.view()["weather"] == referee.view()["weather"] == "very_bad"


def test_a_chart_keeps_what_was_there_until_the_party_looks_again(cast, referee, player):
    referee.play("start_day")
    referee.play("move", direction="s")
    hex = f"/api/v1/campaigns/{cast.campaign.pk}/maps/{cast.map.pk}/hexes/0303/"
    assert cast.referee_token.client.patch(hex, {"terrain": "forest"}, "application/json").status_code == 200
    assert player.chart()["0303"]["terrain"] == "plains"
    referee.play("move", direction="n")
    assert player.chart()["0303"]["terrain"] == "forest"


def test_a_chart_comes_whole_or_by_block(referee, player):
    referee.play("reveal", hex="0303", radius=1)
    assert player.get("api-chart", {"block": "0,0"}).json()["hexes"] == player.chart()
    assert len(player.chart()) == 7
    assert player.get("api-chart", {"block": "1,0"}).json()["hexes"] == {}
    assert player.get("api-chart", {"block": "x"}).status_code == 400
    assert by_label(player.get("api-chart-overview").json()) == only(player.chart(), "terrain", "known")


def test_a_socket_replays_what_was_missed_and_then_streams(worker, connect, referee, player):
    referee.post({"type": "start_day", "rolls": {"weather": [7]}}, "?wait=30")
    socket = connect(player.url("api-party-feed").replace("/api/", "/ws/") + "?after=0", player.actor.socket_headers)
    referee.post({"type": "adjust_party", "coins": 9}, "?wait=30")
    assert [socket.read_past_heartbeats() for _ in range(2)] == player.feed()


def made_whole(messages):
    """What a program does with the compact form."""
    parties, whole = {}, []
    for message in map(dict, messages):
        if "patch" in message:
            message["party"] = patched(parties[message["party_id"]], message.pop("patch"))
        if "party" in message:
            parties[message["party_id"]] = message["party"]
        whole.append(message)
    return whole


def test_a_compact_socket_sends_each_party_whole_once(worker, connect, cast, referee):
    rival, path = PartyClient(cast.referee_token, cast.rival_party), f"/v1/campaigns/{cast.campaign.pk}/feed/"
    after = referee.view()["seq"]
    for seat in (referee, referee):
        seat.post({"type": "add_cargo", "name": "Idol"}, "?wait=30")
    socket = connect(f"/ws{path}?after={after}&compact=1", referee.actor.socket_headers)
    heard = socket.replay()
    for coins, seat in enumerate((rival, referee, rival), 1):
        seat.post({"type": "adjust_party", "coins": coins}, "?wait=30")
        heard.append(socket.read_past_heartbeats())

    assert ["party" in message for message in heard] == [True, False, True, False, False]
    assert heard[-1]["patch"] == {"coins": 3, "last_order": heard[-1]["order"]["id"]}
    assert made_whole(heard) == referee.feed(after)


def test_a_page_ends_at_its_bytes_and_next_goes_on_from_there(referee, player, monkeypatch):
    for coins in range(1, 6):
        referee.play("adjust_party", coins=coins)
    whole = player.feed()
    monkeypatch.setattr(selectors, "BYTES_ON_A_PAGE", len(json.dumps(whole[0])) * 3 // 2)
    pages, url = [], player.url("api-party-feed")
    while url:
        page = player.actor.client.get(url).json()
        pages.append(page["results"])
        url = page["next"]
    assert pages == [whole[:2], whole[2:4], whole[4:]]
