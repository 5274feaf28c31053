"""Gets Django and its database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from hexcrawl_site.cli.errors import BadInput

MIGRATION_LOCK = int.from_bytes(b"hexcrawl")


def prepare() -> None:
    """Sets Django up and migrates. Several processes may do so at once."""
    load_settings()

    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.db import DatabaseError, connection

    django.setup()
    try:
        with _turn_to_migrate():
            if _migrations_wait():
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        database = settings.DATABASES["default"]["NAME"] if settings.EMBEDDED else "at DATABASE_URL"
        reason = str(error).partition("\n")[0]
        raise BadInput(f"Cannot use the database {database}: {reason}.") from error
    finally:
        connection.close()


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


def _migrations_wait() -> bool:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _turn_to_migrate() -> Iterator[None]:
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
