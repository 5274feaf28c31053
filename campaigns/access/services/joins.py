"""Accepting an invitation, of each kind."""

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Audience, Invitation, Role, Seat, User
from campaigns.access.services.accounts import create_account, lock_account, reset_password
from campaigns.access.services.invitations import SPENT, may_rejoin, may_reset, use
from campaigns.access.services.seats import add_guest, add_seat, locked_seat, move_seat
from campaigns.access.signals import access_changed, first_account_made
from campaigns.common.exceptions import Refused


@transaction.atomic
def make_first_account(invitation: Invitation, *, name: str, username: str, password: str) -> User:
    use(invitation)
    if User.objects.filter(is_superuser=True).exists():
        raise Refused("This server already has its first account.")
    user = create_account(name=name, username=username, password=password, operator=True)
    Invitation.objects.filter(kind=Invitation.Kind.FIRST_ACCOUNT).delete()
    first_account_made.send(User, user=user)
    return user


@transaction.atomic
def rejoin(invitation: Invitation) -> Seat:
    """A rejoin code takes the seat from every browser that has it. A demo's link only adds one."""
    if invitation.seat is None:
        raise Refused(SPENT)
    seat = locked_seat(invitation.seat)
    use(invitation)
    if invitation.kind == Invitation.Kind.DEMO:
        return seat
    if not may_rejoin(seat):
        raise Refused(SPENT)
    seat.rejoins += 1
    seat.save(update_fields=["rejoins"])
    access_changed.send(Seat, seat_id=seat.pk)
    return seat


def account_to_reset(invitation: Invitation) -> User | None:
    """Asked again when the link is used, since a player may have joined another campaign meanwhile."""
    seat = invitation.seat
    return seat.user if seat and may_reset(seat) else invitation.user


@transaction.atomic
def reset(invitation: Invitation, user: User, password: str) -> User:
    lock_account(user)
    use(invitation)
    if account_to_reset(invitation) != user:
        raise Refused(SPENT)
    reset_password(user, password)
    return user


@transaction.atomic
def join(invitation: Invitation, *, name: str, user: User | None, seat: Seat | None = None) -> Seat:
    """Seat a user where the invitation says, or with no user a new guest. `seat` is the one that they came with."""
    if user:
        lock_account(user)
    campaign = lock_campaign(audience_of(invitation).campaign_id)
    use(invitation)
    audience = audience_of(invitation)
    if user is None:
        return add_guest(campaign, name=name, role=invitation.role, audience=audience)
    if seat:
        if improves_on(invitation, seat := locked_seat(seat)):
            move_seat(seat, name=name, role=invitation.role, audience=audience)
        return seat
    if user.seats.filter(campaign=campaign).exists():
        raise Refused("You joined this campaign on another device. Ask its referee for your rejoin code.")
    return add_seat(campaign, name=name, role=invitation.role, audience=audience, user=user)


@transaction.atomic
def join_with_new_account(invitation: Invitation, *, name: str, username: str, password: str) -> User:
    user = create_account(name=name, username=username, password=password)
    join(invitation, name=name, user=user)
    return user


def improves_on(invitation: Invitation, seat: Seat) -> bool:
    """Whether a member has anything to gain by a link. Trying out a code never costs anyone their role."""
    if seat.is_referee or (seat.may_order and invitation.role == Role.SPECTATOR):
        return False
    return (seat.role, seat.audience_id) != (invitation.role, audience_of(invitation).pk)


def audience_of(invitation: Invitation) -> Audience:
    """Where a link leads now. That of a party which has ended follows its people, once they have been told."""
    if invitation.audience_id is None:
        raise Refused(SPENT)
    audience = Audience.objects.select_related("campaign", "party").get(pk=invitation.audience_id)
    party, passed = getattr(audience, "party", None), set()
    while party and not party.as_released().is_active:
        passed.add(party)  # one may have joined its own offshoot, which then ended with no heir
        if not (party := party.as_released().heir or party.origin) or party in passed:
            raise Refused(f"{audience.name} has ended.")
        audience = party.audience
    return audience
