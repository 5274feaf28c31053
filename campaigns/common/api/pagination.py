"""Cursor pagination. A cursor names the last thing read, so that inserts and deletions shift nothing.

DRF's CursorPagination does not serve: anyone can decode its cursors, and it pages only querysets.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from campaigns.common.api.errors import invalid
from campaigns.common.api.parsers import parse_query

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)

USUAL_LIMIT, HIGHEST_LIMIT = 100, 500
_SHORTEST_PLACE = 32


class Page(BaseModel, Generic[Item]):
    results: list[Item]
    next: str | None = Field(description="The address of the next page, while there is more to read.")


class PageQuery(BaseModel):
    cursor: str | None = Field(None, description="Where to go on from. `next` holds it; do not make your own.")
    limit: int = Field(USUAL_LIMIT, ge=1, le=HIGHEST_LIMIT, description="The most results on a page.")


def paged(request: Request, rows: QuerySet[Row], *order: str) -> tuple[list[Row], str | None]:
    """A page of rows, and `next`. `order` names fields that are never null, the last of them unique."""
    limit, rows = parse_query(PageQuery, request).limit, rows.order_by(*order)
    if last := read_cursor(request):
        rows = rows.filter(_beyond(order, last))
    found = list(rows[: limit + 1])
    if len(found) <= limit:
        return found, None
    return found[:limit], next_page(request, [str(getattr(found[limit - 1], field.lstrip("-"))) for field in order])


def paged_list(
    request: Request, items: Iterable[Item], key: Callable[[Item], Sequence[str | int]]
) -> tuple[list[Item], str | None]:
    """As `paged`, for what is no query. `key` gives each item's place, and no two the same."""
    limit, last = parse_query(PageQuery, request).limit, read_cursor(request) or []
    found = sorted((item for item in items if list(key(item)) > last), key=lambda item: list(key(item)))
    return found[:limit], next_page(request, key(found[limit - 1])) if len(found) > limit else None


def next_page(request: Request, place: Sequence[str | int]) -> str:
    # Encrypted, since a row's number, even its length, would tell players how many rows they were not shown.
    text = json.dumps(list(place)).ljust(_SHORTEST_PLACE).encode()
    cursor = urlsafe_base64_encode(_cipher(request).encrypt(text, None))
    return replace_query_param(request.build_absolute_uri(), "cursor", cursor)


def read_cursor(request: Request) -> list[Any] | None:
    """The place that `next_page` was given."""
    if not (cursor := parse_query(PageQuery, request).cursor):
        return None

    from cryptography.exceptions import InvalidTag

    try:
        return list(json.loads(_cipher(request).decrypt(urlsafe_base64_decode(cursor), None)))
    except (InvalidTag, ValueError):
        raise invalid({"cursor": ["This list gave no such cursor. Follow `next`, or start again without."]}) from None


def _cipher(request: Request) -> "AESSIV":
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV  # large, and most lists have one page

    route = request.resolver_match.route if request.resolver_match else ""
    return AESSIV(salted_hmac("cursor", route, algorithm="sha256").digest())


def _beyond(order: Sequence[str], last: Sequence[str]) -> Q:
    beyond, level = Q(), Q()
    for field, value in zip(order, last, strict=True):
        name = field.lstrip("-")
        beyond |= level & Q(**{f"{name}__{'gt' if name == field else 'lt'}": value})
        level &= Q(**{name: value})
    return beyond
