"""A picture, from its upload to a player's phone."""

import pytest
from playwright.sync_api import expect

from campaigns.outset.region import START
from rules.core.hexes import Layout
from tests.browser.screens import point_at, press, ready
from tests.campaigns.pictures.drawing import grid_of, hex_map, saved
from tests.fixtures.waiting import wait_until

SIZE, GRID = (1400, 1100), grid_of(30, x=-10, y=-20)
BLUE, GREEN = [0, 0, 255], [0, 160, 0]


def colour_at(page, x, y):
    return page.evaluate(
        """([x, y]) => [...document.querySelectorAll("#map .leaflet-tile canvas")].flatMap((canvas) => {
          const {left, top, width} = canvas.getBoundingClientRect();
          const at = [x - left, y - top].map((each) => each * canvas.width / width);
          const inside = at.every((each) => each >= 0 && each < canvas.width);
          if (!inside) return [];
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          copy.drawImage(canvas, 0, 0);
          return [[...copy.getImageData(...at, 1, 1).data].slice(0, 3)];
        }).at(-1)""",
        [x, y],
    )


def looks_blue(page):
    """Whether the party's hex does, to the left of the town in it."""
    (x, y), (west, _) = point_at(page, START, START), point_at(page, "1410", START)
    red, green, blue = colour_at(page, (x + west) / 2, y)
    return blue > 2 * max(red, green)


def pin(page, name, label):
    """The page shows the whole picture, in the middle of its frame."""
    frame, (x, y) = page.locator("#easel").bounding_box(), GRID.centre(Layout.EVEN_Q.parse(label))
    scale = max(2 ** (-n / 4) for n in range(20) if SIZE[1] * 2 ** (-n / 4) <= frame["height"])
    page.mouse.click(
        frame["x"] + frame["width"] / 2 + (x - SIZE[0] / 2) * scale,
        frame["y"] + frame["height"] / 2 + (y - SIZE[1] / 2) * scale,
    )
    expect(page.get_by_label(f"Number of hex {name}")).to_be_focused()
    page.keyboard.type(label)


def test_a_picture_is_aligned_shared_and_painted_over(server, demo, table, player, api):
    picture = hex_map(SIZE, GRID, lambda *at: tuple(BLUE if at in {(15, 10), (2, 2)} else GREEN))
    address = f"{server.url}/campaigns/{demo['campaign']}/maps/{api.get('').json()['map']}/"
    rest = address.replace("/campaigns/", "/api/v1/campaigns/")
    page = table.context.new_page()
    page.goto(address + "picture/")
    page.locator("#file").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": saved(picture)})
    expect(page.locator("#size")).to_have_text("1,400 \N{MULTIPLICATION SIGN} 1,100 pixels")

    pin(page, "A", "0202")
    pin(page, "B", "2919")
    before = float(page.get_by_label("Pixel x of hex A").input_value())
    page.locator("#easel").press("ArrowRight")
    assert float(page.get_by_label("Pixel x of hex A").input_value()) == pytest.approx(before + 1)
    press(page, "Save the grid")
    expect(page.locator("#notices")).to_contain_text("hexes added")
    assert api.get(rest + "picture/").json()["picture"]["alignment"] == pytest.approx(GRID.model_dump(), abs=5)

    table.bring_to_front()
    wait_until(lambda: looks_blue(ready(table)), "the picture at the table")
    press(table, "Show the picture")
    wait_until(lambda: not looks_blue(table), "drawn terrain at the table")
    assert not looks_blue(player)

    page.get_by_label("This picture is safe for players").check()
    wait_until(lambda: looks_blue(player), "a piece on the phone")
    page.get_by_label("This picture is safe for players").uncheck()
    wait_until(lambda: not looks_blue(player), "drawn terrain on the phone")

    page.goto(server.url + page.get_by_role("link", name="Open the editor").get_attribute("href"))
    page.get_by_title("Terrain (T)").click()
    page.get_by_label("Fill hexes that look like").check()
    page.get_by_label("Blank only").uncheck()
    page.locator("#map").press("Enter")
    expect(page.locator("#notices")).to_have_text(f"Painted 2 hexes like {START}.")
    assert api.get(rest + "hexes/0202/").json()["terrain"] == "forest"
