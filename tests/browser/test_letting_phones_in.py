import httpx
import pytest
from playwright.sync_api import expect

from campaigns.access.lan import adapters, likeliest_first
from tests.browser.screens import press, ready, start_day


def test_the_invite_screen_opens_the_server_to_the_network_without_dropping_the_table(installation, laptop, phone):
    server = installation.serve()
    # Only a server that listens everywhere answers here.
    elsewhere = {"url": server.url.replace("127.0.0.1", "127.0.0.2") + "/healthz", "headers": {"Host": "localhost"}}
    with pytest.raises(httpx.ConnectError):
        httpx.get(**elsewhere)
    demo = server.demo()
    laptop.goto(server.url + demo["referee_path"])
    press(ready(laptop), "Invite")

    with laptop.expect_response(lambda response: response.request.post_data == "address="):
        press(laptop, "Let phones in")

    assert httpx.get(**elsewhere).is_success
    for adapter in likeliest_first(adapters())[:1]:
        expect(laptop.locator(".join-link:visible")).to_contain_text(f"http://{adapter.address}:")
        laptop.get_by_text("A phone cannot connect?").click()
        expect(laptop.get_by_text("No other device is reaching this computer.")).to_be_visible()
    laptop.keyboard.press("Escape")
    phone.goto(server.url + demo["player_path"])
    ready(phone)
    start_day(laptop)
    expect(phone.locator("#status-mp")).to_have_text(laptop.locator("#status-mp").inner_text())
    phone.close()
    assert server.web.stop() == 0
    assert "Traceback" not in server.web.output
    laptop.close()
    laptop.errors.clear()  # its socket has tried to come back
