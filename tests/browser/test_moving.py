"""The referee's click shows at once, while its order is held back here, and then gives way to the server's answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import point_at, settle, start_day

START, NORTH, SOUTH = "1510", "1509", "1511"


@pytest.fixture
def held(table):
    start_day(table)
    requests = []
    table.route("**/orders/?*", lambda route: requests.append(route))
    return requests


def token_at(table):
    settle(table)
    box = table.locator(".token.party").bounding_box()
    return pytest.approx((box["x"], box["y"]), abs=1.5)


def click_north(table):
    """Returns where the token stood, and where it is going."""
    start, end = (point_at(table, label, START) for label in (START, NORTH))
    with table.expect_request("**/orders/?*"):
        table.mouse.click(*end)
    assert table.locator("path.stepping").count() == 1
    assert token_at(table) == (start[0], (start[1] + end[1]) / 2)
    expect(table.locator(".where")).to_have_text(START)
    return start, end


def test_the_token_sets_off_before_the_answer_and_arrives_with_it(table, held):
    _, end = click_north(table)

    held.pop().fallback()

    expect(table.locator(".where")).to_have_text(NORTH)
    expect(table.locator("path.stepping")).to_have_count(0)
    assert token_at(table) == end


def test_a_second_click_meanwhile_changes_nothing(table, held):
    south = point_at(table, SOUTH, START)
    start, end = click_north(table)

    table.mouse.click(*south)

    assert token_at(table) == (start[0], (start[1] + end[1]) / 2)
    held.pop().fallback()
    expect(table.locator(".where")).to_have_text(NORTH)
    assert held == []


def test_the_token_goes_back_when_the_order_is_refused(table, held):
    start, _ = click_north(table)

    held.pop().fulfill(json={"status": "refused", "detail": "The way is barred."})

    expect(table.locator("#notices")).to_have_text("The way is barred.")
    expect(table.locator("path.stepping")).to_have_count(0)
    assert token_at(table) == start


def test_the_token_goes_back_when_the_connection_is_lost(table, held):
    start, _ = click_north(table)

    table.route("**/orders/?*", lambda route: route.abort())
    held.pop().abort()

    expect(table.locator("#notices")).to_contain_text("The server cannot be reached.")
    expect(table.locator("path.stepping")).to_have_count(0)
    assert token_at(table) == start
    table.errors[:] = [error for error in table.errors if "ERR_FAILED" not in error]
