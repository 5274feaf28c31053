"""Writing many rows while tables are in play.

`bulk_create` and `bulk_update` spend most of their time building SQL, inside the transaction. These statements are
built beforehand, so a lock is held only while the database works.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.utils import CursorWrapper

from campaigns.common.batches import batched

_VALUES_IN_A_STATEMENT = 999  # what every SQLite allows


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
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    values = ([getattr(row, field.attname) for field in fields] for row in rows)
    return inserting_plain(model, [str(field.column) for field in fields], _prepared(fields, values))


def inserting_plain(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    """For values that the database takes as they are. It spares a model for each row, which costs more than the row."""
    return _Insert(f"{_quoted(model._meta.db_table)} ({', '.join(map(_quoted, columns))})", list(rows))


def updating(model: type[models.Model], name: str, where: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    """Each row is the field's new value, then the values that the `where` fields must have."""
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields = [by_name[each] for each in (name, *where)]
    change, *conditions = (f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(model._meta.db_table)} SET {change} WHERE {' AND '.join(conditions)}"
    return Statement(sql, _prepared(fields, rows))


def _prepared(fields: "list[models.Field[Any, Any]]", rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [[field.get_db_prep_save(v, connection) for field, v in zip(fields, row, strict=True)] for row in rows]


def _quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(str(name))
