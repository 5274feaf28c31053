from dataclasses import replace

import pytest

from campaigns.access.models import Campaign
from campaigns.mapmaking.formats import sheets, text_mapper
from campaigns.mapmaking.imports import jobs, merges
from campaigns.mapmaking.imports.changes import Changes
from campaigns.mapmaking.models import Edit
from campaigns.mapmaking.services.editor import undo_or_redo
from campaigns.maps.drafts import DraftFeature
from campaigns.maps.models import Feature, Map, MapHex
from campaigns.maps.selectors.drafts import draft_of
from rules.core.hexes import Layout
from rules.core.limits import FEATURES_IN_A_HEX
from tests.campaigns.lifecycle.archives.saga import exported, imported
from tests.campaigns.mapmaking.editor import desks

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
        "text_differences": 1,
        "replacements": [],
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
    job, statements = desk.read(KEY, onto=cast.map.pk), Changes.statements
    monkeypatch.setattr(Changes, "statements", lambda merge: (write_notes(cast.map, "Bears."), statements(merge))[1])
    desk.confirm(job)
    assert desk.hex(cast.map.pk, "0101")["notes"] == "Bears.\n\nWolves."
    assert Feature.objects.filter(name="Well").count() == 1


def test_a_merge_that_fails_part_way_changes_nothing(cast, desk, monkeypatch):
    before, job = whole(cast.map), desk.read(KEY, onto=cast.map.pk)
    monkeypatch.setattr(Changes, "_write_regions", lambda merge: 1 / 0)
    assert (desk.confirm(job)["status"], whole(cast.map)) == ("failed", before)


def test_a_merge_of_too_many_changes_is_refused_at_its_preview(cast, desk, monkeypatch):
    key, before = f"Hex,Feature,Notes\n0101,Well,{'x' * 1_000}".encode(), whole(cast.map)
    monkeypatch.setattr(merges, "CHANGES_IN_A_MERGE", 5)
    job = desk.read(key, onto=cast.map.pk)
    assert (job["status"], "6 changes, and the limit is 5" in job["detail"]) == ("failed", True)
    assert whole(cast.map) == before
    monkeypatch.setattr(merges, "CHANGES_IN_A_MERGE", 6)
    assert desk.confirm(desk.read(key, onto=cast.map.pk))["status"] == "done"


def test_a_text_that_would_grow_too_long_stops_the_merge_but_not_a_new_map(cast, desk):
    write_notes(cast.map, "x" * 50_000)
    job = desk.read(KEY, onto=cast.map.pk)
    assert (job["status"], "0101" in job["detail"]) == ("failed", True)
    assert desk.choose(job, onto=None)["status"] == "ready"


def test_another_campaigns_map_cannot_be_merged_on_to(cast, desk):
    desk.client, desk.campaign = cast.outsider_token.client, cast.outsider.seat.campaign
    assert "no such map" in desk.upload(KEY, onto=cast.map.pk).json()["detail"]


@pytest.fixture
def editor(cast):
    return desks.Desk(cast.referee_token, desks.plain(cast.campaign, Layout.ODD_Q, range(1, 6)))


def merge(desk, map, text, **choices):
    job = desk.read(text.encode(), onto=map.pk)
    job = desk.choose(job, **choices) if choices else job
    assert desk.confirm(job)["status"] == "done"
    return job["preview"]


@pytest.mark.parametrize("layout", Layout)
def test_a_sheets_links_reach_every_neighbour_in_the_maps_own_layout(cast, desk, layout):
    map = desks.plain(cast.campaign, layout, range(1, 6))
    around = {layout.offset(layout.hex_at(2, 3).step(side)) for side in range(6)}
    rows = "".join(f"0203,road to 0{c}0{r},river facing 0{c}0{r} with bridge\n" for c, r in around)
    job = desk.read(f"Hex,Paths,Barriers\n{rows}".encode(), onto=map.pk)
    drawn = desk.client.get(desk.url("api-import-hexes", job["id"]), {"block": "0,0"}).json()["hexes"]
    assert (job["preview"]["warnings"], len(drawn), desk.confirm(job)["status"]) == ([], 7, "done")
    draft = draft_of(map)
    assert set(draft.path_edges()) == set(draft.barrier_edges()) == {draft.edge((2, 3), other) for other in around}


