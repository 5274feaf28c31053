"""Pinning notes and rumours. Nothing here reads the map, so a pin tells nobody what lies under the fog."""

import uuid

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.feeds.redaction import redact_writing
from campaigns.feeds.services import publish
from campaigns.journal.lineages import new_lineage, reworded
from campaigns.journal.models import Pin, Truth, Unpinned
from campaigns.journal.permissions import check_editor, check_writer
from campaigns.journal.schemas import NewPin, PinChange, PinMessage, RefereePinMessage, pin_view
from campaigns.journal.selectors import pins_of
from campaigns.parties.models import Party
from campaigns.play.world import scene_of
from rules.core.bearings import hex_meant
from rules.core.hexes import parse_label
from rules.core.refusal import Refusal

PINS_ON_A_MAP = 500


@transaction.atomic
def add_pin(author: Seat, party: Party, new: NewPin) -> Pin:
    check_writer(author)
    _lock(party)
    if not party.is_active:
        raise Refusal("party_ended", f"{party.name} has ended, and takes no more pins.")
    _check_players_are_there(party)
    if pins_of(party).count() >= PINS_ON_A_MAP:
        raise Refusal("too_many_pins", f"A party is limited to {PINS_ON_A_MAP} pins on a map. Remove one first.")
    pin = Pin(audience=party.audience, map=party.map, kind=new.kind, text=new.text, lineage=new_lineage())
    pin.author, pin.by = author, author.name
    _set_hex(party, pin, new.hex)
    _set_truth(author, pin, new.truth)
    pin.save()
    announce_pin(party, pin, new=True)
    return pin


@transaction.atomic
def change_pin(editor: Seat, party: Party, pin_id: uuid.UUID, changes: PinChange) -> Pin:
    pin = _lock_for_editing(editor, party, pin_id)
    known = pin_view(pin, referee=False)
    pin.reword(editor, changes.text)
    if pin.text != known.text:
        pin.lineage = reworded(pin.lineage, pin.text)
    if changes.hex and parse_label(changes.hex) != (pin.column, pin.row):
        _set_hex(party, pin, changes.hex)
    pin.kind = changes.kind or pin.kind
    pin.moves += (pin.label, pin.kind) != (known.hex, known.kind)
    _set_truth(editor, pin, changes.truth)
    pin.save()
    # Players get no message if only the truth changed: it would tell them that the referee has decided it.
    announce_pin(party, pin, to_players=pin_view(pin, referee=False) != known)
    return pin


@transaction.atomic
def remove_pin(editor: Seat, party: Party, pin_id: uuid.UUID) -> None:
    pin = _lock_for_editing(editor, party, pin_id)
    announce_pin(party, pin, gone=True)
    Unpinned.objects.create(audience_id=pin.audience_id, lineage=pin.lineage)
    pin.delete()


def announce_pin(party: Party, pin: Pin, *, new: bool = False, gone: bool = False, to_players: bool = True) -> None:
    def tell(audience_id: uuid.UUID, *, referee: bool) -> None:
        view = None if gone else pin_view(pin, referee=referee)
        news = {"party_id": party.pk, "map": pin.map_id, "id": pin.id, "pin": view}
        publish(audience_id, (RefereePinMessage if referee else PinMessage).model_validate(news))

    tell(party.campaign.referees.pk, referee=True)
    if to_players:
        if not new:
            redact_writing(party.audience_id, pin.id)
        tell(party.audience_id, referee=False)


def _lock(party: Party) -> None:
    """Locks the campaign and reloads the party, which an order may have moved or ended during the wait."""
    party.refresh_from_db(from_queryset=lock_campaign(party.campaign_id).parties.select_related("map"))


def _check_players_are_there(party: Party) -> None:
    """Players get a pin at once, so one on a map that they have not reached would tell them of it."""
    known = party.as_released()
    if party.released and (known.map_id != party.map_id or known.state == "undone"):
        raise Refusal("not_released", "The party's coming here is still behind the curtain. Release it first.")


def _lock_for_editing(editor: Seat, party: Party, pin_id: uuid.UUID) -> Pin:
    _lock(party)
    _check_players_are_there(party)
    pin = get_object_or_404(pins_of(party), id=pin_id)
    check_editor(editor, pin)
    return pin


def _set_hex(party: Party, pin: Pin, label: str) -> None:
    """Puts the pin on a hex. If the party is lost, the true hex is stored too, for referees only."""
    scene, grid = scene_of(party), party.map.grid
    hex = grid.parse(label)
    meant = hex_meant(scene.party, hex, scene.charted(hex))
    pin.column, pin.row = grid.offset(hex)
    pin.true_column, pin.true_row = (None, None) if meant == hex else grid.offset(meant)


def _set_truth(writer: Seat, pin: Pin, truth: Truth | None) -> None:
    if truth and not writer.is_referee:
        raise PermissionDenied("Only a referee may say whether a rumour is true.")
    pin.truth = truth or pin.truth
