"""Accepting an invitation, of each kind."""

from django.db import transaction

from campaigns.access.accounts import create_account, withdraw_other_ways_in
from campaigns.access.invitations import SPENT, may_rejoin_by_link, use
from campaigns.access.models import Audience, Invitation, Membership, Role, User
from campaigns.access.services import Refused, add_guest, add_member, lock_campaign, move_member
from campaigns.access.signals import first_account_made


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
def rejoin(invitation: Invitation) -> User:
    use(invitation)
    membership = invitation.membership
    if membership is None or membership.user is None or not may_rejoin_by_link(membership):
        raise Refused(SPENT)
    return membership.user


@transaction.atomic
def join(invitation: Invitation, *, name: str, user: User | None) -> User:
    """Seat a user where the invitation says, or with no user a new guest."""
    audience = audience_of(invitation)
    campaign = lock_campaign(audience.campaign_id)
    use(invitation)
    _check_name_is_free(name, invitation, user)
    if user is None:
        return User.objects.get(memberships=add_guest(campaign, name=name, role=invitation.role, audience=audience))
    if seat := user.memberships.filter(campaign=campaign).first():
        if improves_on(invitation, seat):
            move_member(seat, name=name, role=invitation.role, audience=audience)
        return user
    if user.is_guest:
        _sign_out_everywhere(user)
    add_member(campaign, name=name, role=invitation.role, audience=audience, user=user)
    return user


@transaction.atomic
def join_with_new_account(invitation: Invitation, *, name: str, username: str, password: str) -> User:
    return join(invitation, name=name, user=create_account(name=name, username=username, password=password))


def improves_on(invitation: Invitation, seat: Membership) -> bool:
    """Whether a member has anything to gain by a link. Trying out a code never costs anyone their role."""
    if seat.is_referee or (seat.may_order and invitation.role == Role.SPECTATOR):
        return False
    return (seat.role, seat.audience_id) != (invitation.role, invitation.audience_id)


def audience_of(invitation: Invitation) -> Audience:
    if invitation.audience is None:
        raise Refused(SPENT)
    return invitation.audience


def _check_name_is_free(name: str, invitation: Invitation, user: User | None) -> None:
    players = audience_of(invitation).memberships.filter(role=Role.PLAYER)
    others = players.exclude(user=user) if user else players
    if invitation.role == Role.PLAYER and others.filter(name__iexact=name).exists():
        raise Refused(
            f"{name} is already here. If that is you, ask the referee for your rejoin code; if not, add an initial."
        )


def _sign_out_everywhere(guest: User) -> None:
    """The referee of a guest's first campaign may have used their rejoin code, and must not follow them to another."""
    guest.set_unusable_password()  # a new random value each time
    guest.save(update_fields=["password"])
    withdraw_other_ways_in(guest)
