"""How the apps above this one take part in an order. Both are sent under the campaign's lock."""

from django.dispatch import Signal

#: With `giver` and `heir`, two parties. A receiver copies the pins, and adds their ids to the list `copies`.
pins_shared = Signal()

#: With `ids`, those copies, when the order is undone.
pins_taken_back = Signal()
