"""Bringing the full-text index up to date, and asking it for rows."""

import base64
import hashlib
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import BigIntegerField, BooleanField, Model, Q, QuerySet, UUIDField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from campaigns.access.locks import lock_campaign
from campaigns.common.batches import unflushed_transaction
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.maps.models import Map
from campaigns.search.models import Document
from campaigns.search.sources import SOURCES, Part, Source, Words
from campaigns.search.triggers import TOO_LONG
from campaigns.search.words import Term

DOCUMENTS_IN_A_BATCH = 300
BACKLOG = 5_000
"""Fewer documents than this are left for the next search, which indexes them in a moment."""

Row = TypeVar("Row", bound=Model)
_Stale = tuple[int, int, str, str]
"""A document's id, changes, source and key."""
_Fresh = tuple[int, int, str]
"""Its id, changes and new words."""

_CAMPAIGN = Parameter("campaign", UUIDField)
_STALE_IN_THE_KEY = CompiledQuery(
    Document.objects.filter(
        Q(scope=_CAMPAIGN) | Q(scope__in=Map.objects.filter(campaign=_CAMPAIGN).values("pk")), stale=True
    ).values_list("pk")[:1]
)


def is_key_indexed(campaign_id: uuid.UUID) -> bool:
    """Whether the index is up to date for a campaign's maps and pages."""
    return not _STALE_IN_THE_KEY.all(campaign=campaign_id)


def catch_up(scopes: Collection[uuid.UUID]) -> None:
    """Indexes what has been written since the last time. Call it before any `Lookup`."""
    stale = Document.objects.filter(stale=True, scope__in=scopes)
    for scope in list(stale.values_list("scope", flat=True).distinct()):
        if is_a_backlog(stale.filter(scope=scope)):
            # A worker may be at it from the oldest, and the two share the work.
            for _ in indexing_backlog(scope, newest_first=True):
                pass
        for batch in _stale_batches(scope):
            _index(scope, batch, waiting=True)


def is_a_backlog(documents: QuerySet[Document]) -> bool:
    return documents.filter(stale=True)[BACKLOG:].exists()


def indexing_backlog(scope: uuid.UUID, newest_first: bool = False) -> Iterator[None]:
    """Yields after each batch. It leaves the campaign unlocked, and so passes over what others are writing."""
    is_large = connection.vendor == "postgresql" and is_a_backlog(Document.objects.filter(scope=scope))
    for batch in _stale_batches(scope, newest_first):
        _index(scope, batch, waiting=False)
        yield
    if is_large:  # or the planner would misjudge every search until autovacuum comes round
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE search_document")


def _stale_batches(scope: uuid.UUID, newest_first: bool = False) -> Iterator[list[_Stale]]:
    order, beyond = ("-id", "id__lt") if newest_first else ("id", "id__gt")
    documents = Document.objects.filter(stale=True, scope=scope).order_by(order)
    left = stale = documents.values_list("id", "changes", "source", "key")
    while batch := list(left[:DOCUMENTS_IN_A_BATCH]):
        yield batch
        left = stale.filter(**{beyond: batch[-1][0]})


def _index(scope: uuid.UUID, batch: list[_Stale], waiting: bool) -> None:
    """Words are found outside the transactions, so that orders can be played meanwhile."""
    by_source: defaultdict[str, dict[Any, tuple[int, int]]] = defaultdict(dict)
    for id, changes, name, key in batch:
        by_source[name][SOURCES[name].model._meta.pk.to_python(key)] = id, changes
    for name, documents in by_source.items():
        source = SOURCES[name]
        rows = source.model._base_manager.filter(pk__in=documents).order_by()
        fresh: list[_Fresh] = sorted(
            (*documents[key], _tagged(source, scope, source.words(*texts)))
            for key, *texts in rows.values_list("pk", *source.fields)
        )
        if not waiting:
            _write_the_free(fresh)
        elif fresh and (campaign := rows.values_list(source.campaign, flat=True)[:1]):
            with transaction.atomic():
                lock_campaign(campaign[0])
                _write(fresh)


def _write_the_free(fresh: list[_Fresh]) -> None:
    """Without the campaign's lock, waiting for a document's might be a deadlock."""
    with unflushed_transaction():
        if connection.features.has_select_for_update_skip_locked:
            documents = Document.objects.filter(id__in=[id for id, _, _ in fresh]).select_for_update(skip_locked=True)
            free = set(documents.values_list("id", flat=True))
            fresh = [each for each in fresh if each[0] in free]
        if fresh:
            _write(fresh)


