"""`hexcrawl demo`, and a script with its tokens against a real server."""

import json
import sys

import httpx
import pytest
from websockets.sync.client import connect


def client_for(server, demo, role):
    party = f"{server.url}/api/v1/campaigns/{demo['campaign']}/parties/{demo['party']}/"
    return httpx.Client(base_url=party, headers={"Authorization": f"Bearer {demo[f'{role}_token']}"}, timeout=40)


def play(client, type, **fields):
    receipt = client.post("orders/?wait=30", json={"type": type, **fields}).json()
    assert receipt["status"] == "done", receipt


def test_a_script_plays_a_day_and_the_players_socket_follows_it(server):
    demo = server.demo()
    with client_for(server, demo, "referee") as referee, client_for(server, demo, "player") as player:
        before = player.get("").json()
        assert (before["at_market"], before["food_days"], before["day_mp"]) == (True, 7, 8)
        address = str(player.base_url).replace("http", "ws", 1).replace("/api/", "/ws/") + "feed/?after=0"
        with connect(address, additional_headers={"Authorization": player.headers["Authorization"]}) as socket:
            play(referee, "start_day", rolls={"weather": [7]})
            play(referee, "move", direction="n")
            play(referee, "end_day")
            heard = []
            while len(heard) < 3:
                heard += [message for message in [json.loads(socket.recv(30))] if "seq" in message]
        assert heard == player.get("feed/").json()["results"]
        assert (heard[-1]["party"]["food"], heard[-1]["party"]["weather"]) == (before["food"] - 8, "normal")
        assert set(player.get("chart/").json()["hexes"]) == {"1510", "1509"}


def test_on_a_map_of_ones_own_the_party_starts_on_land_that_it_can_leave(server, tmp_path):
    (map := tmp_path / "coast.txt").write_text("0101 water\n0102 water\n0103 grass\n0104 grass\n0105 water\n")
    with client_for(server, server.demo("--map", str(map)), "referee") as referee:
        play(referee, "start_day", rolls={"weather": [7]})
        party = referee.get("").json()
    assert party["hex"] in ("0103", "0104")
    assert 2 in [step["cost"] for step in party["true_steps"].values()]


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a file's name is always valid text.")
def test_a_map_whose_file_name_is_not_valid_text_makes_a_demo(installation, tmp_path):
    (map := tmp_path / "for\udceat.txt").write_text("0101 grass\n0102 grass\n")
    result = installation.run("demo", "--map", str(map))
    assert (result.returncode, "for?t" in result.stdout) == (0, True)


@pytest.mark.parametrize(("flags", "named"), [(["--ruleset", "gurps"], "gurps"), (["--map", "no.txt"], "no.txt")])
def test_a_bad_demo_ends_with_a_sentence(installation, flags, named):
    result = installation.run("demo", *flags)
    assert (result.returncode, named in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_a_key_with_no_terrain_is_no_map_for_the_demo(installation, tmp_path):
    (key := tmp_path / "key.csv").write_text("Hex,Notes\n0101,Wolves.\n0102,Bears.\n")
    result = installation.run("demo", "--map", str(key))
    assert (result.returncode, "gives no hex a terrain" in result.stderr) == (2, True)
