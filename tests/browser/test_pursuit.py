"""An `odnd` day that ends in a chase, at the table and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import load_dice, march, press, start_day


@pytest.fixture
def demo(server):
    return server.demo("--ruleset", "odnd")


def test_a_party_fails_to_evade_flees_across_the_map_and_owes_its_rest(table, player, api):
    load_dice(table, lost=[6], evasion=[1], direction=[4], catch=[1])
    start_day(table)
    expect(table.locator("#panel-day .actions button")).to_have_text(["Rest", "Make camp"])
    march(table, "1509")
    wolves = {"name": "Wolves", "number": 4, "appearing": "2d4", "speed": 12, "surprised": "none"}
    api.post("orders/?wait=20", json={"type": "encounter", **wolves})

    card = table.locator(".encounter")
    expect(card).to_contain_text("Evading needs 16+, a chance of 25%")
    expect(card).to_contain_text("they are faster, 12 to 3: +5")
    press(table, "Announce")
    expect(card).not_to_contain_text("Not announced")
    press(table, "Evade")
    press(table, "Flee")
    expect(table.locator(".where")).to_have_text("1512")
    for screen in (table, player):
        expect(screen.locator("path.flight")).to_be_attached()
    expect(player.locator("#status-day")).to_have_text("Day 2")

    load_dice(table, evasion=[20])
    press(table, "Evade")
    expect(table.locator("#panel-day")).to_contain_text("The party owes 2 days of rest")
    expect(player.locator("path.flight")).to_have_count(0)
