"""Makes the manual's pictures. Only scripts/screenshots runs this: its name keeps it out of the test suite."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import (
    fill_in,
    follow,
    load_dice,
    make_camp,
    march,
    point_at,
    press,
    read_hex,
    ready,
    send,
    settle,
    start_day,
)

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MOST_BYTES = 300_000


def save(page, name, *, part=None, margin=0, colours=256):
    """Saves the whole screen, or the part that a selector names."""
    settle(page)
    clip = None
    if part:
        box = page.locator(part).bounding_box()
        clip = {side: box[side] - margin for side in ("x", "y")}
        clip |= {side: box[side] + 2 * margin for side in ("width", "height")}
    picture = Image.open(BytesIO(page.screenshot(animations="disabled", clip=clip, scale="css"))).convert("RGB")
    picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2).save(IMAGES / name, optimize=True)
    assert (IMAGES / name).stat().st_size < MOST_BYTES


def scout(table):
    before = table.locator("#panel-log li").count()
    press(table, "Scout")
    expect(table.locator("#panel-log li")).not_to_have_count(before)


def test_the_readme_shows_a_party_three_days_out(table, player):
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


def test_the_guide_follows_a_first_evening(installation, laptop, phone):
    """Does as docs/first-evening.md says, on a server that has never been used."""
    server = installation.serve()
    laptop.set_viewport_size({"width": 1280, "height": 760})
    laptop.goto(server.web.wait_for(r"http://\S+/join/\S+"))
    laptop.get_by_label("Your name").fill("Rhea")
    laptop.get_by_label("Username").fill("rhea")
    for box in laptop.get_by_label("Password").all():
        box.fill("a long walk north")
    press(laptop, "Make the account")

    follow(laptop.get_by_role("link", name="New campaign"))
    laptop.get_by_label("Name", exact=True).fill("The Thursday game")
    laptop.get_by_label("Seed").fill("thursday")
    laptop.get_by_label("Characters").fill("Ada, level 2, 10 hp\nBram, 8 hp\nWick, 5 hp")
    save(laptop, "new-campaign.png", part=".outset", colours=64)
    load_dice(laptop)
    press(laptop, "Start the campaign")
    table = ready(laptop)

    press(table, "Invite")
    link = table.locator(".join-link:visible").inner_text()
    save(table, "invite.png", part=".join-screen", margin=20, colours=64)
    table.keyboard.press("Escape")
    phone.set_viewport_size({"width": 390, "height": 640})
    phone.goto(link)
    phone.get_by_label("Your name").fill("Sam")
    press(phone, "Join")
    save(ready(phone), "joining.png", colours=128)
    press(phone, "Ada")
    expect(table.locator("#panel-log")).to_contain_text("Ada now has a player")

    march(table, "1008")
    expect(phone.locator("#status-mp")).to_have_text(table.locator("#status-mp").inner_text())
    read_hex(phone, "0908", "1008")
    press(phone, phone.locator("#move").inner_text())
    expect(table.locator(".proposal")).to_be_visible()
    table.mouse.click(*point_at(table, "1105", "1008"))
    expect(table.get_by_role("button", name="Travel", exact=True)).to_be_visible()
    expect(table.locator("#hex-key")).to_contain_text("Langton Landing")
    save(table, "first-day.png")
    table.keyboard.press("Escape")
    make_camp(table)

    march(table, "0908")
    send(fill_in(table, "Encounter", choose={"Surprised": "Nobody"}, Creature="Wolves", Number=5))
    expect(table.get_by_role("button", name="Announce")).to_be_visible()
    table.mouse.move(0, 0)
    save(table, "encounter.png", part="#panel-day", colours=64)
    press(table, "Announce")
    press(table, "Close")
    make_camp(table)

    press(table, "End the session")
    table.get_by_label("XP in all").fill("75")
    expect(table.locator("#shares")).to_contain_text("25 each")
    trail = table.get_by_role("img", name="The trail")
    expect(trail).not_to_have_js_property("naturalWidth", 0)
    save(table, "recap.png", part="dialog[open]", colours=128)
    press(table, "Post the recap")
    expect(phone.get_by_role("heading", name="Session 1")).to_be_visible()
