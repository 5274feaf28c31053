"""The embedded server on a disk that fills: a small tmpfs where one may be mounted, or else a limit on files' size."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from tests.faults.clients import GUARD, START, Company, Follower
from tests.faults.ordeal import Site, is_sound
from tests.faults.tables import submit
from tests.fixtures.waiting import wait_until


class SmallDisk:
    status, code = 507, "disk_full"

    def __init__(self, data):
        self.ballast = data / "ballast"

    def fill(self, server):
        with suppress(OSError), self.ballast.open("wb", buffering=0) as ballast:
            while ballast.write(bytes(65536)):
                pass

    def make_room(self, server):
        self.ballast.unlink()


class SizeLimit:
    status, code = 503, "unavailable"  # SQLite cannot tell this from a failing disk

    def __init__(self, data):
        self.journal = data / "hexcrawl.sqlite3-wal"

    def fill(self, server):
        self.usual = resource.prlimit(server, resource.RLIMIT_FSIZE)
        resource.prlimit(server, resource.RLIMIT_FSIZE, (self.journal.stat().st_size, self.usual[1]))

    def make_room(self, server):
        resource.prlimit(server, resource.RLIMIT_FSIZE, self.usual)


@pytest.fixture
def disk(tmp_path):
    (data := tmp_path / "data").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", data]
    if shutil.which("mount") and subprocess.run(mount, capture_output=True).returncode == 0:
        yield SmallDisk(data)
        subprocess.run(["umount", "--lazy", data], check=True)
    else:
        yield SizeLimit(data)


@pytest.fixture
def site(pytestconfig, tmp_path, disk):
    with ExitStack() as stack:
        yield Site(pytestconfig.option.hexcrawl, tmp_path, stack, TMPDIR=str(tmp_path / "data"))


def hold_an_order(site, table):
    """Leaves one accepted and in a worker's hands, and no spare room in SQLite's journal."""
    with closing(sqlite3.connect(site.folder / "data/hexcrawl.sqlite3", timeout=GUARD)) as database:
        wait_until(lambda: database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0, "a checkpoint")
    (site.folder / "snare-claimed").touch()
    order = next(table.orders)
    table.accepted.append((table.ask(f"{table.party}orders/", order)["id"], order))
    return wait_until(lambda: next(site.folder.glob("caught-*"), None), "a worker to take the order", GUARD)


def test_a_full_disk_refuses_changes_whole_and_play_goes_on_when_there_is_room(site, disk):
    server, demo = site.start_web(), site.add_campaign()
    site.await_ready()
    [url], table = site.urls, Company(site.urls, demo)
    referee = table.screens[0]
    hex = f"{table.campaign}maps/{table.before['map']}/hexes/{START}/"
    browser = site.stack.enter_context(httpx.Client(base_url=url, headers={"Accept": "text/html"}, timeout=GUARD))
    table.play(3)
    before, unedited = referee.read(), table.ask(hex)
    with closing(sqlite3.connect(site.folder / "data/hexcrawl.sqlite3", timeout=GUARD)) as database, database:
        database.execute("UPDATE access_token SET last_used = NULL")  # so that reading would note its use

    held = hold_an_order(site, table)
    disk.fill(server.popen.pid)
    held.unlink()
    order = table.http.post(f"{url}{table.party}orders/", json={"type": "add_cargo", "name": "Refused"})
    edit = table.http.patch(url + hex, json={"notes": "Refused"})
    for answer in (order, edit):
        assert (answer.status_code, answer.json()["code"]) == (disk.status, disk.code)
        assert "Retry-After" in answer.headers
    page = submit(browser, demo["player_path"])
    assert (page.status_code, "<h1>The server" in page.text, "disk" in page.text) == (disk.status, True, True)
    upload = table.http.post(f"{url}{table.campaign}imports/", files={"file": ("large.txt", bytes(3_000_000))})
    assert (upload.status_code, upload.json()["code"]) == (507, "disk_full")

    # Long enough for more sweeps than an order has attempts.
    assert table.ask(f"{table.party}orders/{table.accepted[-1][0]}/?wait=12")["status"] == "pending"
    assert (referee.read(), table.ask(hex)) == (before, unedited)
    assert Follower(site.urls, demo, "player").state["party"]["hex"] == START

    disk.make_room(server.popen.pid)
    table.play(5)
    for screen in table.screens:
        for message in screen.list(f"{screen.feed}?after={screen.seq}"):
            screen.take(message)
    table.check()
    assert table.http.patch(url + hex, json={"notes": "Kept"}).json()["notes"] == "Kept"
    assert submit(browser, demo["player_path"]).is_redirect, "the link was used up by the attempt that failed"
    assert is_sound(site.folder / "data")
    assert "Traceback" not in server.output
