"""Pinning notes and rumours. Nothing here reads the map, so a pin tells nobody what lies under the fog."""

import uuid

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access.models import Membership
from campaigns.access.services import lock_campaign
from campaigns.feeds.publishing import publish
from campaigns.journal.authors import check_editor, check_writer, reword
from campaigns.journal.finding import pins_of
from campaigns.journal.models import Pin
from campaigns.journal.schemas import NewPin, PinChanges, PinMessage, PinView
from campaigns.parties.models import Party
from rules.core.hexes import parse_label
from rules.core.refusal import Refusal

PINS_ON_A_MAP = 500


@transaction.atomic
def add_pin(author: Membership, party: Party, new: NewPin) -> Pin:
    check_writer(author)
    lock_campaign(party.campaign_id)
    if pins_of(party).count() >= PINS_ON_A_MAP:
        raise Refusal("too_many_pins", f"A party is limited to {PINS_ON_A_MAP} pins on a map. Remove one first.")
    column, row = parse_label(new.hex)
    pin = party.audience.pins.create(
        map=party.map, column=column, row=row, kind=new.kind, text=new.text, author=author, by=author.name
    )
    _announce(party, pin, PinView.model_validate(pin))
    return pin


@transaction.atomic
def change_pin(editor: Membership, party: Party, pin_id: uuid.UUID, changes: PinChanges) -> Pin:
    pin = _take(editor, party, pin_id)
    reword(editor, pin, changes.text)
    pin.kind = changes.kind or pin.kind
    pin.save()
    _announce(party, pin, PinView.model_validate(pin))
    return pin


@transaction.atomic
def remove_pin(editor: Membership, party: Party, pin_id: uuid.UUID) -> None:
    pin = _take(editor, party, pin_id)
    _announce(party, pin, None)
    pin.delete()


def _take(editor: Membership, party: Party, pin_id: uuid.UUID) -> Pin:
    lock_campaign(party.campaign_id)
    pin = get_object_or_404(pins_of(party), id=pin_id)
    check_editor(editor, pin)
    return pin


def _announce(party: Party, pin: Pin, view: PinView | None) -> None:
    message = PinMessage(party_id=party.pk, map=pin.map_id, id=pin.id, pin=view).model_dump(mode="json")
    publish(party.campaign.referees.pk, message)
    publish(party.audience_id, message)
