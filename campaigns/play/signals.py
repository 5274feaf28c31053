"""Signals by which other areas take part in an order. All are sent under the campaign's lock.

Each comes with a `handover`, in which a receiver records what it changed, so that it can revert that on undo.
"""

from django.dispatch import Signal

#: With `giver` and `heir`, two parties.
charts_shared = Signal()
sharing_undone = Signal()

#: With `party`, which had been lost.
bearings_found = Signal()
bearings_undone = Signal()

#: With `party` and no handover, after a release or the raising of its curtain.
lines_released = Signal()
