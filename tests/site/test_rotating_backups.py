"""Which backups the embedded server makes and keeps by itself."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from hexcrawl_site.database import backups
from hexcrawl_site.exceptions import BadInput

WEEK = 7 * backups.SECONDS_IN_A_DAY


@pytest.fixture(autouse=True)
def database(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, file = tmp_path, tmp_path / "hexcrawl.sqlite3"
    monkeypatch.setattr(backups, "database_file", lambda: file)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE access_campaign AS SELECT zeroblob(20000) AS name")
    return file


def kept():
    return sorted(file.name for file in backups.folder().iterdir() if file.name != ".lock")


def left_from(weeks_ago, name):
    (file := backups.folder() / name).touch()
    os.utime(file, (time.time() - weeks_ago * WEEK,) * 2)


@pytest.fixture
def seven_evenings():
    for week in range(1, 8):
        left_from(8 - week, f"daily-2001-01-0{week}.sqlite3")
    return kept()


def test_a_server_that_runs_once_a_week_backs_up_once_and_keeps_seven(seven_evenings):
    left_from(99, "manual-2000.sqlite3")
    left_from(1, ".cut-short.partial")
    for _ in range(2):
        backups.back_up_if_due()
    *older, new, manual = kept()
    assert (older, manual) == (seven_evenings[1:], "manual-2000.sqlite3")
    assert (backups.folder() / new).stat().st_size > 20000


def test_an_evenings_play_is_backed_up_each_hour_and_on_stopping(database):
    def play(minutes):
        for file in (*backups.folder().glob("*.sqlite3"), database):
            os.utime(file, (file.stat().st_mtime - 60 * minutes,) * 2)
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("INSERT INTO access_campaign VALUES ('played')")

    def kinds(**when):
        backups.back_up_if_due(**when)
        return [name.partition("-")[0] for name in kept()]

    assert kinds() == kinds(stopping=True) == ["daily"]
    play(minutes=50)
    assert kinds() == ["daily"]
    play(minutes=20)
    assert kinds() == ["daily", "latest"]
    play(minutes=1)
    assert kinds(stopping=True) == ["daily", "latest", "latest"]
    with backups.reading(backups.folder() / kept()[-1]) as copy:
        assert copy.execute("SELECT count(*) FROM access_campaign").fetchone() == (4,)


def test_a_full_disk_or_a_damaged_database_costs_no_backup_and_leaves_no_half(seven_evenings, database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backups, "BYTES_LEFT_FREE", 2**60)
        with pytest.raises(BadInput, match="MB free"):
            backups.back_up_if_due()
    data = database.read_bytes()
    database.write_bytes(data[:8192] + bytes(4096) + data[12288:])
    with pytest.raises(BadInput, match="Cannot back up"):
        backups.back_up_if_due()
    assert kept() == seven_evenings


def test_an_upgrade_that_keeps_failing_never_pushes_out_the_backup_from_before_it():
    names = [f"before-upgrade-2001-0{n}-at-{n}.sqlite3" for n in (1, 2, 3)]
    for name in names:
        left_from(1, name)
    backups.back_up_before_upgrade(3)
    assert kept()[:-1] == names[:2]


def test_a_backup_never_writes_over_a_file(database):
    with pytest.raises(BadInput, match="already exists"):
        backups.back_up_to(database)


@pytest.mark.skipif(os.name == "nt", reason="there these name real places")
@pytest.mark.parametrize("name", [r"\\nas\games\daily.sqlite3", r"C:\Château #1 100%\daily.sqlite3"])
def test_sqlite_is_given_a_windows_path_as_it_stands(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)  # where such a path is the name of one file
    with closing(sqlite3.connect(name)) as made:
        made.execute("PRAGMA user_version=7")
    with closing(sqlite3.connect(backups.read_only_uri(PureWindowsPath(name)), uri=True)) as opened:
        assert opened.execute("PRAGMA user_version").fetchone() == (7,)
