"""A day in the two engines that the other tests do not use. WebKitGTK has Safari's engine, but is no iPhone."""

from contextlib import ExitStack

import pytest
from selenium.webdriver import ActionChains, Keys

from campaigns.lifecycle.demo_region import START
from tests.browser.screens import QUIET_DICE, beside_token
from tests.fixtures.processes import first_started, installed
from tests.platforms.browsers import Window, firefox, webkit

WATCH_FOR_ERRORS = """window.errors = [];
addEventListener("error", ({message, target}) => errors.push(message ?? `Not loaded: ${target.outerHTML}`), true);
addEventListener("unhandledrejection", ({reason}) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", ({violatedDirective}) => errors.push(violatedDirective));
console.error = (...words) => errors.push(words.join(" "));
"""
LOAD_DICE = """const [rolls] = arguments, send = window.fetch;
window.fetch = (url, how) => send(url, String(url).includes("/orders/?") && how.body
  ? {...how, body: JSON.stringify({...JSON.parse(how.body), rolls})} : how);"""
TOKEN_AND_SCALE = """return [document.querySelector(".token.party").getBoundingClientRect().toJSON(),
  document.querySelector("#map").style.getPropertyValue("--scale")]"""


@pytest.fixture(scope="module")
def server(pytestconfig, tmp_path_factory):
    """WebKit's driver cannot read the console, so this server's copy of Leaflet, which runs early, keeps the errors."""
    program, folder = pytestconfig.option.hexcrawl, tmp_path_factory.mktemp("server")
    static = first_started(program, folder) / "static"
    (static / "faulty.js").write_text('throw new Error("on purpose");')
    script = static / "leaflet/leaflet.js"
    script.write_bytes(WATCH_FOR_ERRORS.encode() + script.read_bytes())
    script.with_suffix(".js.gz").unlink()
    with installed(program, folder) as installation:
        yield installation.serve()


@pytest.fixture(params=[firefox, webkit])
def windows(request, server, tmp_path, monkeypatch):
    """The referee's and a player's."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    demo = server.demo()
    with ExitStack() as stack:
        start = stack.enter_context(request.param(tmp_path))

        def window(role, *place):
            opened = Window(stack.enter_context(start()))
            opened.open(server.url + demo[f"{role}_path"], *place)
            return opened

        yield window("referee", 0, 1366, 850), window("player", 1400, 390, 900)


def test_the_referee_plays_a_day_and_a_phone_follows_it(windows):
    table, phone = windows
    table.driver.execute_script(LOAD_DICE, QUIET_DICE)
    assert phone.driver.execute_script("return innerWidth") <= 500  # neither's window gets as narrow as a phone

    table.press("Start the day")
    table.shows("#panel-day", "Make camp")
    table.settle()
    table.tap(*beside_token(*table.driver.execute_script(TOKEN_AND_SCALE), "1610", START))
    table.shows(".where", "1610")
    table.press("Make camp")
    table.shows("#panel-day", "Start the day")

    phone.shows("#status-day", "Day 1")
    phone.press("Journal")
    phone.shows("#panel-log", "1610")

    table.press("Prepare")
    table.shows("#prepare", "Edit the map")
    ActionChains(table.driver).send_keys(Keys.ESCAPE).perform()
    table.until(lambda: not table.find("#prepare").is_displayed(), "the menu to close")
    phone.press("Today")
    for window in windows:
        window.press("More")
        window.shows("#more", "Standing orders")
        assert (
            window.driver.execute_script("return getComputedStyle(document.documentElement, '::before').content")
            == "none"
        )
        assert window.driver.execute_script("return window.errors") == []
        assert window.find("#notices").text == ""

    phone.driver.execute_script('document.head.appendChild(document.createElement("script")).src = "/static/faulty.js"')
    phone.until(lambda: "on purpose" in str(phone.driver.execute_script("return window.errors")), "an error to be kept")
