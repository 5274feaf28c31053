"""Makes the README's pictures. Only scripts/screenshots runs this: its name keeps it out of the test suite."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import make_camp, march, press, read_hex, settle, start_day

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MOST_BYTES = 400_000


def save(page, name):
    settle(page)
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    IMAGES.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(IMAGES / name, optimize=True)
    assert (IMAGES / name).stat().st_size < MOST_BYTES


def scout(table):
    before = table.locator("#panel-log li").count()
    press(table, "Scout")
    expect(table.locator("#panel-log li")).not_to_have_count(before)


def test_the_pictures_show_a_party_three_days_out(table, player):
    start_day(table)
    scout(table)
    make_camp(table)
    start_day(table)
    march(table, "1509", "1508", "1507", "1606")
    scout(table)
    make_camp(table)
    start_day(table)
    march(table, "1507")
    expect(player.locator("#status-mp")).to_have_text(table.locator("#status-mp").inner_text())
    settle(player)
    press(player, "Zoom out")
    expect(player.locator("#map")).to_have_css("--scale", "1")
    player.mouse.move(200, 700)
    player.mouse.down()
    player.mouse.move(150, 505, steps=5)
    player.wait_for_timeout(200)  # a hand that stops before letting go leaves the map still
    player.mouse.up()
    read_hex(player, "1606", "1507")
    save(player, "phone.png")

    press(player, player.locator("#move").inner_text())
    expect(table.locator(".proposal")).to_be_visible()
    table.mouse.move(0, 0)
    save(table, "table.png")