def test_a_barrier_lands_between_the_hexes_that_the_sheet_names_or_nowhere(desk, editor):
    sheet = "Hex,Barriers,Layout\n0203,river facing 0303 with bridge; canyon facing 0304,even-q"
    warnings = merge(desk, editor.map, sheet)["warnings"]
    draft = draft_of(editor.map)
    assert list(draft.barrier_edges()) == [draft.edge((2, 3), (3, 3))]
    assert ["join no two neighbours" in warnings[0], "The file's layout is even-q" in warnings[1]] == [True, True]


def test_a_text_mapper_road_runs_through_hexes_that_only_the_map_has(desk, editor):
    merge(desk, editor.map, "0101 hill\n0101-0104 road\n")
    assert len(draft_of(editor.map).path_edges()) == 3


STOCK = """Hex,Region,Tribe,Feature,Feature kind,Found,Prices,Description for players,Barriers
0101,Weald,Elves,Lair,cave,entering,,Bones. A hatch.,river facing 0102 with ford
0202,Fen,Frogs,Oster,village,never,150%,,
"""


@pytest.mark.parametrize("write", [sheets.write, text_mapper.write])
def test_changes_to_an_export_are_shown_and_applied(desk, editor, write):
    merge(desk, editor.map, STOCK)
    draft = draft_of(editor.map)
    assert merge(desk, editor.map, write(draft))["merge"]["changes"] == []
    draft.hexes[1, 1].features = [DraftFeature("Lair", "cave", found="scouting", height=40)]
    draft.hexes[2, 2].features = [DraftFeature("Oster", "village", prices={"percent": 90})]
    draft.hexes[1, 1].description, draft.hexes[2, 2].region, draft.tribes = "Bones.", "Weald", {"Weald": "Orcs"}
    draft.barriers = [replace(draft.barriers[0], crossing="bridge")]
    before, report = editor.everything(), merge(desk, editor.map, write(draft), replace_text=True)["merge"]
    assert report["replacements"] == [
        "0101, Lair: found was “On entering”, becomes “By scouting”.",
        "0202, Oster: found was “Only if revealed”, becomes “On entering”.",
        "0101, Lair: height was 0 feet, becomes 40 feet.",
        "0102, the barrier facing 0101: crossing was ford, becomes bridge.",
        "0202, Oster: prices was 150%, becomes 90%.",
        "0202, Weald: native tribe was Elves, becomes Orcs.",
        "0202, the hex: region was Fen, becomes Weald.",
    ]
    assert (draft_of(editor.map), editor.map.regions.count()) == (draft, 1)
    editor.undo()
    assert editor.everything() == before


@pytest.mark.parametrize("text", ["Hex,Feature,Found\n0202,Oster,", '0202 grass castle "Oster"\n0101 grass cliff4'])
def test_what_a_file_does_not_state_replaces_nothing(desk, editor, text):
    merge(desk, editor.map, STOCK)
    job = desk.read(text.encode(), onto=editor.map.pk)
    drawn = desk.client.get(desk.url("api-import-hexes", job["id"]), {"block": "0,0"}).json()["hexes"]
    assert job["preview"]["merge"]["changes"] == []
    assert drawn["0202"]["features"] == [{"name": "Oster", "kind": "village", "found": "never"}]


MORE = """Hex,Terrain,Zone,Region,Tribe,Feature,Found,Notes,Description for players,Paths,Barriers
0101,forest,civilized,,,Lair,never,Rats.,Moss.,road to 0102,canyon facing 0102
0505,,,Moor,Trolls,Well,,,,trail to 0506,
0506,hills,borderlands,Moor,,Cairn,scouting,Cold.,Wind.,,river facing 0505 with ferry
0507,,,,,,,,,,
"""


