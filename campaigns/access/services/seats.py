"""Changes to who sits at a campaign, and where."""

import uuid
from copy import copy

from django.db import transaction
from django.db.models import QuerySet

from campaigns.access.locks import lock_campaign
from campaigns.access.models import REFEREES_SIDE, Audience, Campaign, Invitation, Role, Seat, User
from campaigns.access.names import as_read, has_namesake, is_personal
from campaigns.access.signals import access_changed, people_changed, referee_leaving
from campaigns.common.exceptions import Refused


class NameTaken(Refused):
    def __init__(self, seat: Seat) -> None:
        super().__init__(f"{seat.campaign.name} already has someone called {seat.name}. Add an initial to the name.")


def locked_seat(seat: Seat) -> Seat:
    """Take the campaign's lock, and read a seat as it is now: another referee may have been quicker."""
    lock_campaign(seat.campaign_id)
    if current := Seat.objects.filter(pk=seat.pk).first():
        return current
    raise Refused(f"{seat.name} is no longer in this campaign.")


@transaction.atomic
def add_seat(campaign: Campaign, *, name: str, role: str, audience: Audience, user: User | None = None) -> Seat:
    """The first person to referee a campaign owns it."""
    _check_seat(campaign.pk, role, audience)
    if lock_campaign(campaign.pk).deleted:
        raise Refused(f"{campaign.name} has been deleted.")
    owns = user is not None and role == Role.REFEREE and not campaign.seats.filter(is_owner=True).exists()
    seat = Seat(campaign=campaign, user=user, name=name, role=role, audience=audience, is_owner=owns)
    if has_namesake(seat):
        raise NameTaken(seat)
    seat.save(force_insert=True)
    people_changed.send(Seat, campaign_id=campaign.pk)
    return seat


def new_guest(name: str) -> User:
    return User.objects.create_user(f"guest-{uuid.uuid4().hex}", name=name)


@transaction.atomic
def add_guest(campaign: Campaign, *, name: str, role: str, audience: Audience) -> Seat:
    return add_seat(campaign, name=name, role=role, audience=audience, user=new_guest(name))


@transaction.atomic
def move_seat(seat: Seat, *, name: str, role: str, audience: Audience) -> None:
    _check_seat(seat.campaign_id, role, audience)
    lock_campaign(seat.campaign_id)
    _check_new_name(seat, name, role)
    seat.name, seat.role, seat.audience = name, role, audience
    seat.save(update_fields=["name", "role", "audience"])
    access_changed.send(Seat, seat_id=seat.pk)
    people_changed.send(Seat, campaign_id=seat.campaign_id)


@transaction.atomic
def rename_seat(seat: Seat, name: str) -> None:
    seat = locked_seat(seat)
    _check_new_name(seat, name, seat.role)
    seat.name = name
    seat.save(update_fields=["name"])
    people_changed.send(Seat, campaign_id=seat.campaign_id)


@transaction.atomic
def change_seat(seat: Seat, *, role: str, audience: Audience) -> Seat:
    """A referee's move: to another party, up to the referees, or down from them."""
    seat = locked_seat(seat)
    if (seat.role, seat.audience_id) == (role, audience.pk):
        return seat
    if seat.is_owner:
        raise Refused(f"{seat.name} owns this campaign, and is a referee until they hand it over.")
    if seat.user is None and role != seat.role:
        raise Refused(f"A token keeps its role. Make another for {seat.name}.")
    if seat.user and role == Role.OBSERVER:
        raise Refused("Only a token can be a read-only referee.")
    if seat.user and seat.user.is_guest and role == Role.REFEREE:
        raise Refused(f"Referees need a password. Ask {seat.name} to choose one on their account page first.")
    if seat.is_referee:
        _revoke_what_was_seen_by(seat)
    elif role == Role.REFEREE:
        seat.invitations.all().delete()
    move_seat(seat, name=seat.name, role=role, audience=audience)
    return seat


@transaction.atomic
def remove_seat(seat: Seat) -> None:
    """Take away a seat with its tokens, and every way by which its holder could come straight back."""
    seat = locked_seat(seat)
    if seat.is_owner:
        raise Refused(f"{seat.name} owns this campaign, and stays until they hand it over.")
    _revoke_what_was_seen_by(seat)
    Seat.objects.filter(pk=seat.pk).delete()
    access_changed.send(Seat, seat_id=seat.pk)
    people_changed.send(Seat, campaign_id=seat.campaign_id)


def _revoke_what_was_seen_by(seat: Seat) -> None:
    if seat.user_id or seat.role == Role.REFEREE:
        _links_known_to(seat).delete()
    if seat.role == Role.REFEREE:
        referee_leaving.send(Seat, seat=seat)
        # Any of them may have a browser that came in by this referee's rejoin code.
        for player in seat.campaign.seats.filter(user__isnull=False).exclude(role=Role.REFEREE):
            access_changed.send(Seat, seat_id=player.pk)
    for bot in _bots_made_by(seat):
        remove_seat(bot)


def _bots_made_by(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(tokens__made_by=seat, user=None)


def with_bots(seat: Seat) -> list[Seat]:
    """A referee, and all the bots that go when they do."""
    return [seat, *(each for bot in _bots_made_by(seat) for each in with_bots(bot))]


def _links_known_to(seat: Seat) -> QuerySet[Invitation]:
    """Players go from party to party, so they may have seen the shared link of any."""
    links = Invitation.objects.within(seat.campaign_id)
    return links if seat.is_referee else links.filter(role__in=[Role.PLAYER, Role.SPECTATOR])


def _check_new_name(seat: Seat, name: str, role: str) -> None:
    """Namesakes that a campaign already has may stay, and move about."""
    changed = copy(seat)
    changed.name, changed.role = name, role
    is_new = as_read(name) != as_read(seat.name) or (is_personal(changed) and not is_personal(seat))
    if is_new and has_namesake(changed):
        raise NameTaken(changed)


def _check_seat(campaign_id: uuid.UUID, role: str, audience: Audience) -> None:
    if audience.campaign_id != campaign_id:
        raise Refused(f"{audience.name} belongs to another campaign.")
    if audience.for_referees != (Role(role) in REFEREES_SIDE):
        raise Refused("Referees sit with the referees, and everyone else with a party.")
