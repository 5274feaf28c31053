"""The `@operation` decorator: it gives an API method its OpenAPI entry, its idempotency and its ETags."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from pydantic import BaseModel
from rest_framework.request import Request

from campaigns.common.api import etags, idempotency

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])

A_FILE = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": {"type": "string", "format": "binary"}},
        "required": ["file"],
    }
}
"""The `body` of an upload."""


@dataclass(frozen=True)
class Operation:
    id: str
    answers: Mapping[Any, Any]
    body: Any
    query: type[BaseModel] | None
    refuses: Collection[int]
    keyed: bool


def operation(
    id: str,
    answers: Mapping[Any, Any],
    *,
    body: Any = None,
    query: type[BaseModel] | None = None,
    refuses: Collection[int] = (),
    keyed: bool = True,
    keeps_key: bool = False,
    slow: bool = False,
) -> Callable[[Handler], Handler]:
    """Declares a view's method. `id` is public for good: a verb and a noun, such as `list_maps`.

    `refuses` names the statuses that it gives beyond those of its method. A POST honours an Idempotency-Key, unless
    it is not `keyed` or `keeps_key` in a row of its own. It then runs in one transaction, unless it is `slow`: it
    waits for a worker or the network, or works in many short transactions.
    """

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        def handle(view: Any, request: Request, **ids: Any) -> HttpResponseBase:
            def act() -> Any:
                return handler(view, request, **ids)

            if handler.__name__ == "post":
                return idempotency.respond_once(request, act, slow=slow) if keyed and not keeps_key else act()
            if handler.__name__ != "get" and etags.is_conditional(request):
                etags.check_version(request, view.get(request, **ids))
            return etags.tagged(act()) if is_editable(view) else act()

        handle.operation = Operation(id, answers, body, query, refuses, keyed and handler.__name__ == "post")  # type: ignore[attr-defined]
        return cast(Handler, handle)

    return declare


def is_editable(view: Any) -> bool:
    return any(hasattr(view, method.lower()) for method in etags.EDITS)
