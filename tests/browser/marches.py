"""The people of a West Marches game: referees at laptops, and phones that keep all that they are sent."""

import re
from base64 import b64decode
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect

from tests.browser.screens import load_dice, press, ready

QUIET = {"weather": [7] * 30, "navigation": [20] * 20, "encounter": [1] * 60, "hazard": [1] * 60}


class Phone:
    def __init__(self, page, name, link):
        self.page, self.name, self.bodies, self.frames = page, name, [], []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        # Each answer is held until it has been read, since a page that moves on takes its bodies with it.
        self._network = page.context.new_cdp_session(page)
        self._network.on("Fetch.requestPaused", self._keep)
        self._network.send("Fetch.enable", {"patterns": [{"urlPattern": "*/campaigns/*", "requestStage": "Response"}]})
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        press(page, "Join")

    def _keep(self, paused):
        request = {"requestId": paused["requestId"]}
        with suppress(Error):  # a redirect, or a request that the page has given up
            answer = self._network.send("Fetch.getResponseBody", request)
            body = answer["body"]
            self.bodies.append(b64decode(body).decode(errors="replace") if answer["base64Encoded"] else body)
        with suppress(Error):
            self._network.send("Fetch.continueRequest", request)

    def is_with(self, party):
        expect(self.page.locator("h1")).to_have_text(party)
        ready(self.page)

    def open(self, tab, panel):
        if not self.page.locator(f"#panel-{panel}").is_visible():
            self.page.get_by_role("tab", name=tab).click()
        return self.page.locator(f"#panel-{panel}")

    def pry(self, parties):
        """Asks for what any party knows, as a curious player could."""
        for party in parties:
            for part in ("", "chart/", "log/", "pins/"):
                answer = self.page.request.get(party.url + part)
                self.bodies.append(answer.text())
                if not answer.ok:
                    assert answer.status == 404
                    break

    def has_heard(self, secrets):
        everything = "\n".join([*self.bodies, *self.frames])
        return {name for name, pattern in secrets.items() if re.search(pattern, everything)}


class Party:
    """A party through the referee's API, for the steps that a page has already shown."""

    def __init__(self, api, name):
        parties = api.get(api.base_url.join("../")).json()["results"]
        (self.id,) = (party["id"] for party in parties if party["name"] == name)
        self.api, self.name, self.url = api, name, str(api.base_url.join(f"../{self.id}/"))

    def view(self):
        return self.api.get(self.url).json()

    def order(self, type, **fields):
        receipt = self.api.post(f"{self.url}orders/?wait=20", json={"type": type, "rolls": QUIET, **fields}).json()
        assert receipt.get("status") == "done", receipt

    def provision(self):
        view = self.view()
        if view["food"] < 12:
            self.order("adjust_supply", kind="iron_rations", count=30)
        if view["water"] < 20:
            self.order("adjust_party", water=30, containers=30)

    def travel(self, to):
        """A journey stops at each thing that it finds, and goes on when told to."""
        for _ in range(8):
            self.provision()
            self.order("travel", to=to)
            if (view := self.view())["hex"] == to:
                if view["phase"] == "day":
                    self.order("end_day")
                return
        raise AssertionError(f"{self.name} got no further than {view['hex']}: {view['warnings']}")


@contextmanager
def quiet_dice(page):
    """For no longer than need be, since a page with a route caches nothing."""
    load_dice(page, **QUIET)
    yield
    page.unroute_all()
