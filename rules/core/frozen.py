"""`dataclasses.replace` builds every field of a party again to change one, which takes fifteen times as long."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # so that mypy checks the names and types of the changes
    from dataclasses import replace as updated
else:

    def updated(state, /, **changes):
        """A copy of a `Party`, `Today`, `Member` or `Stores`, with these changes. For what is done often."""
        new = object.__new__(type(state))
        object.__setattr__(new, "__dict__", state.__dict__ | changes)
        return new


__all__ = ["updated"]
