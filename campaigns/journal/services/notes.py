"""Writing, changing and deleting the notes on a party's days."""

import uuid

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.feeds.redaction import redact_writing
from campaigns.feeds.services import publish
from campaigns.journal.models import Note
from campaigns.journal.permissions import check_editor, check_writer
from campaigns.journal.schemas import NewNote, NoteChange, NoteMessage, NoteView
from campaigns.journal.selectors import notes_of
from campaigns.parties.models import Party
from campaigns.play.selectors.curtain import held_entries
from rules.core.refusal import Refusal

NOTES_ON_A_DAY = 50


@transaction.atomic
def add_note(author: Seat, party: Party, new: NewNote) -> Note:
    check_writer(author)
    lock_campaign(party.campaign_id)
    party.refresh_from_db(fields=["day", "state", "released"])
    if party.state == "undone":
        raise Refusal("party_ended", f"The order that made {party.name} has been undone, so it takes no notes.")
    if new.day > party.last_day:
        raise Refusal("no_such_day", f"Day {new.day} has not begun, or has been undone.")
    note = Note(party=party, day=new.day, author=author, by=author.name, text=new.text, secret=new.secret)
    _check_place(note)
    note.save()
    _announce(note, players_had_it=False, new=True)
    return note


@transaction.atomic
def change_note(editor: Seat, party: Party, note_id: uuid.UUID, changes: NoteChange) -> Note:
    note = _lock_for_editing(editor, party, note_id)
    players_had_it = _players_have(note)
    note.reword(editor, changes.text)
    if changes.secret is not None and changes.secret != note.secret:
        note.secret = changes.secret
        _check_place(note)
    note.save()
    _announce(note, players_had_it=players_had_it)
    return note


@transaction.atomic
def delete_note(editor: Seat, party: Party, note_id: uuid.UUID) -> None:
    note = _lock_for_editing(editor, party, note_id)
    _announce(note, players_had_it=_players_have(note), gone=True)
    note.delete()


def move_notes(undone: Party, origin: Party) -> None:
    """When a party's creation is undone, its notes move to the party that it came from, on the same dates."""
    for note in undone.notes.order_by("number"):
        note.party, note.day = origin, max(0, note.day + undone.set_out - origin.set_out)
        note.save()
        _announce(note, players_had_it=False)


def release_notes(party: Party) -> None:
    """One whose day was undone unseen waits for it to be played again, or turns secret if the curtain is raised."""
    for note in party.notes.filter(held=True).order_by("number"):
        unreached = note.day > party.day
        if not (_is_behind_the_curtain(party, note.day) or (unreached and party.is_screened)):
            note.held, note.secret = False, unreached
            note.save()
            _announce(note, players_had_it=False)


def _is_behind_the_curtain(party: Party, day: int) -> bool:
    if not party.released:
        return False
    return party.released["party"]["state"] == "undone" or held_entries(party).filter(day__lte=day).exists()


def _players_have(note: Note) -> bool:
    return not (note.secret or note.held)


def _lock_for_editing(editor: Seat, party: Party, note_id: uuid.UUID) -> Note:
    lock_campaign(party.campaign_id)
    party.refresh_from_db(fields=["day", "state", "released"])
    note = get_object_or_404(notes_of(party, referee=editor.is_referee), id=note_id)
    check_editor(editor, note)
    return note


def _check_place(note: Note) -> None:
    if note.secret and not (note.author and note.author.is_referee):
        raise PermissionDenied("Only a referee's note can be for referees only.")
    note.held = not note.secret and not note.party.for_players and _is_behind_the_curtain(note.party, note.day)
    # Notes that players lack are counted separately, or reaching the limit would tell them that they exist.
    others = note.party.notes.filter(day=note.day, secret=note.secret).exclude(pk=note.pk)
    if (others.filter(held=False) if note.party.for_players else others).count() >= NOTES_ON_A_DAY:
        raise Refusal("too_many_notes", f"A day is limited to {NOTES_ON_A_DAY} notes. Add to one, or delete one.")


def _announce(note: Note, *, players_had_it: bool, gone: bool = False, new: bool = False) -> None:
    def message(view: NoteView | None, new: bool) -> NoteMessage:
        return NoteMessage(party_id=note.party_id, id=note.id, note=view, new=new)

    view = None if gone else NoteView.model_validate(note)
    publish(note.party.campaign.referees.pk, message(view, new))
    if players_had_it:
        redact_writing(note.party.audience_id, note.id)
    if players_had_it or _players_have(note):
        publish(note.party.audience_id, message(view if _players_have(note) else None, not players_had_it))
