import pytest

from campaigns.mapmaking.formats import read_map
from campaigns.mapmaking.imports import sources
from campaigns.mapmaking.models import Block, DraftPart, Import, Upload
from campaigns.mapmaking.services import imports
from campaigns.maps.models import Map
from tests.campaigns.mapmaking.imports.desk import ISLAND
from tests.campaigns.maps.overviews import by_label, only

STREAM = ISLAND + b"0102-0103 river\n"


def test_the_preview_draws_what_confirming_stores(desk):
    job = desk.choose(desk.read(STREAM), layout="odd-r", large_rivers=True)
    drawn = desk.client.get(desk.url("api-import-hexes", job["id"]), {"block": "0,0"}).json()["hexes"]
    assert (job["status"], job["preview"]["hexes"], desk.campaign.maps.count()) == ("ready", 6, 1)
    assert by_label(desk.client.get(desk.url("api-import-overview", job["id"])).json()) == only(drawn, "terrain")

    done = desk.confirm(job, name="Gull Isle")
    map = Map.objects.get(pk=done["map"])
    assert (done["status"], map.name, map.layout) == ("done", "Gull Isle", "odd-r")
    for label, hex in drawn.items():
        stored = desk.hex(map.pk, label)
        assert (hex["terrain"], hex.get("paths", [])) == (stored["terrain"], stored["paths"])
    assert drawn["0102"]["paths"] == [{"kind": "river", "direction": "se"}]
    assert not Upload.objects.exists()
    assert not Block.objects.exists()
    assert not DraftPart.objects.exists()


def test_a_preview_that_the_first_release_stored_is_still_drawn(desk):
    job, hexes = desk.read(ISLAND), {"0101": {"terrain": "lake"}, "0102": {"terrain": "plains"}}
    Block.objects.all().delete()
    Block.objects.create(job_id=job["id"], name="0,0", hexes=hexes)
    assert desk.client.get(desk.url("api-import-hexes", job["id"]), {"block": "0,0"}).json()["hexes"] == hexes
    assert by_label(desk.client.get(desk.url("api-import-overview", job["id"])).json()) == hexes


def test_a_file_is_read_once_unless_its_draft_was_not_kept(desk, monkeypatch):
    kept, lost = desk.read(ISLAND), desk.read(ISLAND)
    DraftPart.objects.filter(job=lost["id"]).delete()
    readings = []
    monkeypatch.setattr(sources, "read_map", lambda *args: (readings.append(args), read_map(*args))[1])
    for job, count in ((kept, 0), (lost, 1)):
        assert desk.hex(desk.confirm(job)["map"], "0203")["features"][0]["name"] == "Gull Tower"
        assert len(readings) == count


def test_a_merge_reads_its_file_again_only_if_the_map_has_changed(cast, desk, monkeypatch):
    first, second = (desk.read(f"Hex,Notes\n0101,{word}".encode(), onto=cast.map.pk) for word in ("Elk.", "Owls."))
    readings = []
    monkeypatch.setattr(sources, "read_map", lambda *args: (readings.append(args), read_map(*args))[1])
    for job, count in ((first, 0), (second, 1)):
        assert (desk.confirm(job)["status"], len(readings)) == ("done", count)
    assert desk.hex(cast.map.pk, "0101")["notes"].endswith("Elk.\n\nOwls.")


def test_unknown_terrain_comes_first_and_choices_add_up(desk):
    job = desk.read(b"Hex,Terrain\n0101,Forest\n0102,Forest\n0103,Gloom\n0104,Murk\n")
    words = job["preview"]["terrain_words"]
    assert [(row["terrain"], row["unknown"]) for row in words] == [(None, True), (None, True), ("forest", False)]
    desk.choose(job, terrains={words[0]["words"]: "swamp"})
    map = desk.confirm(desk.choose(job, terrains={words[1]["words"]: "hills"}))["map"]
    assert [desk.hex(map, label)["terrain"] for label in ("0103", "0104")] == ["swamp", "hills"]


def test_a_column_can_be_read_another_way(cast, desk):
    job = desk.choose(desk.read(b"Hex,Notes\n0101,Mist.\n0102,Rain.\n"), columns={1: "description"})
    assert "Mist." in cast.referee.client.get(desk.url("import-choices", job["id"])).text
    assert [column["role"] for column in job["columns"]] == ["hex", "description"]
    assert desk.hex(desk.confirm(job)["map"], "0101")["description"] == "Mist."


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7", b"Dear diary"])
def test_a_bad_file_gets_its_sentence_and_is_not_kept(desk, data):
    job = desk.read(data)
    assert (job["status"], job["detail"][-1], Map.with_hidden.count(), Upload.objects.count()) == ("failed", ".", 1, 0)
    assert desk.post("api-import-confirm", job["id"]).json() == {"code": "out_of_turn", "detail": job["detail"]}


def test_a_region_is_seen_before_it_is_kept(desk):
    first = desk.finish(desk.post("api-imports", generate={"seed": "a", "columns": 8, "rows": 8}))
    second = desk.choose(first, generate={"seed": "b", "columns": 9, "rows": 8})
    assert (first["preview"]["hexes"], second["preview"]["hexes"]) == (64, 72)
    assert Map.objects.get(pk=desk.confirm(second)["map"]).last_column == 9


def test_a_blank_map_needs_no_confirming(desk):
    blank = {"columns": 3, "rows": 2, "terrain": "hills", "first_column": -1, "first_row": 0}
    map = Map.objects.get(pk=desk.finish(desk.post("api-imports", blank=blank, layout="even-r"))["map"])
    assert (map.layout, *map.bounds.values()) == ("even-r", -1, 1, 0, 1)
    assert desk.hex(map.pk, "-0100")["terrain"] == "hills"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "just one of"),
        ({"blank": {}, "generate": {"seed": "a"}}, "just one of"),
        ({"blank": {"columns": 501, "rows": 500}}, "250,000 hexes"),
        ({"blank": {"terrain": "lava"}}, "no terrain 'lava'"),
        ({"generate": {"seed": "a", "climate": "lunar"}}, "The climates are"),
    ],
)
def test_a_bad_request_is_named_and_starts_nothing(desk, body, named):
    response = desk.post("api-imports", **body)
    assert (response.status_code, named in response.json()["detail"], Import.objects.count()) == (400, True, 0)


def test_confirming_waits_for_the_preview_and_settles_the_choices(desk):
    begun = desk.upload(ISLAND)
    assert desk.post("api-import-confirm", begun.json()["id"]).status_code == 409
    job = desk.confirm(desk.finish(begun))
    assert desk.post("api-import-choices", job["id"], layout="odd-q").status_code == 409
    assert (desk.confirm(job), desk.campaign.maps.count()) == (job, 2)


def test_unfinished_imports_are_limited(desk, monkeypatch):
    monkeypatch.setattr(imports, "OPEN_IMPORTS", 1)
    job = desk.upload(ISLAND).json()
    assert "unfinished imports" in desk.upload(ISLAND).json()["detail"]
    desk.client.delete(desk.url("api-import", job["id"]))
    assert desk.upload(ISLAND).status_code == 202
