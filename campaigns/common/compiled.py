"""Querysets whose SQL is built once, for the few that every order runs.

Django takes several times longer to build a query with joins than the database takes to answer it.
"""

from copy import copy
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class Parameter(Expression):
    """Stands in a filter of a `CompiledQuery` for a value that is given each time."""

    def __init__(self, name: str, field: type[Field]) -> None:
        super().__init__(field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class CompiledQuery(Generic[Row]):
    """Gives what its queryset would, for any values of its parameters."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset = queryset
        self._compiled: tuple[Any, str, tuple[Any, ...]] | None = None

    def all(self, **values: object) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        if not self._compiled:
            first: Any = self._queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
            sql, parameters = first.as_sql()
            converters = first.get_converters([column for column, *_ in first.select[: first.col_count]])
            first.get_converters = lambda _: converters
            self._compiled = first, sql, parameters
        first, sql, parameters = self._compiled
        given = [
            each.output_field.get_db_prep_value(values[each.name], connection) if isinstance(each, Parameter) else each
            for each in parameters
        ]
        # Copies, since threads share this. Django then runs the SQL and builds the rows as it always does.
        compiler, queryset = copy(first), self._queryset.all()
        compiler.connection, compiler.as_sql = connection, lambda: (sql, given)
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)

    def first(self, **values: object) -> Row | None:
        """For a queryset that finds one row at most."""
        return next(iter(self.all(**values)), None)
