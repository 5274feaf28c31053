"""Pins follow their chart: they are copied when it is shared, and moved when a lost party finds its bearings."""

from django.dispatch import receiver

from campaigns.journal.services.notes import move_notes, release_notes
from campaigns.journal.services.pins import announce_pin
from campaigns.journal.services.pooled_pins import pool_pins, unpool_pins
from campaigns.journal.services.recaps import move_recaps
from campaigns.parties.models import Party
from campaigns.play.history import Handover, PinShift
from campaigns.play.signals import bearings_found, bearings_undone, charts_shared, lines_released, sharing_undone


@receiver(charts_shared)
def share_pins(giver: Party, heir: Party, handover: Handover, **kwargs: object) -> None:
    pool_pins(giver, heir, handover)


@receiver(sharing_undone)
def hand_back_writing(giver: Party, heir: Party, handover: Handover, **kwargs: object) -> None:
    unpool_pins(giver, heir, handover)
    if handover.made:
        move_notes(heir, giver)
        move_recaps(heir, giver)


@receiver(bearings_found)
def put_pins_right(party: Party, handover: Handover, **kwargs: object) -> None:
    for pin in party.audience.pins.filter(map=party.map).order_by("number"):
        if pin.true_column is not None and pin.true_row is not None:
            shift = PinShift(id=pin.id, old=(pin.column, pin.row), new=(pin.true_column, pin.true_row))
            handover.pins_shifted.append(shift)
            (pin.column, pin.row), pin.true_column, pin.true_row = shift.new, None, None
            pin.save()
            announce_pin(party, pin)


@receiver(bearings_undone)
def put_pins_back(party: Party, handover: Handover, **kwargs: object) -> None:
    """Undoes `put_pins_right`, except for pins that someone has moved since."""
    for shift in handover.pins_shifted:
        if pin := party.audience.pins.filter(id=shift.id, column=shift.new[0], row=shift.new[1]).first():
            (pin.column, pin.row), (pin.true_column, pin.true_row) = shift.old, shift.new
            pin.save()
            announce_pin(party, pin)


@receiver(lines_released)
def let_notes_through(party: Party, **kwargs: object) -> None:
    release_notes(party)
