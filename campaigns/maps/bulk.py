"""Writing many rows while tables are in play.

`bulk_create` and `bulk_update` spend most of their time building SQL, inside the transaction. These statements are
built beforehand, so a lock is held only while the database works.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.utils import CursorWrapper

from campaigns.common.batches import batched

_VALUES_IN_A_STATEMENT = 999  # what every SQLite allows
_SIGNS = {"": "=", "gte": ">=", "lte": "<="}
_TAKEN_AS_IT_IS = {
    **dict.fromkeys(("CharField", "TextField"), str),
    **dict.fromkeys(("IntegerField", "PositiveIntegerField", "PositiveSmallIntegerField", "BigAutoField"), int),
    "BooleanField": bool,
}


@dataclass(frozen=True)
class Statement:
    sql: str
    rows: Sequence[Sequence[Any]]

    def run(self) -> int:
        """Says how many rows were written."""
        if not self.rows:
            return 0
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            return self._execute(cursor)

    def _execute(self, cursor: CursorWrapper) -> int:
        cursor.executemany(self.sql, self.rows)
        return int(cursor.rowcount)


class _Insert(Statement):
    """Its `sql` is only the table and its columns."""

    def _execute(self, cursor: CursorWrapper) -> int:
        if cursor.db.vendor == "postgresql":
            with cursor.db.wrap_database_errors, cursor.copy(f"COPY {self.sql} FROM STDIN") as copy:
                for row in self.rows:
                    copy.write_row(row)
        else:
            # Not a statement a row: after each, this thread waits for the interpreter with the write lock held.
            # Nor through Django's cursor, which takes half as long to respell the blanks as SQLite does to insert.
            width = len(self.rows[0])
            blanks = f"({', '.join('?' * width)})"
            for rows in batched(self.rows, _VALUES_IN_A_STATEMENT // width):
                sql = f"INSERT INTO {self.sql} VALUES {', '.join([blanks] * len(rows))}"
                with cursor.db.wrap_database_errors:
                    cursor.db.connection.execute(sql, [*chain(*rows)])
        return len(self.rows)


def inserting(model: type[models.Model], rows: Iterable[models.Model]) -> Statement:
    names = [field.attname for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    return inserting_values(model, names, ([getattr(row, name) for name in names] for row in rows))


def inserting_values(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    """It spares a model for each row, which costs more than the row."""
    fields = _fields(model, names)
    return inserting_plain(model, [str(field.column) for field in fields], _prepared(fields, rows))


def inserting_plain(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    """For values that the database takes as they are."""
    return _Insert(f"{_quoted(model._meta.db_table)} ({', '.join(map(_quoted, columns))})", list(rows))


def updating(model: type[models.Model], name: str, where: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    """Each row is the field's new value, then one for each of `where`: a field, perhaps with `__gte` or `__lte`."""
    names, _, lookups = zip(*(each.partition("__") for each in (name, *where)), strict=True)
    fields = _fields(model, names)
    change, *conditions = (
        f"{_quoted(f.column)} {_SIGNS[lookup]} %s" for f, lookup in zip(fields, lookups, strict=True)
    )
    sql = f"UPDATE {_quoted(model._meta.db_table)} SET {change} WHERE {' AND '.join(conditions)}"
    return Statement(sql, _prepared(fields, rows))


def deleting(model: type[models.Model], ids: Iterable[Any]) -> Statement:
    """For rows that nothing refers to."""
    sql = f"DELETE FROM {_quoted(model._meta.db_table)} WHERE id = %s"
    return Statement(sql, _prepared(_fields(model, ["id"]), ([id] for id in ids)))


def _fields(model: type[models.Model], names: Sequence[str]) -> "list[models.Field[Any, Any]]":
    by_name = {name: field for field in model._meta.concrete_fields for name in (field.name, field.attname)}
    return [by_name[name] for name in names]


def _prepared(fields: "list[models.Field[Any, Any]]", rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
    connection, prepared = connections[DEFAULT_DB_ALIAS], [list(row) for row in rows]
    for index, field in enumerate(fields):
        ready = _TAKEN_AS_IT_IS.get(field.get_internal_type())
        prepare: Callable[[Any], Any] = partial(field.get_db_prep_save, connection=connection)
        if field.is_relation:  # most rows have the same one
            prepare = cache(prepare)
        for row in prepared:
            if type(row[index]) is not ready:
                row[index] = prepare(row[index])
    return prepared


def _quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(str(name))
