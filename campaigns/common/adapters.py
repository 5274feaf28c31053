from typing import Any, TypeVar, cast, overload

from django.utils.functional import SimpleLazyObject
from pydantic import TypeAdapter

T = TypeVar("T")


@overload
def lazy_adapter(shape: type[T]) -> TypeAdapter[T]: ...
@overload
def lazy_adapter(shape: Any) -> TypeAdapter[Any]: ...
def lazy_adapter(shape: Any) -> TypeAdapter[Any]:
    """Built on first use. One for a party is slow to build, and pydantic cannot defer it for a dataclass."""
    return cast(TypeAdapter[Any], SimpleLazyObject(lambda: TypeAdapter(shape)))
