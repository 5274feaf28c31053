"""State that a travel day builds, copies and reads thousands of times."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["replace", "state"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def state(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """A dataclass that `replace` can copy. Only mypy holds it frozen: Python's own guard makes each write slow."""

    def make(plain: Any) -> Any:
        kind = dataclass(slots=True, unsafe_hash=True, kw_only=kw_only)(plain)
        # Written out, as `dataclass` writes `__init__`, since a loop over the fields takes several times as long.
        lines = "".join(f"copy.{each.name} = self.{each.name}; " for each in fields(kind))
        names = {"new": object.__new__, "kind": kind}
        exec(f"def __copy__(self): copy = new(kind); {lines}return copy", names)
        kind.__copy__ = names["__copy__"]
        return kind

    return make


if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks the fields
else:

    def replace(original: Any, /, **changes: Any) -> Any:
        """`dataclasses.replace` for a `state`, without running `__init__` again."""
        copy = original.__copy__()
        for name in changes:
            setattr(copy, name, changes[name])
        return copy
