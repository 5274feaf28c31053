"""Helpers for walking an OpenAPI schema."""

from collections.abc import Iterable, Iterator
from typing import Any

from hexcrawl_site.openapi.extensions import SHAPES

Json = dict[str, Any]


def ref(name: str) -> Json:
    return {"$ref": SHAPES + name}


def name_of(shape: Json) -> str:
    """The name in a `$ref`. Empty for an inline schema."""
    return str(shape.get("$ref", "")).removeprefix(SHAPES)


def json_of(body: Json) -> Json:
    """The schema of a request's or a response's JSON body."""
    return dict(body.get("content", {}).get("application/json", {}).get("schema", {}))


def operations(schema: Json) -> Iterator[Json]:
    return (operation for path in schema["paths"].values() for operation in path.values())


def within(shape: Json) -> Iterator[Json]:
    """A schema and all those nested in it."""
    yield shape
    inner = [*shape.get("properties", {}).values(), shape.get("items"), shape.get("additionalProperties")]
    for part in [*inner, *shape.get("anyOf", ()), *shape.get("oneOf", ()), *shape.get("prefixItems", ())]:
        if isinstance(part, dict):
            yield from within(part)


def reached(starts: Iterable[Json], shapes: Json) -> set[str]:
    """The names of all the schemas that these refer to, directly or not."""
    found: set[str] = set()
    waiting = list(starts)
    while waiting:
        new = {name_of(part) for part in within(waiting.pop())} - found - {""}
        found |= new
        waiting.extend(shapes[name] for name in new)
    return found
