"""A map of many blocks, seen from afar."""

import pytest
from playwright.sync_api import expect

from rules.core.hexes import format_label
from tests.browser.pixels import screenshot, share, theme_colour
from tests.browser.screens import SCALE, point_at, ready, settle, zoom_out
from tests.fixtures.waiting import wait_until


@pytest.fixture
def demo(server, tmp_path):
    rows = [f"{format_label(column, row)},forest," for column in range(1, 131) for row in range(1, 71)]
    rows += ["5020,forest,Home village", "7020,forest,Old mill"]
    (key := tmp_path / "forest.csv").write_text("\n".join(["Hex,Terrain,Feature", *rows]))
    return server.demo("--map", key)


@pytest.fixture(autouse=True)
def explored(api):
    for order in ({"type": "place", "hex": "5020"}, {"type": "reveal", "hex": "7020", "radius": 1, "known": "visited"}):
        assert api.post("orders/?wait=20", json=order).json()["status"] == "done"


def until_mostly(page, wash):
    colour = theme_colour(page, wash)
    wait_until(lambda: share(screenshot(page.locator("#map")), colour) > 0.3, f"the map to turn to {wash}")


def test_a_far_view_is_drawn_from_overviews_and_follows_a_large_edit(table, api):
    while float(table.evaluate(SCALE)) > 1 / 16:
        zoom_out(table)
    until_mostly(table, "wash-forest")
    asked = []
    table.on("request", lambda request: asked.append(request.url))
    party = api.get("").json()
    edit = {"type": "fill", "hex": party["hex"], "terrain": "desert"}
    api.post(f"../../maps/{party['map']}/edits/", json=edit).raise_for_status()
    until_mostly(table, "wash-desert")
    assert [url for url in asked if "block=" in url] == []


def test_a_hex_that_is_tapped_from_afar_is_told_in_full(server, demo, laptop):
    laptop.goto(server.url + demo["player_path"])
    ready(laptop).route(lambda url: "block=" in url, lambda route: route.fulfill(body="not yet"))
    with laptop.expect_response(lambda response: "chart/overview/" in response.url) as overview:
        while float(laptop.evaluate(SCALE)) > 1 / 8:
            zoom_out(laptop)
    overview.value.finished()
    settle(laptop)
    laptop.unroute_all()
    laptop.mouse.click(*point_at(laptop, "7020", "5020"))
    expect(laptop.locator("#panel-hex")).to_contain_text("Old mill")
