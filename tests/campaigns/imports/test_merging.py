import pytest

from campaigns.imports import merging
from campaigns.maps.drafting import draft_of
from campaigns.maps.models import Feature, Map, MapHex

KEY = b"""Hex,Terrain,Name,Notes,Region
0101,forest,,Wolves.,Weald
0303,,old tower,,
0303,,Well,,
0701,hills,,Far off.,Weald
"""


def whole(map):
    map = Map.objects.get(pk=map.pk)
    return map.bounds, draft_of(map)


def write_notes(map, notes):
    MapHex.objects.filter(map=map, column=1, row=1).update(notes=notes)


def test_a_merge_says_what_it_adds_and_loses_nothing(cast, desk):
    write_notes(cast.map, "No Wolves.")
    job = desk.read(KEY, onto=cast.map.pk)
    assert job["preview"]["merge"] == {
        "changes": [
            "The map grows, to run from 0101 to 0705.",
            "New hexes: 1.",
            "Hexes that join a region: 2.",
            "Notes and descriptions that get text, below any they have: 1.",
            "New features: 1.",
        ],
        "differences": 1,
    }
    assert desk.confirm(job)["map"] == str(cast.map.pk)
    near, tower, far = (desk.hex(cast.map.pk, label) for label in ("0101", "0303", "0701"))
    assert (near["terrain"], near["notes"], near["region"]) == ("plains", "No Wolves.\n\nWolves.", "Weald")
    assert [feature["name"] for feature in tower["features"]] == ["Old Tower", "Well"]
    assert (far["terrain"], far["region"], whole(cast.map)[0]["last_column"]) == ("hills", "Weald", 7)


@pytest.mark.parametrize("data", [KEY, b'0101 hill ruin\n0102 hill cliff0\n0601 hill "Cairn"\n0101-0102 road\n'])
def test_merging_the_same_file_twice_adds_nothing(cast, desk, data):
    write_notes(cast.map, "Mine.")
    desk.confirm(desk.read(data, onto=cast.map.pk))
    once, again = whole(cast.map), desk.read(data, onto=cast.map.pk)
    assert again["preview"]["merge"]["changes"] == []
    assert (desk.confirm(again)["status"], whole(cast.map)) == ("done", once)


def test_terrain_is_replaced_only_when_asked(cast, desk):
    desk.confirm(desk.choose(desk.read(KEY), onto=cast.map.pk, repaint=True))
    assert [desk.hex(cast.map.pk, label)["terrain"] for label in ("0101", "0303")] == ["forest", "plains"]


def test_an_edit_made_during_a_merge_is_kept(cast, desk, monkeypatch):
    job, statements = desk.read(KEY, onto=cast.map.pk), merging.Merge.statements
    monkeypatch.setattr(
        merging.Merge, "statements", lambda merge: (write_notes(cast.map, "Bears."), statements(merge))[1]
    )
    desk.confirm(job)
    assert desk.hex(cast.map.pk, "0101")["notes"] == "Bears.\n\nWolves."
    assert Feature.objects.filter(name="Well").count() == 1


def test_a_merge_that_fails_part_way_changes_nothing(cast, desk, monkeypatch):
    before, job = whole(cast.map), desk.read(KEY, onto=cast.map.pk)
    monkeypatch.setattr(merging.Merge, "_write_regions", lambda merge: 1 / 0)
    assert (desk.confirm(job)["status"], whole(cast.map)) == ("failed", before)


def test_a_text_that_would_grow_too_long_stops_the_merge_but_not_a_new_map(cast, desk):
    write_notes(cast.map, "x" * 50_000)
    job = desk.read(KEY, onto=cast.map.pk)
    assert (job["status"], "0101" in job["detail"]) == ("failed", True)
    assert desk.choose(job, onto=None)["status"] == "ready"


def test_another_campaigns_map_cannot_be_merged_on_to(cast, desk):
    desk.client, desk.campaign = cast.outsider_token.client, cast.outsider.membership.campaign
    assert "no such map" in desk.upload(KEY, onto=cast.map.pk).json()["detail"]
