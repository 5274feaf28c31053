import pytest
from PIL import Image

from campaigns.mapmaking.pictures import map_fit
from campaigns.maps.models import MapHex, Path
from campaigns.maps.services.handouts import add_handout
from rules.core.hexes import Layout
from tests.campaigns.mapmaking.pictures.drawing import grid_of, hex_map, patchwork, saved
from tests.campaigns.play.clients import PartyClient
from tests.cast import START


def numbers_of(map):
    return set(MapHex.objects.filter(map=map).values_list("column", "row"))


def fit(desk):
    return desk.client.post(desk.url("api-picture-fit")).json()


@pytest.mark.parametrize("fault", [{"across": 7}, {"down": 90}, {"x": 1e12}, {"y": "nan"}, {"layout": "square"}])
def test_a_senseless_grid_is_refused(desk, fault):
    desk.upload(saved(patchwork(60, 60)))

    assert desk.change(alignment=grid_of(10).model_dump() | fault).status_code == 400
    assert desk.state()["picture"]["alignment"] is None


def test_fitting_adds_the_pictures_hexes_and_removes_only_blank_ones(desk):
    MapHex.objects.filter(map=desk.map, column=5).update(terrain="")
    MapHex.objects.filter(map=desk.map, column=5, row=1).update(notes="A trap.")
    Path.objects.create(map=desk.map, column=4, row=5, side=1, kind="road")
    add_handout(desk.map.campaign, saved(patchwork(9, 9)), "A view", MapHex.objects.get(map=desk.map, column=5, row=3))
    desk.hang(patchwork(85, 90), grid_of(20, x=45, y=40))

    fitted = fit(desk)

    on_the_picture = {(column, row) for column in (-1, 0, 1) for row in (-1, 0, 1)} - {(-1, -1), (1, -1)}
    before = {(column, row) for column in range(1, 6) for row in range(1, 6)}
    assert numbers_of(desk.map) == on_the_picture | before - {(5, 2), (5, 4)}
    assert fitted["bounds"] == {"first_column": -1, "last_column": 5, "first_row": -1, "last_row": 5}
    assert (fitted["added"], fitted["removed"]) == (6, 2)
    assert fit(desk)["added"] == 0


def test_too_many_hexes_are_refused_and_none_is_added(desk, monkeypatch):
    monkeypatch.setattr(map_fit, "HEXES_ON_A_MAP", 40)
    desk.hang(patchwork(200, 200), grid_of(10))

    assert fit(desk)["code"] == "too_many_hexes"
    assert len(numbers_of(desk.map)) == 25


def test_the_layout_changes_under_a_party_only_until_it_has_played(cast, desk):
    referee = PartyClient(cast.referee, cast.party)
    desk.hang(patchwork(60, 60), grid_of(10, Layout.ODD_R))
    assert (referee.view()["hex"], referee.view()["trail"]) == (START, [START])

    referee.play("start_day")
    referee.play("move", direction="e")
    assert referee.view()["hex"] == "0403"

    assert desk.change(grid_of(10)).json()["code"] == "layout_in_use"
    assert desk.state()["picture"]["alignment"]["layout"] == "odd-r"


def test_the_layout_stays_under_a_road(desk):
    Path.objects.create(map=desk.map, column=2, row=2, side=1, kind="road")
    desk.upload(saved(patchwork(60, 60)))

    assert "roads" in desk.change(grid_of(10, Layout.ODD_Q)).json()["detail"]


@pytest.mark.parametrize("layout", [Layout.ODD_Q, Layout.EVEN_R])
def test_hexes_are_alike_by_colour_within_a_tolerance(desk, layout):
    colours = {(1, 1): (40, 120, 40), (4, 2): (44, 117, 40), (5, 5): (40, 150, 40)}
    grid = grid_of(61, layout)
    desk.hang(hex_map((700, 700), grid, lambda *at: colours.get(at, "tan")), grid)

    def alike(**query):
        return desk.client.get(desk.url("api-picture-alike"), {"hex": "0101", **query}).json()["hexes"]

    assert alike() == ["0101", "0402"]
    assert alike(tolerance=40) == ["0101", "0402", "0505"]
    MapHex.objects.filter(column=5).update(terrain="")
    assert alike(tolerance=40, unpainted="true") == ["0101", "0505"]


def test_a_hex_off_the_picture_looks_like_nothing(desk):
    desk.hang(Image.new("RGB", (40, 40)), grid_of(10))

    assert desk.client.get(desk.url("api-picture-alike"), {"hex": "0505"}).json()["code"] == "off_the_picture"
