"""Pins and the journal, between a phone and a laptop."""

from playwright.sync_api import expect

from campaigns.lifecycle.demo_region import START
from tests.browser.screens import QUIET_DICE, follow, point_at, press, read_hex

HOSTILE = "<img src=x onerror=alert(1)> Gold"


def write(page, text):
    page.get_by_label("Words").fill(text)
    press(page, "Save")
    expect(page.locator("dialog.writing")).to_have_count(0)


def test_a_rumour_pinned_on_the_fog_is_read_edited_and_removed_at_the_table(table, player):
    read_hex(player, "1507", START)
    press(player, "Pin a note or rumour")
    player.get_by_label("A rumour").check()
    player.get_by_label("Words").fill("x" * 501)
    press(player, "Save")
    expect(player.get_by_role("alert")).to_contain_text("at most 500 characters")
    assert "400" in str(player.errors.pop())
    write(player, HOSTILE)

    expect(table.locator(".pin.rumour")).to_have_count(1)
    table.mouse.click(*point_at(table, "1507", START))
    expect(table.locator("#pinned")).to_contain_text(f"{HOSTILE}Hearsay, pinned by Demo player")
    table.get_by_role("button", name="Edit the rumour").click()
    write(table, "Silver")
    expect(player.locator("#pinned")).to_contain_text("SilverHearsay, pinned by Demo player, edited by")
    player.get_by_role("button", name="Edit the rumour").click()
    press(player, "Remove")
    expect(table.locator(".pin")).to_have_count(0)


def test_the_journal_shows_a_days_march_and_keeps_up_while_a_note_is_typed(api, player):
    def order(type, **fields):
        answer = api.post("orders/?wait=20", json={"type": type, "rolls": QUIET_DICE, **fields}).json()
        assert answer["status"] == "done", answer

    order("start_day")
    order("move", direction="n")
    player.set_viewport_size({"width": 360, "height": 740})
    player.get_by_role("tab", name="Journal").click()
    follow(player.get_by_role("link", name="Open the full journal"))
    expect(player.locator("body")).to_have_attribute("data-feed", "online")
    press(player, "Day 1")
    expect(player.locator("#shown")).to_have_text(f"Day 1 · 1 hex, {START} to 1509")
    expect(player.locator("path.march")).to_have_count(1)

    with player.expect_request("**/journal/days/*") as asked:
        order("move", direction="n")
    assert "only=1" in asked.value.url
    expect(player.locator("#shown")).to_have_text(f"Day 1 · 2 hexes, {START} to 1508")

    press(player, "Add a note to day 1")
    player.get_by_label("Words").fill(HOSTILE * 3 + "m" * 80)
    order("end_day")
    expect(player.locator("#day-1")).to_contain_text("makes camp")
    food = api.get("").json()["food"]
    expect(player.locator("#figures td").first).to_have_text(str(food))
    press(player, "Save")
    expect(player.locator("#day-1 .words")).to_contain_text(HOSTILE)
    expect(player.locator("#choose-1")).to_have_attribute("aria-pressed", "true")
    assert player.evaluate("document.documentElement.scrollWidth") == 360

    for _ in range(4):
        order("undo")
    expect(player.locator("#day-1")).to_contain_text("has been undone")
    expect(player.locator("path.march")).to_have_count(0)
    with player.expect_download() as download:
        player.get_by_role("link", name="Export as Markdown").click()
    assert r"\<img src" in download.value.path().read_text()


def test_the_referee_reads_a_pin_beyond_the_maps_edge(api, table):
    api.post("pins/", json={"hex": "15-01", "kind": "rumour", "text": "Here be dragons"})
    table.locator("#map").focus()
    for _ in range(11):
        table.keyboard.press("ArrowUp")
    expect(table.locator("#hex-key")).to_have_text("The map has no hex 15-01.")
    expect(table.locator("#pinned")).to_contain_text("Here be dragons")
