"""From a request's JSON to a checked value, or to a 400 that says what is wrong and where."""

import re
from typing import Any, TypeVar, overload

from pydantic import BaseModel, TypeAdapter, ValidationError

from campaigns.access.api.errors import ApiError

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value")

UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON can spell these, but a database cannot hold them
MOST_FAULTS = 20
WHOLE = "body"


@overload
def parse(shape: type[Model], data: object) -> Model: ...
@overload
def parse(shape: TypeAdapter[Value], data: object) -> Value: ...
def parse(shape: type[BaseModel] | TypeAdapter[Any], data: object) -> Any:
    _refuse_unstorable_text(data)
    try:
        return shape.validate_python(data) if isinstance(shape, TypeAdapter) else shape.model_validate(data)
    except ValidationError as error:
        fields: dict[str, list[str]] = {}
        for fault in error.errors()[:MOST_FAULTS]:
            place = ".".join(str(step) for step in fault["loc"]) or WHOLE
            fields.setdefault(place, []).append(fault["msg"].removeprefix("Value error, ").rstrip(".") + ".")
        raise _invalid(fields) from error


def _refuse_unstorable_text(data: object) -> None:
    waiting = [(WHOLE, data)]
    while waiting:
        place, value = waiting.pop()
        if isinstance(value, str) and UNSTORABLE.search(value):
            raise _invalid({place: ["Text may not hold a NUL character or half of a surrogate pair."]})
        if isinstance(value, list):
            waiting.extend((place, item) for item in value)
        elif isinstance(value, dict):
            waiting.extend((key if place == WHOLE else place, item) for key, item in value.items())
            waiting.extend((place, key) for key in value)  # looked at first, so that no bad key is quoted


def _invalid(fields: dict[str, list[str]]) -> ApiError:
    detail = " ".join(f"{place}: {faults[0]}" for place, faults in fields.items())
    return ApiError(400, "invalid", detail, fields)
