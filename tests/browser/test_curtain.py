"""The curtain, with the referee's laptop and a player's phone open together."""

from playwright.sync_api import expect

from campaigns.lifecycle.demo_region import START
from tests.browser.screens import QUIET_DICE, fill_in, march, press, ready, send, start_day


def test_the_phone_waits_for_each_line(table, player, api):
    bar = table.locator("#panel-curtain")
    press(table, "Lower the curtain")
    expect(bar).to_contain_text("Players have it all")
    start_day(table)
    march(table, "1610", "1711")
    expect(bar).to_contain_text(f"Players are {api.get('').json()['held']} lines behind")
    expect(player.locator("#status-day")).to_have_text("Setting out")
    expect(table.locator("#log .held")).to_have_count(api.get("").json()["held"])

    table.keyboard.press("P")
    expect(table.locator("#status-day")).to_have_text("Setting out")
    table.keyboard.press("P")
    send(fill_in(table, "Reword", What_the_players="Grey light creeps over the fen."))
    expect(bar.locator("#next-line")).to_have_text("Grey light creeps over the fen.")
    table.keyboard.press(".")
    expect(player.locator("#status-day")).to_have_text("Day 1")
    assert api.get("?as=player").json()["hex"] == START
    expect(bar.locator("#next-line")).not_to_contain_text("Grey light")
    table.keyboard.press("G")
    expect(bar).to_contain_text("Players have it all")
    assert api.get("?as=player").json()["hex"] == "1711"

    api.post("orders/?wait=20", json={"type": "encounter", "name": "Orcs", "number": 37})
    send(fill_in(table, "as…", What_the_party="a dust cloud"))
    expect(table.locator(".encounter")).to_contain_text("The players know of “a dust cloud”")
    press(table, "Raise the curtain")
    expect(player.locator("#halted")).to_have_text("Encounter: a dust cloud")


def test_a_referees_phone_has_room_for_the_log_beside_the_curtain(server, demo, phone, api):
    api.post("orders/?wait=20", json={"type": "adjust_party", "curtain": True})
    api.post("orders/?wait=20", json={"type": "start_day", "rolls": QUIET_DICE})
    phone.goto(server.url + demo["referee_path"])
    release = ready(phone).get_by_role("button", name="Next line")
    for control in (release, phone.get_by_role("button", name="Make camp")):
        expect(control).to_be_in_viewport(ratio=1)

    phone.get_by_role("tab", name="Log").click()

    for part in (release, phone.locator("#log")):
        expect(part).to_be_in_viewport(ratio=0.99)
    log, bar = (phone.locator(part).bounding_box() for part in ("#log", "#panel-curtain"))
    assert log["height"] > 120
    assert log["y"] + log["height"] <= bar["y"]
