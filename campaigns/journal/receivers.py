"""Pins travel with the chart that they are stuck in."""

import uuid

from django.dispatch import receiver

from campaigns.journal.models import Pin
from campaigns.parties.models import Party
from campaigns.play.signals import pins_shared, pins_taken_back

_SAYING = ("map_id", "column", "row", "text")


@receiver(pins_shared)
def copy_pins(giver: Party, heir: Party, copies: list[uuid.UUID], **kwargs: object) -> None:
    """But for those that the heir has or has had, as a town has the ones that an expedition set out with."""
    known = {*heir.audience.pins.values_list(*_SAYING), *heir.audience.unpinned.values_list(*_SAYING)}
    pins = [
        Pin(**fields | {"number": None, "id": uuid.uuid4(), "audience_id": heir.audience_id})
        for fields in giver.audience.pins.order_by("number").values()
        if tuple(fields[name] for name in _SAYING) not in known  # type: ignore[literal-required]
    ]
    copies.extend(pin.id for pin in Pin.objects.bulk_create(pins))


@receiver(pins_taken_back)
def remove_copies(ids: list[uuid.UUID], **kwargs: object) -> None:
    Pin.objects.filter(id__in=ids).delete()
