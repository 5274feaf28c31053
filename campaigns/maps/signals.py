from django.dispatch import Signal

map_rescaled = Signal()
"""Sent with `map`, under the campaign's lock, when its miles to the hex have changed."""

map_deleted = Signal()
"""Sent with `map`, under the campaign's lock. It is hidden by then, but its rows are still there."""
