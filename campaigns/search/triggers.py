"""The SQL that Django's models cannot say: the full-text index, and the triggers that tell it of every change.

Text is written by saves, bulk statements and COPY, and only the database sees them all. This runs after every `migrate`
and not in a migration, since SQLite drops a table's triggers whenever a later migration rebuilds it.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import JSONField

from campaigns.search import words
from campaigns.search.sources import SOURCES, Source

TOO_LONG = "long"
"""Stands in PostgreSQL's index for words of over the megabyte that a tsvector holds. No tagged word is so short."""

_INDEX = {
    "sqlite": [
        "CREATE VIRTUAL TABLE IF NOT EXISTS search_words USING fts5"
        "(words, content='search_document', content_rowid='id', tokenize='ascii', detail='none', columnsize=0)",
        """CREATE TRIGGER IF NOT EXISTS words_changed AFTER UPDATE OF words ON search_document BEGIN
            INSERT INTO search_words(search_words, rowid, words)
                SELECT 'delete', OLD.id, OLD.words WHERE OLD.words <> '';
            INSERT INTO search_words(rowid, words) SELECT NEW.id, NEW.words WHERE NEW.words <> '';
        END""",
        """CREATE TRIGGER IF NOT EXISTS words_deleted AFTER DELETE ON search_document WHEN OLD.words <> '' BEGIN
            INSERT INTO search_words(search_words, rowid, words) VALUES ('delete', OLD.id, OLD.words);
        END""",
    ],
    "postgresql": [
        "ALTER TABLE search_document ADD COLUMN IF NOT EXISTS vector tsvector"
        " GENERATED ALWAYS AS (array_to_tsvector(string_to_array("
        f"CASE WHEN octet_length(words) > 1000000 THEN '{TOO_LONG}' ELSE words END, ' '))) STORED",
        # Every search reads the whole of the pending list, so it is kept short.
        "CREATE INDEX IF NOT EXISTS search_words ON search_document USING gin (vector)"
        " WITH (gin_pending_list_limit = 512)",
    ],
}
_TRIGGERS = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'search_*'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgname ~ '^search_' AND pg_table_is_visible(tgrelid)",
}


def install(**signal: Any) -> None:
    """A source whose triggers were missing or out of date has all its rows indexed afresh."""
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        if "search_document" not in tables:
            return
        wanted = {name: sql for source in SOURCES.values() for name, sql in _triggers(source).items()}
        if (present := _present(cursor)) == wanted.keys():
            return
        with transaction.atomic():
            for sql in _INDEX[connection.vendor]:
                cursor.execute(sql)
            _drop(cursor, present - wanted.keys())
            for source in SOURCES.values():
                if missing := _triggers(source).keys() - present:
                    for sql in (sql for name in missing for sql in wanted[name]):
                        cursor.execute(sql)
                    _start_afresh(cursor, source)


def uninstall(*migration: Any) -> None:
    with connection.cursor() as cursor:
        _drop(cursor, _present(cursor))
        cursor.execute("DELETE FROM search_document")
        if connection.vendor == "sqlite":
            cursor.execute("DROP TABLE IF EXISTS search_words")


def _present(cursor: CursorWrapper) -> set[str]:
    cursor.execute(_TRIGGERS[connection.vendor])
    return {name for (name,) in cursor.fetchall()}


def _drop(cursor: CursorWrapper, names: set[str]) -> None:
    for name in names:
        cursor.execute(f"DROP TRIGGER {name}" if connection.vendor == "sqlite" else f"DROP FUNCTION {name} CASCADE")


def _start_afresh(cursor: CursorWrapper, source: Source) -> None:
    cursor.execute("DELETE FROM search_document WHERE source = %s", [source.name])
    cursor.execute(_outdate(source, f"FROM {source.model._meta.db_table} AS NEW WHERE {_has_text(source)}"))


def _triggers(source: Source) -> dict[str, list[str]]:
    """The statements that make each, by a name that changes whenever they do."""
    triggers = {}
    for event, each, do in _rules(source):
        rule = f"AFTER {event} ON {source.model._meta.db_table} {each}"
        digest = hashlib.sha256(f"{words.VERSION} {rule} {do}".encode()).hexdigest()[:8]
        name = f"search_{source.name}_{event.lower()}_{digest}"
        if connection.vendor == "sqlite":
            triggers[name] = [f"CREATE TRIGGER {name} {rule} BEGIN {do}; END"]
        else:
            triggers[name] = [
                f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
                f" AS $$ BEGIN {do}; RETURN NULL; END $$",
                f"CREATE TRIGGER {name} {rule} EXECUTE FUNCTION {name}()",
            ]
    return triggers


def _rules(source: Source) -> Iterator[tuple[str, str, str]]:
    differs = "IS NOT" if connection.vendor == "sqlite" else "IS DISTINCT FROM"
    changed = " OR ".join(f'NEW."{name}" {differs} OLD."{name}"' for name in (*source.fields, f"{source.scope}_id"))
    outdate = _outdate(source, "WHERE TRUE")
    if connection.vendor == "postgresql" and source.scope == "map":  # whose rows come by the thousand
        added = _outdate(source, f"FROM added WHERE {_has_text(source, 'added')}", "added")
        yield "INSERT", "REFERENCING NEW TABLE AS added FOR EACH STATEMENT", added
    else:
        yield "INSERT", f"FOR EACH ROW WHEN ({_has_text(source)})", outdate
    yield "UPDATE", f"FOR EACH ROW WHEN ({changed})", outdate
    yield (
        "DELETE",
        "FOR EACH ROW WHEN (TRUE)",
        f"DELETE FROM search_document WHERE source = '{source.name}' AND key = {_key(source, 'OLD')}",
    )


def _outdate(source: Source, rows: str, row: str = "NEW") -> str:
    return (
        "INSERT INTO search_document (source, key, scope, changes, stale, words)"
        f" SELECT '{source.name}', {_key(source, row)}, {row}.{source.scope}_id, 0, TRUE, '' {rows}"
        " ON CONFLICT (source, key) DO UPDATE"
        " SET scope = excluded.scope, changes = search_document.changes + 1, stale = TRUE"
    )


def _key(source: Source, row: str) -> str:
    return f'CAST({row}."{source.model._meta.pk.column}" AS text)'


def _has_text(source: Source, row: str = "NEW") -> str:
    """Most hexes are bare, and need no document."""
    blanks = {name: "[]" if isinstance(source.model._meta.get_field(name), JSONField) else "" for name in source.fields}
    return " OR ".join(f"{row}.\"{name}\" <> '{blank}'" for name, blank in blanks.items())
