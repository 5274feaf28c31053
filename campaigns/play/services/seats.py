"""Moves players' seats to follow their characters.

All of it runs under the campaign's lock, after parties are saved.
"""

import uuid
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.access.models import Invitation, Role, Seat
from campaigns.access.services.seats import move_seat
from campaigns.parties.models import Character, Party
from campaigns.parties.services import load_party
from campaigns.play.history import Handover, Moved
from rules.core import party as engine
from rules.core.members import PERSON


class Change(NamedTuple):
    row: Party
    old: engine.Party
    new: engine.Party


def follow(changes: Iterable[Change], handover: Handover) -> None:
    """Move seats after an order, and note each move in its handover."""
    for row, old, new in changes:
        if old.state == "active" and new.state != "active":
            _disperse(row, handover)
        elif newcomers := _players(new) - _players(old):
            seats = row.campaign.seats.filter(pk__in=newcomers, role=Role.PLAYER)
            for seat in seats.exclude(audience_id=row.audience_id):
                if not _is_held(seat, row):
                    handover.seats.append(_move(seat, row))


def put_back(changes: Iterable[Change], undone: Iterable[Handover]) -> None:
    """Undoes the moves that `follow` made, except for a seat that has been moved again since."""
    for handover in undone:
        for moved in reversed(handover.seats):
            if seat := Seat.objects.filter(pk=moved.id, audience_id=moved.new).first():
                _move(seat, _successor(moved.old))
        for moved in handover.invitations:
            Invitation.objects.filter(pk=moved.id, audience_id=moved.new).update(audience_id=moved.old)
    for row, old, new in changes:
        if new.state == "undone" and row.origin:
            row.audience.invitations.update(audience_id=row.origin.audience_id)
            for seat in row.audience.seats.all():
                _move(seat, row.origin)
        elif new.state != old.state:
            row.witnesses.clear()


def _players(party: engine.Party) -> set[str]:
    return {member.player for member in party.members if member.player and member.present and member.is_person}


def _parties_of(seat: Seat) -> list[Party]:
    """Those in which the player has someone, as far as the curtain has let players see."""
    people = Character.objects.filter(player=seat, kind=PERSON, party__state="active", party__released__isnull=True)
    here = people.exclude(status__in=("dead", "left")).select_related("party")
    behind = (party.as_released() for party in seat.campaign.parties.behind())
    known = [party for party in behind if party.is_active and str(seat.pk) in _players(load_party(party))]
    return [*(person.party for person in here if person.party), *known]


def _is_held(seat: Seat, wanted_in: Party) -> bool:
    """Whether the player stays with a character in their current party.

    One in a town does not hold them back from an expedition.
    """
    beside = (party for party in _parties_of(seat) if party.audience_id == seat.audience_id)
    return any(wanted_in.is_town or not party.is_town for party in beside)


def _disperse(ended: Party, handover: Handover) -> None:
    """Moves an ended party's seats to its heir.

    If that is a town, a player with a character on another expedition goes there instead.
    """
    heir, seats = ended.heir, list(ended.audience.seats.all())
    ended.witnesses.set(seats)
    for seat in seats:
        theirs = [] if heir and not heir.is_town else _parties_of(seat)
        if party := next((party for party in theirs if not party.is_town), heir):
            handover.seats.append(_move(seat, party))
    if heir:
        links = ended.audience.invitations
        handover.invitations = [Moved(id=link.pk, old=ended.audience_id, new=heir.audience_id) for link in links.all()]
        links.update(audience_id=heir.audience_id)


def _successor(audience_id: uuid.UUID) -> Party:
    """An audience's party, or if that has ended, the one in which its players now sit."""
    party = Party.objects.get(audience_id=audience_id)
    while not party.is_active and (later := party.origin if party.state == "undone" else party.heir):
        party = later
    return party


def _move(seat: Seat, party: Party) -> Moved:
    moved = Moved(id=seat.pk, old=seat.audience_id, new=party.audience_id)
    move_seat(seat, name=seat.name, role=seat.role, audience=party.audience)
    return moved