def test_a_merge_is_one_step_of_undo_and_redo(desk, editor):
    merge(desk, editor.map, STOCK)
    before = editor.everything()
    merge(desk, editor.map, MORE, repaint=True)
    after = editor.everything()
    for _ in range(2):
        undone = editor.undo()
        assert (undone["detail"], undone["kept"], editor.everything()) == ("Undone: merge isle.", 0, before)
        assert (editor.redo()["kept"], editor.everything()) == (0, after)


def test_undoing_a_merge_keeps_what_was_written_since(desk, editor):
    merge(desk, editor.map, MORE)
    MapHex.objects.filter(map=editor.map, column=5, row=6).update(notes="Mine.")
    assert "0506" in editor.undo()["detail"]
    assert (editor.key("0506")["notes"], editor.key("0101")["features"]) == ("Mine.", [])


def test_a_merge_that_changes_nothing_is_no_step(desk, editor):
    merge(desk, editor.map, "Hex,Terrain\n0101,plains")
    editor.undo(409)


def meanwhile(monkeypatch, action):
    """Runs it once, after the import is planned and before the campaign is locked."""
    lock, waiting = jobs.lock_campaign, [action]
    monkeypatch.setattr(jobs, "lock_campaign", lambda id: (waiting and waiting.pop()(), lock(id))[1])


@pytest.mark.parametrize("merged", [True, False])
def test_a_terrain_that_the_house_rules_lose_meanwhile_is_refused(cast, desk, monkeypatch, merged):
    campaign = Campaign.objects.filter(pk=cast.campaign.pk)
    campaign.update(house_rules={"terrain": {"ash": {"like": "desert"}}})
    job = desk.read(b"Hex,Terrain\n0909,ash", **({"onto": cast.map.pk} if merged else {}))
    meanwhile(monkeypatch, lambda: campaign.update(house_rules={}))
    job = desk.confirm(job)
    assert (job["status"], "no terrain 'ash'" in job["detail"]) == ("failed", True)
    assert not MapHex.objects.filter(terrain="ash").exists()


def test_a_hex_that_is_filled_during_a_merge_is_not_taken_past_its_limit(desk, editor, monkeypatch):
    merge(desk, editor.map, "Hex,Feature\n" + "".join(f"0101,Hut {n}\n" for n in range(FEATURES_IN_A_HEX - 1)))
    job, statements = desk.read(b"Hex,Feature\n0101,Well", onto=editor.map.pk), Changes.statements
    monkeypatch.setattr(Changes, "statements", lambda merge: (editor.add("0101", "Last"), statements(merge))[1])
    assert "0101 would hold over 200 features" in desk.confirm(job)["detail"]
    assert Feature.objects.filter(map=editor.map).count() == FEATURES_IN_A_HEX


def test_redo_brings_back_only_as_many_features_as_the_hex_has_room_for(desk, editor):
    merge(desk, editor.map, "Hex,Feature\n0101,Well\n0101,Mill\n0101,Inn")
    editor.undo()
    Feature.objects.bulk_create(
        Feature(map=editor.map, column=1, row=1, key=n, position=n, name="Hut") for n in range(FEATURES_IN_A_HEX - 2)
    )
    assert (editor.redo()["kept"], Feature.objects.filter(map=editor.map).count()) == (1, FEATURES_IN_A_HEX)


def test_undo_and_redo_take_no_query_for_each_text_and_feature(desk, editor, django_assert_max_num_queries):
    rows = "".join(f"{column:02}.{row:02},Hut {row},Note {column} {row}\n" for column in (1, 2) for row in range(1, 76))
    merge(desk, editor.map, f"Hex,Feature,Notes\n{rows}")
    for step in (editor.undo, editor.redo):
        with django_assert_max_num_queries(100):
            assert step()["changed"] == 150


def test_a_merge_can_be_undone_in_a_copy_of_the_campaign(cast, desk, editor):
    merge(desk, editor.map, STOCK)
    before = draft_of(editor.map)
    merge(desk, editor.map, MORE, repaint=True)
    imported(exported(cast.campaign))
    step = Edit.objects.exclude(map=editor.map).last()
    assert (undo_or_redo(step.map, step.author, undo=True).kept, draft_of(step.map)) == (0, before)
