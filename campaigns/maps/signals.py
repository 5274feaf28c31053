from django.dispatch import Signal

map_rescaled = Signal()
"""Sent with `map`, under the campaign's lock, when its miles to the hex have changed."""

map_deleted = Signal()
"""Sent with `map`, under the campaign's lock. It is hidden by then, but its rows are still there."""

key_edited = Signal()
"""Sent under the lock with `hex`, `by`, `summary`, `before` and `after`, so that the edit can be undone."""
