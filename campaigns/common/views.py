"""What the pages have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

from campaigns.common.exceptions import Refused

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def number_in(text: str | None) -> int | None:
    """A query's whole number, if it is one that a database can hold."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None
