from functools import partial

import pytest

from campaigns.feeds.selectors import latest_seq, messages_after
from campaigns.maps.models import MapHex
from tests.campaigns.maps.overviews import by_label, only


@pytest.fixture
def api(cast, vale):
    def call(method, path, body=None):
        url = f"/api/v1/campaigns/{cast.campaign.pk}/maps/{vale.pk}/{path}"
        send = getattr(cast.referee_token.client, method)
        return send(url) if body is None else send(url, body, content_type="application/json")

    return call


def test_maps_are_listed_a_page_at_a_time(cast, vale, api):
    first = cast.referee.client.get(f"/api/v1/campaigns/{cast.campaign.pk}/maps/?limit=1").json()
    assert [map["name"] for map in first["results"]] == [cast.map.name]
    bounds = {"first_column": -2, "last_column": 2, "first_row": -2, "last_row": 2}
    outline = {"id": str(vale.pk), "name": "Vale", "layout": "odd-r", "labels": "digits", "miles": 6, "bounds": bounds}
    assert cast.referee.client.get(first["next"]).json() == {"results": [outline], "next": None}
    assert api("get", "").json() == outline


def test_blocks_share_out_the_map_and_agree_on_a_path_between_them(api):
    blocks = {name: api("get", f"hexes/?block={name}").json()["hexes"] for name in ("0,0", "-1,0", "0,-1", "-1,-1")}
    assert [len(hexes) for hexes in blocks.values()] == [9, 6, 6, 4]
    assert blocks["-1,0"]["-0101"]["paths"] == [{"kind": "road", "direction": "e"}]
    assert blocks["0,0"]["0001"]["paths"] == [{"kind": "road", "direction": "e"}, {"kind": "road", "direction": "w"}]
    assert blocks["0,0"]["0001"]["barriers"] == [{"kind": "river", "direction": "e", "crossing": "ford"}]


def test_an_overview_has_the_ground_of_every_block_and_follows_edits(api, vale):
    MapHex.objects.filter(map=vale, column=1, row=0).delete()
    api("patch", "hexes/-0101/", {"terrain": None, "zone": "borderlands"})
    blocks = [api("get", f"hexes/?block={name}").json() for name in ("0,0", "-1,0", "0,-1", "-1,-1")]
    hexes = {label: hex for block in blocks for label, hex in block["hexes"].items()}
    overview = api("get", "overview/").json()
    assert by_label(overview) == only(hexes, "terrain", "zone", "region")
    assert (len(hexes), len(overview["grounds"]), len(overview["strips"])) == (24, 4, 6)
    assert overview["seq"] == blocks[0]["seq"]


@pytest.mark.parametrize("query", ["", "?block=1", "?block=99999999999,0"])
def test_a_bad_block_is_told_what_one_looks_like(api, query):
    response = api("get", f"hexes/{query}")
    assert (response.status_code, list(response.json()["fields"])) == (400, ["block"])


@pytest.mark.parametrize("label", ["0909", "mill", "01%0001"])
def test_a_hex_that_is_not_on_the_map_is_missing(api, label):
    assert api("get", f"hexes/{label}/").status_code == 404


def test_a_referee_cannot_reach_a_map_through_another_campaign(cast, vale):
    theirs = cast.outsider.seat.campaign_id
    assert cast.outsider.client.get(f"/api/v1/campaigns/{theirs}/maps/{vale.pk}/hexes/0101/").status_code == 404


def test_a_patch_changes_only_the_fields_sent(api):
    before = api("get", "hexes/0101/").json()
    after = api("patch", "hexes/0101/", {"terrain": None, "description": "Mist."}).json()
    assert after == before | {"terrain": None, "description": "Mist."} == api("get", "hexes/0101/").json()


def test_a_tribe_belongs_to_the_whole_region_and_an_empty_region_goes(api, vale):
    api("patch", "hexes/0101/", {"tribe": "Gnomes"})
    assert api("get", "hexes/0202/").json()["tribe"] == "Gnomes"
    assert api("patch", "hexes/0101/", {"region": "Moor"}).json()["tribe"] == ""
    api("patch", "hexes/0202/", {"region": None})
    assert [region.name for region in vale.regions.all()] == ["Moor"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"terrain": "cheese"}, "terrain"),
        ({"zone": None}, "zone"),
        ({"description": "x" * 50_001}, "description"),
        ({"description": "a\0b"}, "description"),
        ({"region": None, "tribe": "Elves"}, "tribe"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_patch_names_the_field_and_changes_nothing(cast, api, body, field):
    before, seq = api("get", "hexes/0101/").json(), latest_seq(cast.campaign.referees.pk)
    response = api("patch", "hexes/0101/", {"notes": "New.", **body})
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert (api("get", "hexes/0101/").json(), latest_seq(cast.campaign.referees.pk)) == (before, seq)


def test_a_feature_is_added_changed_and_removed(api):
    assert list(api("post", "hexes/0101/features/", {"kind": "cave"}).json()["fields"]) == ["name"]
    added = api("post", "hexes/0101/features/", {"name": " Maw ", "kind": "Cave", "found": "never"}).json()
    assert (added["name"], added["kind"], added["found"]) == ("Maw", "cave", "never")
    path = f"features/{added['id']}/"
    assert api("patch", f"hexes/0101/{path}", {"height": 40}).json() == added | {"height": 40}
    assert [feature["name"] for feature in api("get", "hexes/0101/").json()["features"]] == ["Mill", "Maw"]
    removals = [api("delete", f"hexes/{label}/{path}").status_code for label in ("0202", "0101", "0101")]
    assert removals == [404, 204, 404]


def test_an_old_block_plus_the_messages_is_a_fresh_block_and_players_hear_nothing(cast, api):
    read = partial(api, "get", "hexes/?block=0,0")
    old, players_seq = read().json(), latest_seq(cast.party.audience_id)
    mill, pond = old["hexes"]["0202"]["features"]
    api("patch", "hexes/0101/", {"terrain": "swamp", "region": "Fen", "tribe": "Frogs"})
    api("post", "hexes/0000/features/", {"name": "Well"})
    api("patch", f"hexes/0202/features/{mill['id']}/", {"name": "New Mill"})
    api("delete", f"hexes/0202/features/{pond['id']}/")
    messages = messages_after(cast.campaign.referees.pk, old["seq"], 10)
    for message in messages:
        old["hexes"] |= message["hexes"]
        old["seq"] = message["seq"]
    assert [(message["type"], message["panels"]) for message in messages] == [("hexes", ["hex"])] * 4
    assert old == read().json()
    assert latest_seq(cast.party.audience_id) == players_seq


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("mill", [("0101", "Mill"), ("0202", "Old Mill")]),
        ("-01-02", [("-01-02", "Hex -01-02")]),
        ("1.1", [("0101", "Mill")]),
        ("val", [("0202", "Vale")]),
        ("0909", []),
        ("%25", []),
        ("", []),
    ],
)
def test_search_finds_numbers_features_and_regions(api, query, matches):
    assert [(m["hex"], m["name"]) for m in api("get", f"search/?q={query}").json()["results"]] == matches
