"""`dataclasses.replace` without running `__init__` again, for the state that a travel day copies dozens of times."""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # so that mypy checks the fields
else:

    def replace(state: Any, /, **changes: Any) -> Any:
        """For a dataclass with no slots and no `__post_init__`."""
        copy = object.__new__(type(state))
        object.__setattr__(copy, "__dict__", state.__dict__ | changes)
        return copy
