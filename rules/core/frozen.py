"""`dataclasses.replace` builds every field of a party again to change one, which takes fifteen times as long."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # so that mypy checks the names and types of the changes
    from dataclasses import replace as updated
else:
    _new, _set = object.__new__, object.__setattr__

    def updated(state, /, **changes):
        """A copy of a `Party`, `Today`, `Member` or `Stores`, with these changes. For what is done often."""
        new = _new(type(state))
        _set(new, "__dict__", state.__dict__ | changes)
        return new


__all__ = ["updated"]
