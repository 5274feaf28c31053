"""A picture, from its upload to a player's phone."""

import pytest
from playwright.sync_api import expect

from campaigns.lifecycle.demo_region import START
from rules.core.hexes import Layout
from tests.browser.pixels import alike, colour_at, screenshot, share, theme_colour
from tests.browser.screens import point_at, press, ready
from tests.campaigns.mapmaking.pictures.drawing import grid_of, hex_map, saved
from tests.fixtures.waiting import wait_until

SIZE, GRID = (1400, 1100), grid_of(30, x=-10, y=-20)
BLUE, GREEN, PINK = (0, 0, 255), (0, 160, 0), (208, 0, 111)


def looks_blue(page):
    """Whether the party's hex does, to the left of the town in it."""
    (x, y), (west, _) = point_at(page, START, START), point_at(page, "1410", START)
    red, green, blue = colour_at(page, (x + west) / 2, y)
    return blue > 2 * max(red, green)


def on_easel(page, label):
    """The page shows the whole picture, in the middle of its frame."""
    frame, (x, y) = page.locator("#easel").bounding_box(), GRID.centre(Layout.EVEN_Q.parse(label))
    scale = max(2 ** (-n / 4) for n in range(20) if SIZE[1] * 2 ** (-n / 4) <= frame["height"])
    return (
        frame["x"] + frame["width"] / 2 + (x - SIZE[0] / 2) * scale,
        frame["y"] + frame["height"] / 2 + (y - SIZE[1] / 2) * scale,
    )


def pin(page, name, label):
    page.mouse.click(*on_easel(page, label))
    expect(page.get_by_label(f"Number of hex {name}")).to_be_focused()
    page.keyboard.type(label)


@pytest.fixture
def address(server, demo, api):
    return f"{server.url}/campaigns/{demo['campaign']}/maps/{api.get('').json()['map']}/"


@pytest.fixture
def page(table, address):
    """The Picture page, with a green map on it that has two blue hexes."""
    picture = hex_map(SIZE, GRID, lambda *at: BLUE if at in {(15, 10), (2, 2)} else GREEN)
    page = table.context.new_page()
    page.goto(address + "picture/")
    page.locator("#file").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": saved(picture)})
    expect(page.locator("#size")).to_have_text("1,400 \N{MULTIPLICATION SIGN} 1,100 pixels")
    return page


def test_the_picture_shows_under_its_grid_and_on_the_pages_own_ground(page):
    easel = page.locator("#easel")

    def shows_the_picture():
        hexes = {START: BLUE, "1410": GREEN}
        return all(alike(colour_at(page, *on_easel(page, label)), colour, 40) for label, colour in hexes.items())

    wait_until(shows_the_picture, "the picture")
    assert share(screenshot(easel), PINK, 60) == 0
    pin(page, "A", "0202")
    pin(page, "B", "2919")
    wait_until(lambda: share(screenshot(easel), PINK, 60) > 0.01, "the grid")
    assert shows_the_picture()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        wait_until(lambda: share(screenshot(easel), theme_colour(page, "map-fog")) > 0.05, f"a {scheme} margin")


def test_a_picture_is_aligned_shared_and_painted_over(server, address, table, page, player, api):
    rest = address.replace("/campaigns/", "/api/v1/campaigns/")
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

    page.get_by_label("This picture is safe for players").click()
    expect(page.get_by_label("Hex numbers on the picture")).to_be_focused()
    expect(page.get_by_label("This picture is safe for players")).not_to_be_checked()
    with page.expect_response("**/picture/") as saving:
        page.get_by_label("Hex numbers on the picture").select_option("top")
    assert saving.value.json()["picture"]["printed_numbers"] == "top"
    page.get_by_label("This picture is safe for players").check()
    wait_until(lambda: looks_blue(player), "a piece on the phone")
    page.get_by_label("This picture is safe for players").uncheck()
    wait_until(lambda: not looks_blue(player), "drawn terrain on the phone")

    page.goto(server.url + page.get_by_role("link", name="Open the editor").get_attribute("href"))
    ready(page).get_by_title("Terrain (T)").click()
    page.get_by_label("Fill hexes that look like").check()
    page.get_by_label("Blank only").uncheck()
    page.locator("#map").press("Enter")
    expect(page.locator("#notices")).to_have_text(f"Painted 2 hexes like {START}.")
    assert api.get(rest + "hexes/0202/").json()["terrain"] == "forest"


def grid_fields(page):
    return page.locator("#pins input, #layout").evaluate_all("fields => fields.map(({value}) => value)")


def nudge_and_reload(page):
    page.locator("#easel").press("ArrowRight")
    nudged = grid_fields(page)
    page.reload()
    expect(page.locator("#aligning .draft")).to_contain_text("Your unsaved draft is back.")
    expect(page.get_by_text("Not saved")).to_be_visible()
    assert grid_fields(page) == nudged


def test_an_unsaved_grid_is_kept_as_a_draft_until_it_is_saved_or_discarded(page):
    pin(page, "A", "0202")
    pin(page, "B", "2919")
    nudge_and_reload(page)
    press(page, "Save the grid")
    expect(page.locator("#notices")).to_contain_text("hexes added")
    expect(page.locator(".draft")).to_have_count(0)
    saved_fields = grid_fields(page)

    nudge_and_reload(page)
    press(page, "Discard the draft")
    expect(page.get_by_text("Not saved")).to_be_hidden()
    page.reload()
    expect(page.locator("#save")).to_be_enabled()
    assert (grid_fields(page), page.locator(".draft").count()) == (saved_fields, 0)


def test_a_grids_draft_is_not_offered_for_another_picture(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#size")).not_to_be_empty()
    picture = saved(hex_map((700, 500), GRID, lambda *at: GREEN))
    other.locator("#file").set_input_files({"name": "small.png", "mimeType": "image/png", "buffer": picture})
    expect(other.locator("#size")).to_contain_text("700")
    pin(page, "A", "0202")

    page.reload()
    expect(page.locator("#size")).to_contain_text("700")
    expect(page.get_by_label("Number of hex A")).to_have_value("")
