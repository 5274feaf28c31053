"""Backups and campaign files, with the real command beside a real server."""

import gzip
import hashlib
import json
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from hexcrawl_site.embedded.write_queue import shared_turnstile
from tests.fixtures.processes import installed
from tests.fixtures.waiting import wait_until
from tests.releases import RELEASES

SAMPLE = RELEASES[-1] / "campaign.hexcrawl"
FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '0999_boats', '2099-01-01')"


@pytest.fixture
def laptop(pytestconfig, tmp_path):
    """An installation on SQLite, whatever the other tests run on."""
    (folder := tmp_path / "laptop").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATABASE_URL", "REDIS_URL"):
            patch.delenv(name, raising=False)
        installing = installed(pytestconfig.option.hexcrawl, folder)
        installation = installing.__enter__()
    installation.data = folder / "data"
    installation.database = installation.data / "hexcrawl.sqlite3"
    yield installation
    installing.__exit__(None, None, None)


def sql(file, statement):
    with closing(sqlite3.connect(file, timeout=20)) as database, database:
        return database.execute(statement).fetchall()


def succeeds(installation, *arguments):
    done = installation.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(installation, *arguments):
    done = installation.run(*arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    return done.stderr


class Referee:
    def __init__(self, server, demo):
        self.campaign = f"{server.url}/api/v1/campaigns/{demo['campaign']}/"
        self.party = f"{self.campaign}parties/{demo['party']}/"
        self.headers = {"Authorization": f"Bearer {demo['referee_token']}"}

    def ask(self, method, url, **more):
        return httpx.request(method, url, headers=self.headers, timeout=60, trust_env=False, **more).json()

    def start_day(self):
        assert self.ask("POST", self.party + "orders/?wait=20", json={"type": "start_day"})["status"] == "done"
        return self.view()

    def view(self):
        return self.ask("GET", self.party)

    def listen(self, after):
        url = self.campaign.replace("http", "ws", 1).replace("/api/", "/ws/") + f"feed/?after={after}"
        return connect(url, additional_headers=self.headers, proxy=None)


def next_news(socket):
    while (message := json.loads(socket.recv(30)))["type"] == "heartbeat":
        pass
    return message["type"], message["seq"]


def state_in(view):
    return view | {"seq": 0, "last_order": None}


def test_a_running_server_goes_back_to_a_backup_tells_its_clients_and_plays_on(laptop):
    demo = laptop.ask("demo", "--json")
    server = laptop.serve(HEXCRAWL_HEARTBEAT_SECONDS="1")
    referee = Referee(server, demo)
    wait_until(lambda: list(laptop.data.glob("backups/daily-*.sqlite3")), "the daily backup")
    saved = referee.view()
    succeeds(laptop, "backup", "saved.sqlite3")
    played = referee.start_day()

    with referee.listen(played["seq"]) as socket:
        with shared_turnstile(laptop.database, 60):  # as an order does that arrives meanwhile, and waits
            said = succeeds(laptop, "restore", "saved.sqlite3")
        assert next_news(socket) == ("restored", played["seq"] + 1)
        assert state_in(referee.view()) == state_in(saved)
        assert state_in(referee.start_day()) == state_in(played)
        assert next_news(socket) == ("order", played["seq"] + 2)
    with referee.listen(played["seq"]) as one_that_slept:
        assert next_news(one_that_slept) == ("restored", played["seq"] + 1)

    (replaced,) = laptop.data.glob("backups/before-restore-*")
    assert str(replaced) in said
    assert "secret key" not in said
    assert sql(replaced, "SELECT day FROM parties_party ORDER BY day DESC")[0] == (played["day"],)

    sql(laptop.database, "UPDATE maps_feature SET notes = hex(randomblob(25000))")
    sql(laptop.database, "UPDATE maps_maphex SET notes = hex(randomblob(25000)) WHERE id < 60")
    download = httpx.get(referee.campaign + "export/", headers=referee.headers, timeout=60, trust_env=False)
    assert len(download.content) == int(download.headers["Content-Length"]) > 2**20  # large enough to be streamed
    assert ZipFile(BytesIO(download.content)).testzip() is None
    assert "Traceback" not in server.web.output
    assert "Warning" not in server.web.output


def test_a_restore_revives_no_token_and_restoring_again_loses_none(laptop):
    demo = laptop.ask("demo", "--json")
    server = laptop.serve()
    referee = Referee(server, demo)

    def works(secret):
        headers = {"Authorization": f"Bearer {secret}"}
        return httpx.get(referee.campaign + "me/", headers=headers, timeout=60, trust_env=False).is_success

    succeeds(laptop, "backup", "saved.sqlite3")
    (old,) = (each for each in referee.ask("GET", referee.campaign + "tokens/")["results"] if each["role"] == "player")
    httpx.delete(f"{referee.campaign}tokens/{old['id']}/", headers=referee.headers, timeout=60, trust_env=False)
    new = referee.ask("POST", referee.campaign + "tokens/", json={"name": "New", "role": "observer"})
    secrets = demo["referee_token"], demo["player_token"], new["secret"]

    assert "stays revoked" in succeeds(laptop, "restore", "saved.sqlite3")
    assert [works(each) for each in secrets] == [True, False, False]
    succeeds(laptop, "restore", *laptop.data.glob("backups/before-restore-*"))
    assert [works(each) for each in secrets] == [True, False, True]

    server.web.stop()
    laptop._resident.stdin.close()
    laptop._resident.wait(30)
    laptop.database.write_bytes(b"ruined" * 1000)
    succeeds(laptop, "restore", "saved.sqlite3")
    assert sql(laptop.database, "SELECT name FROM access_token") == [("Demo referee bot",)]
    succeeds(laptop, "restore", "saved.sqlite3", "--with-access")
    assert len(sql(laptop.database, "SELECT name FROM access_token")) == 2


def test_a_backup_brings_back_a_ruined_database_and_a_bad_one_changes_nothing(laptop):
    demo = laptop.ask("demo", "--json")
    backup = Path(succeeds(laptop, "backup").strip())
    whole = backup.read_bytes()
    (laptop.folder / "half").write_bytes(whole[: len(whole) // 2])
    (laptop.folder / "newer").write_bytes(whole)
    sql(laptop.folder / "newer", FROM_THE_FUTURE)
    laptop._resident.stdin.close()
    laptop._resident.wait(30)
    before = laptop.database.read_bytes()

    assert "not a whole Hexcrawl backup" in refusal(laptop, "restore", "half")
    assert "newer Hexcrawl" in refusal(laptop, "restore", "newer")
    assert laptop.database.read_bytes() == before

    laptop.database.write_bytes(b"ruined" * 1000)
    (laptop.data / "secret-key").unlink()
    assert "another secret key" in succeeds(laptop, "restore", backup)
    assert sql(laptop.database, "SELECT id FROM access_campaign") == [(demo["campaign"].replace("-", ""),)]
    assert [file.read_bytes()[:6] for file in laptop.data.glob("backups/damaged-*/*.sqlite3")] == [b"ruined"]
    assert backup.read_bytes() == whole


def test_an_upgrade_is_backed_up_first_and_that_backup_restores(laptop):
    succeeds(laptop, "import", SAMPLE)
    sql(laptop.database, "DROP TABLE django_session")
    sql(laptop.database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"

    assert "The Marches" in succeeds(laptop, "export")
    (backup,) = laptop.data.glob("backups/*.sqlite3")
    assert backup.name.startswith("before-upgrade-")
    assert (sql(backup, has_sessions), sql(laptop.database, has_sessions)) == ([(0,)], [(1,)])
    succeeds(laptop, "restore", backup)
    assert sql(laptop.database, has_sessions) == [(1,)]


def test_a_restore_over_an_older_releases_database_revives_no_token(laptop, tmp_path):
    (data := Path(laptop.environment["HEXCRAWL_DATA"])).mkdir(exist_ok=True)
    live, backup = data / "hexcrawl.sqlite3", tmp_path / "backup.sqlite3"
    for file in (live, backup):
        file.write_bytes(gzip.decompress((RELEASES[0] / "hexcrawl.sqlite3.gz").read_bytes()))
    sql(live, "DELETE FROM access_token")
    restored = laptop.run("restore", backup)
    assert (restored.returncode, restored.stderr) == (0, "")
    assert sql(backup, "SELECT id FROM access_token")
    assert not sql(live, "SELECT id FROM access_token")


def test_a_campaign_goes_to_another_server_and_back_and_newer_data_is_refused_there(laptop, installation):
    """With --postgres, the other server is on PostgreSQL."""
    here = laptop.ask("import", SAMPLE, "--json")["campaign"]
    succeeds(laptop, "export", here, out := laptop.folder / "out")
    succeeds(installation, "import", out)
    succeeds(installation, "export", "the marches", back := laptop.folder / "back")
    home = laptop.ask("import", back, "--json")["campaign"]
    entries = "SELECT day, food, water, steps FROM play_entry e JOIN play_order o ON o.number = e.order_id WHERE"
    first, second = (sql(laptop.database, f"{entries} campaign_id = '{id.replace('-', '')}'") for id in (here, home))
    assert first
    assert sorted(first) == sorted(second)

    commands = [("serve", "--port", 0), ("import", out)]
    if installation.embedded:
        database = Path(installation.environment["HEXCRAWL_DATA"]) / "hexcrawl.sqlite3"
        sql(database, FROM_THE_FUTURE)
        digest = hashlib.sha256(database.read_bytes()).digest()
        commands += [("backup",), ("restore", laptop.database)]
    else:
        with psycopg.connect(installation.environment["DATABASE_URL"]) as connection:
            connection.execute(FROM_THE_FUTURE)
        assert "pg_dump" in refusal(installation, "backup")
        assert "pg_restore" in refusal(installation, "restore", out)
        commands.append(("worker",))
    for command in commands:
        assert "newer Hexcrawl (it has the migration play.0999_boats)" in refusal(installation, *command)
    if installation.embedded:
        assert hashlib.sha256(database.read_bytes()).digest() == digest


def test_an_import_that_is_killed_shows_nothing_and_is_cleared_away(laptop):
    laptop.ask("import", SAMPLE, "--json")
    hexes = "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)"
    columns = '(map_id, "column", "row", terrain, zone, description, notes)'
    values = "SELECT id, i, 1, '', 'wilderness', '', '' FROM n, maps_map"
    sql(laptop.database, f"{hexes} INSERT INTO maps_maphex {columns} {values}")
    succeeds(laptop, "export", "The Marches", "large")

    importing = laptop.start("import", "large")
    wait_until(lambda: sql(laptop.database, "SELECT count(*) FROM maps_maphex")[0][0] > 30_500, "the first batches")
    importing.popen.kill()
    importing.popen.wait()
    assert sql(laptop.database, "SELECT count(*), count(deleted) FROM access_campaign") == [(2, 1)]
    assert sql(laptop.database, "SELECT count(DISTINCT campaign_id) FROM access_seat WHERE user_id > ''") == [(1,)]

    sql(laptop.database, "UPDATE access_campaign SET deleted = datetime(deleted, '-11 minutes')")
    laptop.serve()
    wait_until(lambda: sql(laptop.database, "SELECT count(*) FROM access_campaign") == [(1,)], "the sweep")
