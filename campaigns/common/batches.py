"""Work on many rows a batch at a time, so that no transaction is long and orders can be played in between."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)

_KEYS_IN_A_QUERY = 900


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """As `itertools.batched`, which needs Python 3.12."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def with_keys(model: type[Row], keys: Iterable[Any]) -> Iterator[QuerySet[Row]]:
    """The rows that have these primary keys. Filter them no further, or SQLite may go through another index."""
    for batch in batched(keys, _KEYS_IN_A_QUERY):
        yield model._base_manager.filter(pk__in=batch).order_by()


def delete_by_keys(model: type[Model], keys: Iterable[Any]) -> None:
    for rows in with_keys(model, keys):
        rows.delete()


def delete_in_batches(rows: QuerySet[Any], size: int) -> None:
    while batch := list(rows.order_by().values_list("pk", flat=True)[:size]):
        rows.model._base_manager.filter(pk__in=batch).delete()


@contextmanager
def unflushed_transaction() -> Iterator[None]:
    """For rows that can be made again. Its commit does not wait for the disk, so neither does the next writer.

    A power cut may take it back, whole, but only until any ordinary transaction has been committed after it.
    """
    if connection.in_atomic_block:
        with transaction.atomic():
            yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL synchronous_commit = off")
            yield
    else:
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
            cursor.execute("PRAGMA synchronous = NORMAL")
            try:
                with transaction.atomic():
                    yield
            finally:
                cursor.execute(f"PRAGMA synchronous = {usual}")
