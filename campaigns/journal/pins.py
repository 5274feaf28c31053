"""Pinning notes and rumours. Nothing here reads the map, so a pin tells nobody what lies under the fog."""

import uuid

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access.models import Membership
from campaigns.access.services import lock_campaign
from campaigns.feeds.publishing import publish
from campaigns.journal.authors import check_editor, check_writer, reword
from campaigns.journal.finding import pins_of
from campaigns.journal.models import Pin, Truth, Unpinned
from campaigns.journal.schemas import NewPin, PinChange, PinMessage, RefereePinMessage, pin_view
from campaigns.parties.models import Party
from rules.core.hexes import parse_label
from rules.core.refusal import Refusal

PINS_ON_A_MAP = 500


@transaction.atomic
def add_pin(author: Membership, party: Party, new: NewPin) -> Pin:
    check_writer(author)
    lock_campaign(party.campaign_id)
    if not party.is_active:
        raise Refusal("party_ended", f"{party.name} has ended, and takes no more pins.")
    if pins_of(party).count() >= PINS_ON_A_MAP:
        raise Refusal("too_many_pins", f"A party is limited to {PINS_ON_A_MAP} pins on a map. Remove one first.")
    column, row = parse_label(new.hex)
    pin = Pin(audience=party.audience, map=party.map, column=column, row=row, kind=new.kind, text=new.text)
    pin.author, pin.by = author, author.name
    _judge(author, pin, new.truth)
    pin.save()
    _announce(party, pin)
    return pin


@transaction.atomic
def change_pin(editor: Membership, party: Party, pin_id: uuid.UUID, changes: PinChange) -> Pin:
    pin = _take(editor, party, pin_id)
    known = pin_view(pin, referee=False)
    reword(editor, pin, changes.text)
    if pin.text != known.text:
        _take_down(pin, known.text)
    pin.kind = changes.kind or pin.kind
    _judge(editor, pin, changes.truth)
    pin.save()
    # A message that changed nothing would tell the players that the referee has made up their mind.
    _announce(party, pin, to_players=pin_view(pin, referee=False) != known)
    return pin


@transaction.atomic
def remove_pin(editor: Membership, party: Party, pin_id: uuid.UUID) -> None:
    pin = _take(editor, party, pin_id)
    _announce(party, pin, gone=True)
    _take_down(pin, pin.text)
    pin.delete()


def _take_down(pin: Pin, text: str) -> None:
    Unpinned.objects.create(audience_id=pin.audience_id, map_id=pin.map_id, column=pin.column, row=pin.row, text=text)


def _take(editor: Membership, party: Party, pin_id: uuid.UUID) -> Pin:
    lock_campaign(party.campaign_id)
    pin = get_object_or_404(pins_of(party), id=pin_id)
    check_editor(editor, pin)
    return pin


def _judge(writer: Membership, pin: Pin, truth: Truth | None) -> None:
    if truth and not writer.is_referee:
        raise PermissionDenied("Only a referee may say whether a rumour is true.")
    pin.truth = truth or pin.truth


def _announce(party: Party, pin: Pin, *, gone: bool = False, to_players: bool = True) -> None:
    def tell(audience_id: uuid.UUID, *, referee: bool) -> None:
        view = None if gone else pin_view(pin, referee=referee)
        news = {"party_id": party.pk, "map": pin.map_id, "id": pin.id, "pin": view}
        publish(audience_id, (RefereePinMessage if referee else PinMessage).model_validate(news))

    tell(party.campaign.referees.pk, referee=True)
    if to_players:
        tell(party.audience_id, referee=False)
