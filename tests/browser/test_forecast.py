"""The forecast, from the route preview of each screen."""

import pytest
from playwright.sync_api import expect

from campaigns.lifecycle.demo_region import START
from tests.browser.screens import point_at, press, read_hex, zoom_out
from tests.browser.test_drafts import forgive, lose_answers

FAR = "1312"
PATIENTLY = {"timeout": 90_000}  # a forecast gives way to all else on a busy computer


def ask_for_few_runs(route):
    route.continue_(post_data=route.request.post_data_json | {"runs": 50})


def test_the_referee_buys_what_a_forecast_advises_and_a_player_proposes_the_journey(table, player, api):
    for kind in ("rations", "iron_rations", "fodder"):
        api.post("orders/?wait=10", json={"type": "adjust_supply", "kind": kind, "count": 0})
    api.post("orders/?wait=10", json={"type": "adjust_party", "name": "The Hungry"})
    expect(table.locator("#party-name")).to_have_text("The Hungry")
    for page in (table, player):
        page.route("**/forecasts/", ask_for_few_runs)
    table.mouse.click(*point_at(table, FAR, START))
    press(table, "Forecast")
    forecast = table.get_by_role("dialog", name=f"Forecast to {FAR}")
    expect(forecast).to_contain_text("To be safe nine times in ten, buy", **PATIENTLY)
    expect(forecast.get_by_role("table")).to_contain_text("Days to arrive")

    zoom_out(player)  # or the hex is under the welcome
    read_hex(player, FAR, START)
    expect(player.locator("#route-title")).to_contain_text(f"To {FAR}")
    press(player, "Forecast")
    expect(player.get_by_role("dialog")).to_contain_text("taken to be hills", **PATIENTLY)
    expect(player.get_by_role("dialog").get_by_role("progressbar")).to_be_hidden(**PATIENTLY)
    press(player, "Close")
    press(player, "Propose travel")
    expect(table.locator("body")).to_contain_text(f"travel to {FAR}")

    table.unroute("**/orders/?*")  # the loaded dice
    mend = lose_answers(table, "**/orders/?*")
    forecast.get_by_role("button", name="Buy for").click()
    expect(forecast).to_contain_text("The server cannot be reached")
    mend()
    forecast.get_by_role("button", name="Buy for").click()
    expect(forecast).to_contain_text("It need buy nothing", **PATIENTLY)
    lines = [event["text"] for entry in api.get("log/").json()["results"] for event in entry["events"]]
    bought = [line for line in lines if " buys " in line]
    assert len(set(bought)) == len(bought) > 0
    forgive(table, "ERR_FAILED")
    forecast.get_by_role("button", name="Close").click()
    expect(table.locator("#route-title")).to_contain_text(f"To {FAR}")
    expect(table.get_by_role("button", name="Travel", exact=True)).to_be_visible()


@pytest.mark.parametrize("screen", ["table", "player"])
def test_a_forecast_is_cancelled_from_its_dialog(screen, request):
    page = request.getfixturevalue(screen)

    def stay_at_the_first_answer(route):  # or on a busy computer the forecast could end before the click
        first = route.fetch(post_data={"to": FAR, "runs": 10_000})
        page.route(
            "**/forecasts/*/",
            lambda later: later.fulfill(json=first.json()) if later.request.method == "GET" else later.continue_(),
        )
        route.fulfill(response=first)

    page.route("**/forecasts/", stay_at_the_first_answer)
    if screen == "table":
        page.mouse.click(*point_at(page, FAR, START))
    else:
        zoom_out(page)
        read_hex(page, FAR, START)
    press(page, "Forecast")
    expect(page.get_by_role("dialog")).to_contain_text("Still sharpening", **PATIENTLY)
    expect(page.locator(".forecast .rough .headline")).to_contain_text("arrive within")

    with page.expect_response(lambda response: response.request.method == "DELETE") as cancelled:
        page.get_by_role("dialog").get_by_role("button", name="Cancel").click()

    assert (cancelled.value.status, page.request.get(cancelled.value.url).status) == (204, 404)
    expect(page.get_by_role("dialog")).to_have_count(0)
