"""Dice in the players' hands, on the table and on a phone."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import fill_in, load_dice, point_at, press, ready, send


def test_a_player_types_one_roll_and_taps_another_and_the_referee_rolls_the_rest(table, player, api):
    load_dice(table, navigation=[])
    people = [member["name"] for member in api.get("").json()["members"] if member["kind"] == "person"]
    navigator = next(m["name"] for m in api.get("").json()["members"] if "navigation" in m["proficiencies"])
    seat = player.locator("#pins").get_attribute("data-seat")
    api.post("orders/?wait=20", json={"type": "adjust_member", "member": navigator, "changes": {"player": seat}})
    expect(table.locator("#panel-log")).to_contain_text(navigator)
    send(fill_in(table, "Dice", tick=["Navigation", "Foraging"]))
    expect(table.locator(".asking")).to_be_visible()

    press(table, "Start the day")
    expect(table.locator("#asks")).to_contain_text("Navigation · phone")
    player.reload()
    card = ready(player).locator("#asks")
    expect(card).to_contain_text(f"{navigator}, roll navigation (d20 +4)")
    card.get_by_role("spinbutton").fill("14")
    press(player, "Use 14")
    expect(card).to_contain_text(f"{navigator} rolled 14 + 4 = 18")
    expect(table.locator("#asks")).to_be_hidden()

    api.post("orders/?wait=20", json={"type": "assign", "forage": people})
    expect(table.locator("#panel-log")).to_contain_text("forage")
    press(table, "Make camp")
    expect(table.locator(".ask")).to_have_count(len(people))
    table.locator(".ask.own input").first.fill("1")
    press(player, "Roll")
    expect(card).to_contain_text(f"Foraging {navigator} rolled")
    expect(table.locator(".ask")).to_have_count(len(people) - 1)
    expect(table.locator(".ask.own input").first).to_have_value("1")
    press(table, "Roll the rest")
    expect(table.locator("#panel-day h2")).to_contain_text("In camp")
    expect(table.locator("#asks")).to_be_hidden()


def test_nothing_hides_an_ask_and_the_route_card_makes_way(table, player, api, tmp_path):
    load_dice(table, navigation=[])
    party = api.get("").json()
    navigator = next(m["name"] for m in party["members"] if "navigation" in m["proficiencies"])
    player.locator("#welcome").get_by_role("button", name=navigator).click()
    expect(table.locator("#panel-log")).to_contain_text(navigator)
    api.post("orders/?wait=20", json={"type": "adjust_party", "ask_for": ["navigation"]})
    expect(table.locator(".asking")).to_be_visible()
    Image.new("RGB", (90, 60)).save(tmp_path / "Gate.png")
    with table.expect_file_chooser() as chooser:
        press(table, "Add a picture")
    chooser.value.set_files(tmp_path / "Gate.png")
    press(table, "Show Gate to the players")
    expect(player.locator(".viewer")).to_be_visible()
    expect(table.locator("#on-show")).to_be_visible()

    table.mouse.click(*point_at(table, "1308", party["hex"]))
    press(table, "One day")
    expect(player.locator("#asks")).to_contain_text(f"{navigator}, roll")
    expect(player.locator(".viewer")).to_be_hidden()
    expect(table.locator("#route")).to_be_hidden()
    player.wait_for_function("""() => document.querySelector(".over-map").getBoundingClientRect().top
        > document.querySelector("#asks").getBoundingClientRect().bottom""")


def test_behind_the_curtain_the_phone_is_asked_when_the_referee_says(table, player, api):
    load_dice(table, navigation=[])
    navigator = next(m["name"] for m in api.get("").json()["members"] if "navigation" in m["proficiencies"])
    player.locator("#welcome").get_by_role("button", name=navigator).click()
    expect(table.locator("#panel-log")).to_contain_text(navigator)
    api.post("orders/?wait=20", json={"type": "adjust_party", "ask_for": ["navigation"], "curtain": True})
    expect(table.locator(".asking")).to_be_visible()
    press(table, "Start the day")
    expect(table.locator("#asks")).to_contain_text("Ask the players")
    expect(player.locator("#asks")).to_be_hidden()
    press(table, "Ask the players")
    expect(player.locator("#asks")).to_contain_text(f"{navigator}, roll navigation")
    expect(table.locator("#asks")).not_to_contain_text("Ask the players")
