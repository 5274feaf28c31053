"""Copies of the SQLite database. One has its name only once it is whole, checked and on the disk."""

import hashlib
import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from django.conf import settings
from filelock import FileLock

from campaigns.access.models import Campaign, User
from campaigns.lifecycle.restores.access_snapshots import LATEST, Snapshot, locked
from hexcrawl_site.exceptions import BadInput
from hexcrawl_site.files import atomic_write

KEPT = {"daily": 7, "latest": 3, "before-upgrade": 3, "before-restore": 3}
"""How many of each kind stay. Those made by hand all do."""
BYTES_LEFT_FREE = 200 * 1024 * 1024
SECONDS_IN_A_DAY = 24 * 60 * 60
SECONDS_BETWEEN_LATEST = 60 * 60
SECONDS_BETWEEN_LOOKS = 60
SECONDS_AFTER_A_FAILURE = 60 * 60

logger = logging.getLogger(__name__)


def database_file() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def folder() -> Path:
    backups: Path = settings.DATA_DIR / "backups"
    backups.mkdir(mode=0o700, exist_ok=True)
    return backups


def reading(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, timeout=20))


def read_only_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the URI's host. SQLite refuses any host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=ro"


def secret_key_checksum() -> int:
    """Tells which secret key a backup was made under, and is too short to give the key away."""
    return int.from_bytes(hashlib.sha256(f"backup {settings.SECRET_KEY}".encode()).digest()[:3]) + 1


def require_room(where: Path, size: int) -> None:
    free, needed = shutil.disk_usage(where).free, size + BYTES_LEFT_FREE
    if free < needed:
        raise BadInput(
            f"{where} has {free >> 20:,} MB free, and a copy needs {needed >> 20:,} MB to leave room to play."
        )


def copy_checked(source: Path, target: Path) -> None:
    """SQLite's online backup, in one step: a single moment, for which no writer waits. Raises sqlite3.Error."""
    with reading(source) as original, closing(sqlite3.connect(target)) as copy:
        (size,) = original.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        require_room(target.parent, size)
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no others beside it
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def back_up_to(target: Path) -> Path:
    try:
        with atomic_write(target) as partial:
            copy_checked(database_file(), partial)
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute(f"PRAGMA user_version={secret_key_checksum()}")
    except sqlite3.Error as error:
        raise BadInput(f"Cannot back up {database_file()}: {error}.") from error
    return target


def read_access() -> Snapshot:
    with reading(database_file()) as database:
        database.execute("BEGIN")  # one moment for all the tables
        return Snapshot.read(database.cursor())


def note_access() -> None:
    """For a restore that finds the database ruined or gone. Call it after each backup, so that it is never the older.

    A new, empty database leaves the last note alone.
    """
    try:
        with locked():
            if (snapshot := read_access()).rows(Campaign) or snapshot.rows(User):
                snapshot.save(LATEST)
    except (OSError, sqlite3.Error) as error:
        logger.warning("Who may do what was not noted. %s", error)


def back_up(kind: str, note: str = "") -> Path:
    """Into the backups folder."""
    with FileLock(folder() / ".lock"):
        for left_over in folder().glob(".*.partial*"):
            left_over.unlink()
        while (target := folder() / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}{note}.sqlite3").exists():
            time.sleep(0.2)
        return back_up_to(target)


def rotate(kind: str, newest: Path) -> None:
    """By count and not by age, so a server that has been off for a year still has all of them."""
    for old in sorted(set(folder().glob(f"{kind}-*.sqlite3")) - {newest}, reverse=True)[KEPT[kind] - 1 :]:
        old.unlink(missing_ok=True)


def back_up_before_upgrade(migrations: int) -> None:
    """An upgrade that fails at every start replaces its own backup, and so never pushes out an earlier one."""
    newest = back_up("before-upgrade", note := f"-at-{migrations}")
    for same in set(folder().glob(f"before-upgrade-*{note}.sqlite3")) - {newest}:
        same.unlink()
    rotate("before-upgrade", newest)


def back_up_if_due(*, stopping: bool = False) -> None:
    """A laptop may not run again for a week, so an evening's play does not wait for the next daily backup."""
    daily, latest = (
        [each.stat().st_mtime for each in folder().glob(f"{kind}-*.sqlite3")] for kind in ("daily", "latest")
    )
    if not _any_within(daily, SECONDS_IN_A_DAY):
        kind = "daily"
    elif _last_written() > max(daily + latest) and (
        stopping or not _any_within(daily + latest, SECONDS_BETWEEN_LATEST)
    ):
        kind = "latest"
    else:
        return
    with reading(database_file()) as database:
        if not database.execute("SELECT 1 FROM access_campaign").fetchone():
            return
    rotate(kind, back_up(kind))


def _any_within(times: list[float], seconds: int) -> bool:
    # By the files' dates, since a laptop sleeps through timers. `abs`, since its clock may have been wrong.
    return any(abs(time.time() - each) < seconds for each in times)


def _last_written() -> float:
    """Opening the database makes an empty write-ahead log, which is no change."""
    written = database_file().stat().st_mtime
    with suppress(FileNotFoundError):
        if (log := Path(f"{database_file()}-wal").stat()).st_size:
            return max(written, log.st_mtime)
    return written


@contextmanager
def daily() -> Iterator[None]:
    stopped = threading.Event()

    def watch() -> None:
        pause, next_try = 0, 0.0
        while not stopped.wait(pause):
            pause = SECONDS_BETWEEN_LOOKS
            try:
                if time.monotonic() >= next_try:
                    back_up_if_due()
            except (BadInput, OSError, sqlite3.Error) as error:
                logger.warning("No backup was made. %s", error)
                next_try = time.monotonic() + SECONDS_AFTER_A_FAILURE
            note_access()

    threading.Thread(target=watch, name="daily backup", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        try:
            back_up_if_due(stopping=True)
        except (BadInput, OSError, sqlite3.Error) as error:
            logger.warning("No backup was made. %s", error)
        note_access()
