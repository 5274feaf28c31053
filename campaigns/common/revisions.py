"""A cache in each process for the rows that belong to a map or a party, keyed by that row's `revision`.

Whoever changes those rows gives their owner a new revision in the same transaction. So nothing is ever invalidated,
and processes need not hear from each other. A revision is random, since a count would repeat after a rollback or a
restore from a backup.
"""

import threading
import uuid
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.db import models

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Revised(models.Model):
    revision = models.UUIDField(default=uuid.uuid4, editable=False, help_text="Keys the cache of what belongs to it.")

    class Meta:
        abstract = True


@contextmanager
def revising(owner: Revised) -> Iterator[None]:
    """Change what is cached for a row. Call it in a transaction that has locked the campaign."""
    _revise(owner)  # so that the writer reads its own changes
    yield
    _revise(owner)  # so that nobody gets what the writer read half way


def _revise(owner: Revised) -> None:
    owner.revision = uuid.uuid4()
    _row_of(owner).update(revision=owner.revision)


def _row_of(owner: Revised) -> models.QuerySet[Any]:
    return type(owner)._base_manager.filter(pk=owner.pk)


class SizedCache(Generic[K, V]):
    """Holds about `most_bytes`, as `weigh` estimates them, and drops the oldest first. Never change a value."""

    def __init__(self, most_bytes: int, weigh: Callable[[V], int]) -> None:
        self._most_bytes, self._weigh = most_bytes, weigh
        self._entries: dict[K, V] = {}
        self._bytes, self._lock = 0, threading.Lock()

    def get(self, key: K) -> V | None:
        return self._entries.get(key)

    def put(self, key: K, value: V) -> None:
        with self._lock:
            if key in self._entries:
                self._bytes -= self._weigh(self._entries.pop(key))
            self._entries[key] = value
            self._bytes += self._weigh(value)
            while self._bytes > self._most_bytes:
                self._bytes -= self._weigh(self._entries.pop(next(iter(self._entries))))

    def clear(self) -> None:
        with self._lock:
            self._entries, self._bytes = {}, 0


class RevisionCache(Generic[K, V]):
    def __init__(self, most_bytes: int, weigh: Callable[[V], int]) -> None:
        self._entries = SizedCache[tuple[Any, uuid.UUID, K], V](most_bytes, weigh)

    def get(self, owner: Revised, keys: Collection[K], read: Callable[[list[K]], Mapping[K, V]]) -> dict[K, V]:
        """`read` is given the keys that are missing, and fetches them from the database."""
        pk, revision = owner.pk, owner.revision
        found = {key: value for key in keys if (value := self._entries.get((pk, revision, key))) is not None}
        if missing := [key for key in keys if key not in found]:
            found |= read(missing)
            # A reader without the lock may have read a later revision, or parts of two.
            if _row_of(owner).filter(revision=revision).exists():
                for key in missing:
                    self._entries.put((pk, revision, key), found[key])
        return found

    def clear(self) -> None:
        self._entries.clear()