def _write(fresh: Sequence[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor:
        # One statement, since SQLite writes a new segment of its index after each.
        cursor.execute(
            "UPDATE search_document SET words = fresh.column3, stale = FALSE"
            f" FROM (VALUES {', '.join(['(%s, %s, %s)'] * len(fresh))}) AS fresh"
            " WHERE id = fresh.column1 AND changes = fresh.column2 AND stale",
            [*chain(*fresh)],
        )


def _tagged(source: Source, scope: uuid.UUID, words: Words) -> str:
    tags = ((_tag(source.name, scope, part), each) for part, each in words.items() if each)
    return " ".join(tag + f" {tag}".join(each) for tag, each in tags)


@lru_cache(maxsize=1024)
def _tag(source: str, scope: uuid.UUID, part: Part) -> str:
    """Begins every word. So a search reads only its own part of the index, however many campaigns share it."""
    return base64.b32encode(hashlib.blake2b(f"{source} {scope} {part}".encode()).digest())[:6].decode().lower()


class Lookup:
    """The rows of a source that have all the terms of any one alternative, in any one of some parts."""

    def __init__(
        self, source: Source, scopes: Collection[uuid.UUID], parts: Sequence[Part], *alternatives: Sequence[Term]
    ) -> None:
        self._source, self._scopes = source, scopes
        tags = [_tag(source.name, scope, part) for scope in scopes for part in parts]
        self.either = [(tag, terms) for tag in tags for terms in alternatives if terms]

    def among(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        """For a source whose primary key is a number."""
        return rows.filter(pk__in=self._documents(-1).values(number=Cast("key", BigIntegerField())))

    def scopes(self) -> set[uuid.UUID]:
        """At least those that have a match."""
        if len(self._scopes) == 1:
            return set(self._scopes)
        return set(self._documents(-1).values_list("scope", flat=True).distinct())

    def first(self, count: int, rows: QuerySet[Row]) -> list[Row]:
        """The oldest. Unlike a sort, this costs little when nearly every row matches."""
        keys = self._documents(count).order_by("id").values_list("key", flat=True)[:count]
        ordered = [rows.model._meta.pk.to_python(key) for key in keys]
        found = rows.order_by().in_bulk(ordered)
        return [found[key] for key in ordered if key in found]

    def _documents(self, count: int) -> QuerySet[Document]:
        if not self.either:
            return Document.objects.none()
        if connection.vendor == "sqlite":
            sql = "SELECT rowid FROM search_words WHERE search_words MATCH %s ORDER BY rowid LIMIT %s"
            found = Document.objects.filter(id__in=RawSQL(sql, [_written(self.either), count]))
        else:
            found = Document.objects.filter(RawSQL(*_condition(self.either), BooleanField()))
        # Two scopes may have the same tag. The source is not tested with `=`, lest the planner start from its index.
        return found.filter(source__startswith=self._source.name, scope__in=self._scopes)


def may_find(*lookups: Lookup) -> bool:
    """One quick look, which spares running each of them where none would find anything."""
    if not (either := [each for lookup in lookups for each in lookup.either]):
        return False
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT 1 FROM search_words WHERE search_words MATCH %s LIMIT 1", [_written(either)])
        else:
            sql, values = _condition(either)
            cursor.execute(f"SELECT 1 FROM search_document WHERE {sql} LIMIT 1", values)
        return cursor.fetchone() is not None


def _condition(either: Sequence[tuple[str, Sequence[Term]]]) -> tuple[str, list[Any]]:
    """For PostgreSQL. A document that is too long for its index is read through."""
    patterns = [[f"% {tag}{term.word}{'%' if term.prefix else ' %'}" for term in terms] for tag, terms in either]
    has_the_terms = " OR ".join(["' ' || words || ' ' LIKE ALL (%s::text[])"] * len(patterns))
    sql = f"vector @@ %s::tsquery AND (vector <> '{TOO_LONG}' OR {has_the_terms})"
    return sql, [f"{_written(either)} | {TOO_LONG}", *patterns]


def _written(either: Sequence[tuple[str, Sequence[Term]]]) -> str:
    """Terms hold only letters and digits, so none can leave its quotes."""
    sqlite, postgresql = ('"{}"', "*", " AND ", " OR "), ("'{}'", ":*", " & ", " | ")
    quoted, prefix, all_of, any_of = sqlite if connection.vendor == "sqlite" else postgresql
    return any_of.join(
        f"({all_of.join(quoted.format(tag + term.word) + prefix * term.prefix for term in terms)})"
        for tag, terms in either
    )
