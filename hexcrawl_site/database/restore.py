"""Putting a backup in the database's place, in one transaction, so that a server may be running meanwhile."""

import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock, Timeout

from campaigns.lifecycle.restores.access_snapshots import LATEST, SET_ASIDE, Snapshot, locked
from campaigns.lifecycle.restores.caches import retire_caches
from campaigns.lifecycle.restores.feeds import pad_feeds
from campaigns.lifecycle.restores.revocations import is_of_this_server, keep_revoked
from hexcrawl_site.database import backups
from hexcrawl_site.database.upgrades import refuse_newer, upgrade
from hexcrawl_site.exceptions import BadInput

_FEEDS = "SELECT audience_id, max(seq) FROM feeds_message GROUP BY audience_id"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@dataclass
class Restored:
    replaced: Path | None = None
    """Where what was there before is kept."""
    other_key: bool = False
    set_aside: Snapshot | None = None
    """None if access is as the backup had it."""


def restore(backup: Path, *, with_access: bool = False) -> Restored:
    live, restored = backups.database_file(), Restored()
    with FileLock(settings.DATA_DIR / "migrate.lock"), _staging() as staged:
        restored.other_key = _stage(backup, staged)
        try:
            if _is_damaged(live):
                restored.replaced = _set_aside(live)
            elif live.exists() and (applied := MigrationRecorder(connection).applied_migrations()):
                upgrade(applied)  # so that today's models can read what has been revoked
            with _django_on(staged):
                call_command("migrate", interactive=False, verbosity=0)
                _swap(staged, live, restored, with_access)
        except (sqlite3.Error, DatabaseError) as error:
            raise BadInput(f"Nothing was restored: {error}.") from error
        if with_access or restored.set_aside is not None:
            with locked():
                (restored.set_aside or Snapshot()).save(SET_ASIDE)
        backups.note_access()
    if restored.replaced and restored.replaced.is_file():
        backups.rotate("before-restore", restored.replaced)
    return restored


@contextmanager
def _staging() -> Iterator[Path]:
    room = settings.DATA_DIR / "restoring"
    shutil.rmtree(room, ignore_errors=True)
    room.mkdir(mode=0o700)
    try:
        yield room / "staged.sqlite3"
    finally:
        shutil.rmtree(room, ignore_errors=True)


def _stage(backup: Path, staged: Path) -> bool:
    """Checks a copy, so the backup itself is never changed. Says whether it was made under another secret key."""
    try:
        backups.copy_checked(backup, staged)
        with backups.reading(staged) as copy:
            if ("access", "0001_initial") not in (applied := _applied(copy)):
                raise sqlite3.DatabaseError("it holds no Hexcrawl data")
            refuse_newer(applied, str(backup))
            if copy.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.DatabaseError("some of its rows refer to others that are missing")
            return copy.execute("PRAGMA user_version").fetchone()[0] not in (0, backups.secret_key_checksum())
    except sqlite3.Error as error:
        raise BadInput(f"{backup} is not a whole Hexcrawl backup ({error}). Nothing was changed.") from error


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _applied(database: sqlite3.Connection) -> set[tuple[str, str]]:
    if not _has_table(database, "django_migrations"):
        return set()
    return set(database.execute("SELECT app, name FROM django_migrations"))


def _is_damaged(live: Path) -> bool:
    if not live.exists():
        return False
    try:
        with backups.reading(live) as database:
            refuse_newer(_applied(database), f"The database {live}")
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in _DAMAGE:
            raise
        return True


def _set_aside(live: Path) -> Path:
    """SQLite can neither copy a damaged file nor write over it, and a server would keep the old one open."""
    try:
        with FileLock(settings.DATA_DIR / "serve.lock", blocking=False):
            aside = backups.folder() / f"damaged-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
            aside.mkdir()
            for file in live.parent.glob(f"{live.name}*"):
                file.rename(aside / file.name)
            return aside
    except Timeout:
        raise BadInput(f"The database {live} is damaged. Stop the server, then restore again.") from None


@contextmanager
def _django_on(file: Path) -> Iterator[None]:
    """Gives Django a connection of its own kind, and leaves the settings naming the live database."""
    usual = connection.settings_dict
    connection.close()
    connection.settings_dict = usual | {"NAME": file}
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict = usual


def _swap(staged: Path, live: Path, restored: Restored, with_access: bool) -> None:
    """From its first step SQLite holds the live write lock, so what is kept then is exactly what is replaced."""
    begun = False

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal begun
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("another program keeps the database locked")
        if not begun:
            begun = True
            # The copy starts again by itself, to take these changes in.
            latest = _latest_access(live)
            reached = _keep(live, restored)
            restored.set_aside = None if with_access else keep_revoked(latest)
            pad_feeds(reached)
            retire_caches()

    with closing(sqlite3.connect(live, timeout=20)) as target, backups.reading(staged) as source:
        target.execute("PRAGMA journal_mode=WAL")
        backups.require_room(live.parent, 2 * staged.stat().st_size)  # it passes through the log
        source.backup(target, pages=16, progress=after_step)
        target.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _latest_access(live: Path) -> Snapshot:
    """From the database; or if that was ruined, or is a new one, as it was last noted."""
    with backups.reading(live) as database:
        latest = backups.read_access() if _has_table(database, "django_session") else Snapshot()
    noted = Snapshot.load(LATEST)
    return noted if not is_of_this_server(latest) and is_of_this_server(noted) else latest


def _keep(live: Path, restored: Restored) -> dict[uuid.UUID, int]:
    """Gives the number that each feed has reached."""
    with backups.reading(live) as database:
        if not _has_table(database, "feeds_message"):
            return {}
        restored.replaced = backups.back_up("before-restore")
        return {uuid.UUID(audience): seq for audience, seq in database.execute(_FEEDS)}
