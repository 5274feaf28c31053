"""A referee's program at a demo campaign, on a real server."""

from pathlib import Path

import httpx
from websockets.sync.client import connect

HINDERED = {"PYTHONPATH": str(Path(__file__).with_name("hindrances"))}


class Table:
    def __init__(self, url, demo, tls=None):
        self.demo, self.tls = demo, tls
        self.campaign = f"{url}/api/v1/campaigns/{demo['campaign']}/"
        self.party = f"parties/{demo['party']}/"
        self.headers = {"Authorization": f"Bearer {demo['referee_token']}"}

    def call(self, method, path, **request):
        return httpx.request(
            method, self.campaign + path, headers=self.headers, verify=self.tls or True, timeout=60, **request
        )

    def order(self, type, wait=30, **fields):
        return self.call("POST", f"{self.party}orders/?wait={wait}", json={"type": type, **fields}).json()

    def receipt(self, order, wait=0):
        return self.call("GET", f"{self.party}orders/{order['id']}/?wait={wait}").json()

    def feed(self):
        url = self.campaign.replace("http", "ws", 1).replace("/api/", "/ws/")
        return connect(f"{url}feed/", additional_headers=self.headers, ssl=self.tls, proxy=None, max_size=None)


def submit(browser, path, **fields):
    """Opens a page with an httpx client, and sends its form."""
    page = browser.get(path)
    origin = f"{page.url.scheme}://{page.url.netloc.decode()}"
    return browser.post(path, data=fields, headers={"X-CSRFToken": browser.cookies["csrftoken"], "Origin": origin})
