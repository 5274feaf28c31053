"""What each release stored opens whole, and plays on. A failure here wants a migration, never new files."""

import gzip
import json
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from campaigns.lifecycle.archives.reader import VERSION
from tests.campaigns.lifecycle.archives.saga import imported, members_of, seat_in
from tests.cast import PASSWORD
from tests.faults.tables import submit
from tests.fixtures import services
from tests.fixtures.processes import installed
from tests.fixtures.waiting import wait_until
from tests.releases import RELEASES
from tests.releases.dump_postgres import SECRET_KEY

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def answers_of(release):
    return json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))


def assert_holds(now, then, where):
    """A later version may add fields, and nothing else."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key in then:
            assert_holds(now[key], then[key], f"{where} {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where} {number}")
    elif isinstance(then, str) and then.startswith("http://testserver/"):
        assert urlsplit(now)[2:] == urlsplit(then)[2:], where
    else:
        assert now == then, where


def followed(feed):
    """The messages' numbers, and all that a client knows once it has read them."""
    known = {"messages": [[message["seq"], message["type"]] for message in feed["results"]], "log": {}, "writing": {}}
    for message in feed["results"]:
        if message["type"] in ("note", "pin"):
            known["writing"][message["id"]] = message[message["type"]]
        elif "entries" in message:
            known["party"], chart = message["party"], known.setdefault(message["party"]["map"], {})
            chart |= message["chart"]
            known["log"] = {id: entry for id, entry in known["log"].items() if id not in message["retracted"]}
            known["log"] |= {entry["id"]: entry for entry in message["entries"]}
    return known


def party_called(name, read):
    return next(path for path, body in read.items() if body.get("name") == name and "members" in body)


def test_a_campaign_file_of_every_version_so_far_is_kept():
    manifests = (members_of((release / "campaign.hexcrawl").read_bytes())["manifest.json"] for release in RELEASES)
    kept = {json.loads(manifest)["version"] for manifest in manifests}
    assert kept | {VERSION} == set(range(1, VERSION + 1))  # the newest gets its folder when it is released


@each_release
def test_its_database_reads_as_it_did_and_plays_on(release, installation):
    if not installation.embedded:
        pytest.skip("The database is SQLite's.")
    (data := Path(installation.environment["HEXCRAWL_DATA"])).mkdir()
    (data / "hexcrawl.sqlite3").write_bytes(gzip.decompress((release / "hexcrawl.sqlite3.gz").read_bytes()))
    answers = answers_of(release)
    with httpx.Client(base_url=installation.serve().url, timeout=60, trust_env=False) as client:

        def call(reader, method, path, **request):
            headers = {"Authorization": f"Bearer {answers[reader]['token']}"}
            return client.request(method, path, headers=headers, **request).raise_for_status().json()

        def play(reader, party, type, **fields):
            receipt = call(reader, "POST", f"{party}orders/?wait=30", json={"type": type, **fields})
            assert receipt["status"] == "done", receipt
            return call(reader, "GET", party)

        for reader, answered in answers.items():
            for path, body in answered["read"].items():
                now = call(reader, "GET", path)
                if "/parties/" in path and path.endswith("/feed/"):  # what was taken back has gone from these
                    now, body = followed(now), followed(body)
                assert_holds(now, body, f"{reader}: {path}")

        for ruleset in ("acks", "odnd"):
            party = party_called("The Lantern Company", answers[ruleset]["read"])
            hits = call(ruleset, "GET", party.partition("parties/")[0] + "search/?q=belfry")["results"]
            assert "Wendlebridge" in [hit["name"] for hit in hits]
            [proposal] = answers[ruleset]["read"][f"{party}proposals/"]["results"]
            approved = call(ruleset, "POST", f"{party}orders/{proposal['id']}/approve/?wait=30", json={})
            assert approved["status"] == "done", approved
            while (view := play(ruleset, party, "undo"))["day"] > 6:  # from the before-images that the release wrote
                pass
            assert (view["phase"], view["encounter"]) == ("camp", None)
            assert play(ruleset, party, "stay", days=1, dungeon=True)["day"] == 7

        if "curtain" in answers:  # from version 2
            party = party_called("The Lantern Company", answers["curtain"]["read"])
            orders = answers["curtain"]["read"][f"{party}orders/"]["results"]
            [waiting] = (f"{party}orders/{order['id']}/" for order in orders if order["status"] == "waiting")
            call("curtain", "POST", f"{waiting}roll/", json={})
            assert call("curtain", "GET", f"{waiting}?wait=30")["status"] == "done"
            assert call("curtain player", "GET", party)["phase"] == "camp"
            play("curtain", party, "release")
            assert "An idol" in json.dumps(call("curtain player", "GET", party)["cargo"])

        scouts = party_called("Scouts", answers["saga"]["read"])
        assert play("saga", scouts, "end_skirmish")["skirmish"] is None
        assert submit(client, "/sign-in/", username="Rhea", password=PASSWORD).status_code == 302
        assert "The Marches" in client.get("/", follow_redirects=True).text


@pytest.fixture
def on_postgres(pytestconfig, tmp_path, monkeypatch):
    """An installation on PostgreSQL and Redis, whatever the other tests run on."""
    services.skip_unless_installed()
    with services.postgres() as url:
        monkeypatch.setenv("DATABASE_URL", url)
        with installed(pytestconfig.option.hexcrawl, tmp_path) as installation:
            yield installation


@pytest.mark.slow
@each_release
def test_its_postgres_database_keeps_sessions_tokens_and_waiting_work(release, on_postgres):
    kept = json.loads(gzip.decompress((release / "postgres.json.gz").read_bytes()))
    with psycopg.connect(on_postgres.environment["DATABASE_URL"]) as database:
        database.execute(kept["sql"])
        database.execute("UPDATE public.django_session SET expire_date = now() + interval '1 day'")
    options = {"base_url": on_postgres.serve(SECRET_KEY=SECRET_KEY).url, "timeout": 60, "trust_env": False}
    with httpx.Client(headers={"Authorization": f"Bearer {kept['token']}"}, **options) as bot:
        wait_until(lambda: bot.get(kept["order"]).json()["status"] == "done", "the pending order")
        wait_until(lambda: bot.get(kept["import"]).json()["status"] == "done", "the waiting import")
        hits = bot.get(kept["party"].partition("parties/")[0] + "search/?q=belfry").json()["results"]
        assert "Wendlebridge" in [hit["name"] for hit in hits]
    with httpx.Client(cookies={"sessionid": kept["session"]}, **options) as phone:
        assert phone.get(kept["party"]).json()["coins"] == 77


@each_release
def test_its_campaign_file_opens_as_it_was_and_plays_on(release, db):
    owner, read = imported((release / "campaign.hexcrawl").read_bytes()), answers_of(release)["saga"]["read"]
    for name in ("Away", "Scouts", "Hares"):
        seat, party = seat_in(owner, name), party_called(name, read)
        assert_holds(seat.chart(), read[f"{party}chart/"]["hexes"], name)
        kept = {key: read[party][key] for key in ("day", "hex", "believed_hex", "lost", "food", "water", "coins")}
        assert_holds(seat.view(), kept, name)
        assert len(seat.log()) == len(read[f"{party}log/"]["results"])
    for name in ("Away", "Scouts", "Hares"):
        seat_in(owner, name).play("undo")
    seat_in(owner, "Away").play("end_day")
    assert seat_in(owner, "Away").view()["phase"] == "camp"
