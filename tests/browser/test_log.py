"""The log gains its lines from messages, and the other panels come over the socket."""

import json

from playwright.sync_api import expect

from tests.browser.screens import QUIET_DICE, march, press, ready, settle, start_day


def order(api, type, **fields):
    answer = api.post("orders/?wait=30", json={"type": type, "rolls": QUIET_DICE, **fields}).json()
    assert answer["status"] == "done", answer


def watch(page):
    """The page's requests, and the panels that it asks its socket for, from its next load on."""
    asked = []
    page.on("request", lambda request: note_request(*request.url.split("/")[-3:-1]))
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: text != "here" and note(text)))

    def note_request(folder, name):
        if folder != "orders":  # a receipt, which is asked for whenever the feed is slow
            asked.append(name)

    def note(text):
        asked.append(sorted(json.loads(text)["panels"]))

    page.reload()
    ready(page)
    return asked


def test_a_step_costs_the_table_one_ask_and_an_open_journal_none(table, player, api):
    asked = [watch(table), watch(player)]
    player.get_by_role("tab", name="Journal").click()
    start_day(table)
    for log in (table.locator("#log"), player.locator("#panel-log")):
        expect(log).to_contain_text("Day 1")
    settle(table)
    for each in asked:
        each.clear()

    march(table, "1509")

    expect(table.locator("#hex-key h2")).to_contain_text("1509")
    for log in (table.locator("#log"), player.locator("#panel-log")):
        expect(log).to_contain_text("into 1509")
    assert asked == [["orders", ["chart", "day", "key"]], []]
    press(table, "Undo")
    for log in (table.locator("#log"), player.locator("#panel-log")):
        expect(log).not_to_contain_text("into 1509")


def test_panels_are_fetched_when_the_socket_does_not_answer(table):
    table.evaluate("() => void (WebSocket.prototype.send = () => {})")
    start_day(table)
    expect(table.locator("#log")).to_contain_text("Day 1")


def test_lines_that_messages_added_are_those_that_a_fresh_page_draws(table, api):
    log, books = table.locator("#log"), table.locator("#log .bookkeeping")
    start_day(table)
    order(api, "standing_orders", camp_when_blocked=True)
    expect(log).to_contain_text("tanding orders")
    expect(books.last).to_be_visible()  # it is all that the latest order did
    march(table, "1509")
    expect(books.last).to_be_hidden()
    press(table, "Lower the curtain")
    expect(table.locator("#raise-curtain")).to_be_visible()
    order(api, "end_day")
    order(api, "encounter", name="<b>Wolves</b>")
    expect(log.locator(".danger.secret")).to_contain_text("<b>Wolves</b>")
    expect(log.locator(".held").first).to_be_visible()
    added = log.inner_html()

    table.reload()

    expect(log.locator(".danger.secret")).to_be_visible()
    assert log.inner_html() == added


def test_earlier_days_are_drawn_too(table, api):
    order(api, "stay", days=9, rolls=QUIET_DICE | {"weather": [7] * 9})
    press(table, "Earlier days")
    expect(table.locator("#log ol[data-day='1'] .event").first).to_be_attached()
