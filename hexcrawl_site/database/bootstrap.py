"""Gets Django and its database ready for a command."""

import gc
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from hexcrawl_site.exceptions import BadInput

MIGRATION_LOCK = int.from_bytes(b"hexcrawl")
OBJECTS_BETWEEN_COLLECTIONS = 2_000
"""As from Python 3.13. With the older 700, full collections came often, and each stops every thread for 20 ms."""


def prepare(*, migrate: bool = True) -> None:
    """Sets Django up and migrates. Several processes may do so at once."""
    with gc_paused():
        load_settings()

        import django
        from django.conf import settings
        from django.db import DatabaseError, connection
        from django.db.migrations.recorder import MigrationRecorder

        django.setup()

        from hexcrawl_site.database.upgrades import refuse_newer, upgrade
    database = settings.DATABASES["default"]["NAME"] if settings.EMBEDDED else "at DATABASE_URL"
    try:
        with _migration_lock():
            applied = MigrationRecorder(connection).applied_migrations()
            refuse_newer(applied, f"The database {database}")
            if migrate:
                upgrade(applied)
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise BadInput(f"Cannot use the database {database}: {reason}.") from error
    finally:
        connection.close()


def prepare_to_run() -> None:
    """`prepare` for the server and the worker, which log their migrations and finish them before they stop."""
    with gc_paused():
        from hexcrawl_site import logs

    logs.follow_migrations()
    with _sigterm_deferred():
        prepare()


def load_settings() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured

    # Not setdefault: a variable left over from some other Django project must not steer this command.
    os.environ["DJANGO_SETTINGS_MODULE"] = "hexcrawl_site.settings"
    try:
        settings.DATA_DIR  # noqa: B018 (settings are read on first use)
    except ImproperlyConfigured as error:
        raise BadInput(str(error)) from error


def require_redis() -> None:
    from django.conf import settings
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as redis:
            redis.ping()
    except RedisError as error:
        raise BadInput(f"Cannot use Redis at REDIS_URL: {error}") from error


def require_sqlite(instead: str) -> None:
    from django.conf import settings

    load_settings()
    if not settings.EMBEDDED:
        raise BadInput(
            f"This command is for SQLite. With PostgreSQL, use its own:\n\n    {instead}\n\n"
            "`hexcrawl export` and `hexcrawl import` move single campaigns on either."
        )


@contextmanager
def _migration_lock() -> Iterator[None]:
    from django.conf import settings
    from django.db import connection
    from filelock import FileLock

    if settings.EMBEDDED:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])  # held until the connection closes
        yield


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pauses the garbage collector during imports, then freezes what they made, which lasts as long as the process."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


@contextmanager
def _sigterm_deferred() -> Iterator[None]:
    """Defers SIGTERM until the block ends. Django may commit a migration before it records it as applied."""
    asked: list[int] = []
    usual = signal.signal(signal.SIGTERM, lambda number, frame: asked.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
    if asked:
        raise KeyboardInterrupt
