"""Just past each limit, a server that is short of memory and time refuses by name, changes nothing, and lives.

The system stops the server if it passes either cap, so nothing here is timed.
"""

import gzip
import json
import re
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import pytest
from PIL import Image
from websockets import ConnectionClosedError
from websockets.sync.client import connect

from hexcrawl_site.asgi_middleware import CAMPAIGN_FILE_ROUTES, UPLOAD_ROUTES
from tests.campaigns.test_permissions import HTTP_ROUTES
from tests.fixtures.processes import installed
from tests.fixtures.waiting import wait_until

resource = pytest.importorskip("resource")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can cap another process."),
]

MEGABYTE = 1024 * 1024
CAPS = {resource.RLIMIT_DATA: 768 * MEGABYTE, resource.RLIMIT_CPU: 90}
REQUESTS_A_MINUTE = 250  # lower than usual, so that a slow machine can pass it


class Referee:
    """With a token of their own, and so their own count of requests."""

    def __init__(self, server, demo):
        self.server, self.demo, self.party = server, demo, f"parties/{demo['party']}/"
        base = f"{server.url}/api/v1/campaigns/{demo['campaign']}/"
        self.api = httpx.Client(base_url=base, timeout=120, trust_env=False)
        self.api.headers["Authorization"] = f"Bearer {demo['referee_token']}"
        secret = self.post("tokens/", name="Limits", role="referee").json()["secret"]
        self.api.headers["Authorization"] = f"Bearer {secret}"
        self.view = self.api.get(self.party).json()
        self.map = f"maps/{self.view['map']}/"

    def post(self, path, /, **body):
        return self.api.post(path, json=body)

    def order(self, type, **fields):
        return self.post(f"{self.party}orders/?wait=30", type=type, **fields)

    def upload(self, file, path="imports/", **options):
        answer = self.api.post(path, files={"file": ("map", file)}, **options)
        job = answer.status_code == 202 and f"imports/{answer.json()['id']}/"

        def read():
            time.sleep(0.4)
            return (state := self.api.get(job)).json()["status"] != "reading" and state

        return wait_until(read, "the file to be read", 300) if job else answer

    def table(self, depth):
        return self.post("tables/", kind="encounter", name=f"t{depth}", text=f"-> t{depth - 1}" if depth > 1 else "Elk")

    def found_party(self):
        return self.post("parties/", map=self.view["map"], hex=self.view["hex"], characters=["Ada"])

    def say(self, text):
        url = f"{self.server.url.replace('http', 'ws')}/ws/v1/campaigns/{self.demo['campaign']}/feed/"
        headers = {"Authorization": self.api.headers["Authorization"]}
        with connect(f"{url}?after={10**9}", additional_headers=headers, proxy=None) as feed:  # nothing to replay
            feed.send(text)
            with pytest.raises(ConnectionClosedError, match="1009") as closed:
                [feed.recv(timeout=60) for _ in range(9)]  # heartbeats may come first
        return httpx.Response(413, text=str(closed.value))

    def pester(self):
        answers = (self.api.get("me/") for _ in range(3 * REQUESTS_A_MINUTE))
        return next(answer for answer in answers if answer.is_error)

    def everything(self):
        paths = [
            "parties/?limit=200",
            "maps/",
            "tables/",
            f"{self.map}picture/",
            f"{self.map}hexes/{self.view['hex']}/",
        ]
        return [self.api.get(path).raise_for_status().text for path in paths], self.view | {"seq": 0, "last_order": 0}


def blank_picture(width, height, format="PNG"):
    Image.new("1", (width, height)).save(file := BytesIO(), format)
    return file.getvalue()


def swelling_xml():
    return b"<map>" + b" " * 200 * MEGABYTE


def swelling_workbook():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/worksheets/sheet1.xml", swelling_xml())
    return file.getvalue()


def hexes(count):
    return "".join(f"{1 + n // 500}.{1 + n % 500} grass\n" for n in range(count)).encode()


def members(count):
    return [{"name": f"M{number}"} for number in range(count)]


def ten_tables(referee):
    for depth in range(1, 11):
        referee.table(depth).raise_for_status()


def every_party(referee):
    for _ in range(199):
        referee.found_party().raise_for_status()


