"""Makes writers, in every thread and process, take turns at SQLite's write lock.

SQLite keeps no queue: a waiting writer sleeps and retries, and starves beside a worker that begins one transaction as
soon as it ends the last. Here a writer holds a turnstile while it waits, so that the worker must queue behind it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.files import locks
from django.db.backends.base.base import BaseDatabaseWrapper

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
_SECONDS_BETWEEN_TRIES = 0.001
_SQLITES_OWN_TIMEOUT = 5
_turnstile = threading.Lock()


@contextmanager
def shared_turnstile(database: Path | str, timeout: float) -> Iterator[bool]:
    """The turnstile between processes: a file lock, which is freed if its holder is killed. False if time ran out.

    Each database has its own, since a restore writes to a copy while the server's writers wait for that restore.
    """
    deadline = time.monotonic() + timeout
    with Path(database).with_suffix(".lock").open("ab", buffering=0) as file:
        while not (held := locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)) and time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_TRIES)
        try:
            yield held
        finally:
            locks.unlock(file)


def queue_writers(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Receives `connection_created`."""
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    connection = context["connection"]
    if connection.connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    timeout = connection.settings_dict["OPTIONS"].get("timeout", _SQLITES_OWN_TIMEOUT)
    with ExitStack() as turn:
        # Past the timeout, or on a full disk, SQLite's own answer is the one to give.
        if _turnstile.acquire(timeout=timeout):
            turn.callback(_turnstile.release)
            with suppress(OSError):
                turn.enter_context(shared_turnstile(connection.settings_dict["NAME"], timeout))
        return execute(sql, params, many, context)
