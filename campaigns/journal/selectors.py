"""Reads a party's notes, its recaps, its pins, and the maps that it has been on."""

import uuid

from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.models import Seat
from campaigns.journal.models import Note, Pin, Recap
from campaigns.journal.schemas import SheetNotes
from campaigns.parties.charts import maps_charted, on_map
from campaigns.parties.models import Party
from campaigns.parties.services import load_party


def notes_of(party: Party, *, referee: bool) -> QuerySet[Note]:
    notes = party.notes.order_by("day", "number")
    return notes if referee else notes.filter(secret=False, held=False)


def recaps_of(party: Party) -> QuerySet[Recap]:
    return party.recaps.defer("picture").annotate(picture_size=Length("picture")).order_by("number")


def last_recap(seat: Seat, party: Party | None = None) -> Recap | None:
    """The newest that this seat may read. With a party, only its own and those of parties that it has taken in."""
    parties = Party.objects.filter(campaign_id=seat.campaign_id).readable_by(seat).listed()
    if party:
        parties = parties.filter(Q(pk=party.pk) | Q(readers=party.audience_id))
    return Recap.objects.filter(party__in=parties).select_related("party").defer("picture").order_by("number").last()


def sheet_notes_of(seat: Seat, party: Party) -> list[SheetNotes]:
    """Every member's for a referee, and for a player those of their own characters."""
    members = {m.key: m.name for m in load_party(party).members if seat.is_referee or m.player == str(seat.pk)}
    rows = party.campaign.characters.filter(key__in=members).values_list("key", "id", "notes")
    notes = {key: SheetNotes(id=id, member=members[key], text=text) for key, id, text in rows}
    return [notes[key] for key in members if key in notes]


def sheet_notes_for(seat: Seat, party: Party, character_id: uuid.UUID) -> SheetNotes:
    for notes in sheet_notes_of(seat, party):
        if notes.id == character_id:
            return notes
    raise Http404


def pins_of(party: Party) -> QuerySet[Pin]:
    """The party's pins on its current map."""
    return Pin.objects.filter(audience_id=party.audience_id, map_id=party.map_id).order_by("number")


def on_charted_map(party: Party, map_id: uuid.UUID) -> Party:
    """A copy of the party placed on another map. Raises Http404 unless it has charted some of that map."""
    return on_map(party, get_object_or_404(maps_charted(party), pk=map_id))