LARGE = b" " * (MEGABYTE + 1)
# What is tried, the words of its refusal, and how to come up to the limit first.
LIMITS = {
    "hexes, blank": (lambda r: r.post("imports/", blank={"columns": 501, "rows": 500}), "250,000 hexes"),
    "hexes, in a file": (lambda r: r.upload(hexes(250_001)), "250,000 hexes"),
    "hexes, by growth": (lambda r: r.post(f"{r.map}edits/", type="grow", side="east", count=50_000), "250,000"),
    "an upload": (lambda r: r.upload(LARGE * 51), "An upload may be 50 MB"),
    "an upload, by a byte": (lambda r: r.upload(b" " * (50 * MEGABYTE + 1)), "50 MB"),
    "unpacked, gzip": (lambda r: r.upload(gzip.compress(swelling_xml(), 1)), "200 MB"),
    "unpacked, zip": (lambda r: r.upload(swelling_workbook()), "200 MB"),
    "a picture": (lambda r: r.upload(blank_picture(10_001, 10_000), f"{r.map}picture/file/"), "100 megapixels"),
    "a picture to show": (lambda r: r.upload(blank_picture(5_001, 5_000), "handouts/"), "25 megapixels"),
    "a JPEG to show": (lambda r: r.upload(blank_picture(8_100, 8_100, "JPEG"), "handouts/"), "65 megapixels"),
    "a body": (lambda r: r.api.post("tables/", content=LARGE), "A request may be 1 MB"),
    "a body, in chunks": (lambda r: r.api.post("tables/", content=iter([LARGE])), "A request may be 1 MB"),
    "a file, where none is taken": (lambda r: r.upload(LARGE, "tables/"), "A request may be 1 MB"),
    "a file, from a stranger": (lambda r: r.upload(LARGE, headers={"Authorization": ""}), "1 MB at most. To upload"),
    "a file, from a player": (
        lambda r: r.upload(LARGE, headers={"Authorization": f"Bearer {r.demo['player_token']}"}),
        "1 MB at most. To upload",
    ),
    "the fields beside a file": (lambda r: r.upload(b"0101 lake", data={"name": LARGE}), "1 MB"),
    "a socket message": (lambda r: r.say("x" * 4097), "4,096 bytes"),
    "members, at once": (lambda r: r.order("add_members", members=members(2_001)), "2,000"),
    "members, in all": (lambda r: r.order("add_members", members=members(2_001 - len(r.view["members"]))), "2,000"),
    "text, in an order": (lambda r: r.order("encounter", name="Elk", text="x" * 50_001), "50,000 characters"),
    "text, in the key": (
        lambda r: r.api.patch(f"{r.map}hexes/{r.view['hex']}/", json={"notes": "x" * 50_001}),
        "50,000 characters",
    ),
    "text, in a table": (lambda r: r.post("tables/", kind="hazard", name="t", text="x" * 50_001), "50,000 characters"),
    "dice": (lambda r: r.order("encounter", name="Elk", appearing="1025d6"), "1,024"),
    "nesting of tables": (lambda r: r.table(11), "limit of 10", ten_tables),
    "days of travel": (lambda r: r.order("travel", to="0101", days=61), "60"),
    "runs in a forecast": (lambda r: r.post(f"{r.party}forecasts/", to="0101", runs=10_001), "10,000"),
    "requests a minute": (Referee.pester, f"{REQUESTS_A_MINUTE} requests a minute"),
    "parties": (Referee.found_party, "200 parties", every_party),
}


@pytest.fixture(scope="module")
def capped(pytestconfig, tmp_path_factory):
    with installed(pytestconfig.option.hexcrawl, tmp_path_factory.mktemp("capped")) as installation:
        server = installation.serve(HEXCRAWL_REQUESTS_A_MINUTE=str(REQUESTS_A_MINUTE))
        processes = list(filter(None, (server.web, server.worker)))
        for pid in (pid for process in processes for pid in with_children(process.popen.pid)):
            for cap, most in CAPS.items():
                resource.prlimit(pid, cap, (most, most))
        yield server, server.demo()
        for process in processes:
            assert "MemoryError" not in process.output


def with_children(pid):
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from with_children(int(child))


@pytest.fixture
def referee(capped):
    """Makes a new one each time that it is called."""
    made = []
    yield lambda: made.append(Referee(*capped)) or made[-1]
    for each in made:
        each.api.close()


@pytest.mark.parametrize("limit", LIMITS)
def test_just_past_a_limit_is_refused_by_name(referee, limit):
    attempt, words, *approach = LIMITS[limit]
    for step in approach:
        step(referee())
    asker = referee()
    before = asker.everything()

    answer = attempt(asker)

    assert answer.is_client_error or answer.json()["status"] in ("refused", "failed"), answer.text
    assert words.replace(",", "") in answer.text.replace(",", ""), answer.text
    assert referee().everything() == before
    assert asker.api.get(f"{asker.server.url}/healthz").status_code == 200


def test_the_largest_png_is_drawn_within_the_caps(referee):
    asker = referee()
    width, height = Image.open(BytesIO(asker.api.get(f"{asker.map}export/?format=png&width=8000").content)).size
    assert 15_000_000 < width * height < 16_010_000


@pytest.mark.parametrize(("link", "status"), [("referee_path", 400), ("player_path", 413)])
def test_only_a_referees_browser_may_upload_over_a_megabyte(capped, link, status):
    """The 400 is the form itself, read and sent back with its faults."""
    server, demo = capped
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as browser:
        browser.get(demo[link])
        browser.post(demo[link], headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        form = {"data": {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}, "files": {"file": LARGE}}
        assert browser.post(f"/campaigns/{demo['campaign']}/maps/", **form).status_code == status


def test_a_campaign_file_may_be_larger_than_a_map(capped):
    server, demo = capped[0], capped[0].demo()
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as browser:
        browser.get(demo["referee_path"])
        browser.post(demo["referee_path"], headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        account = {"username": "mover", "password": "a long way round", "password_again": "a long way round"}
        browser.post("/account/", data=account, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        form = {"data": {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}, "files": {"file": LARGE * 60}}
        assert "This is not a Hexcrawl campaign file." in browser.post("/campaigns/import/", **form).text


def test_every_route_that_takes_a_file_has_the_room_for_one():
    root, names = Path(__file__).parents[2], {re.sub(r"<(\w+:)?", "{", r.pattern): r.name for r in HTTP_ROUTES}
    paths = json.loads((root / "docs/openapi.json").read_text())["paths"]
    in_api = {names[path.replace("}", ">")] for path in paths if "multipart/form-data" in str(paths[path])}
    pages = [page for page in (root / "templates").rglob("*.html") if "multipart/form-data" in page.read_text()]
    roomy = UPLOAD_ROUTES | CAMPAIGN_FILE_ROUTES
    assert in_api - roomy == {"api-house-rules-file", "api-ruleset-file"}
    assert len(pages) - 1 == len(roomy - in_api)  # the house rules again
