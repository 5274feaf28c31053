"""Changes to campaigns and to who sits at them."""

import uuid

from django.db import transaction
from django.db.models import QuerySet

from campaigns.access.models import Audience, Campaign, Invitation, Membership, Role, User
from campaigns.access.signals import access_changed, people_changed


class Refused(Exception):
    """A change that cannot be made. Its text is a sentence for the person who asked."""


def lock_campaign(campaign_id: uuid.UUID | str) -> Campaign:
    """Make every other writer to this campaign wait until the current transaction ends."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


@transaction.atomic
def create_campaign(name: str, ruleset: str, referee: User | None) -> Campaign:
    campaign = Campaign.objects.create(name=name, ruleset=ruleset)
    referees = Audience.objects.create(campaign=campaign, name="Referees", for_referees=True)
    if referee is not None:
        campaign.memberships.create(user=referee, name=str(referee), role=Role.REFEREE, audience=referees)
    return campaign


@transaction.atomic
def add_member(campaign: Campaign, *, name: str, role: str, audience: Audience, user: User | None = None) -> Membership:
    _check_seat(campaign.pk, role, audience)
    lock_campaign(campaign.pk)
    membership = campaign.memberships.create(user=user, name=name, role=role, audience=audience)
    people_changed.send(Membership, campaign_id=campaign.pk)
    return membership


@transaction.atomic
def add_guest(campaign: Campaign, *, name: str, role: str, audience: Audience) -> Membership:
    guest = User.objects.create_user(f"guest-{uuid.uuid4().hex}", name=name)
    return add_member(campaign, name=name, role=role, audience=audience, user=guest)


@transaction.atomic
def move_member(membership: Membership, *, name: str, role: str, audience: Audience) -> None:
    _check_seat(membership.campaign_id, role, audience)
    lock_campaign(membership.campaign_id)
    membership.name, membership.role, membership.audience = name, role, audience
    membership.save(update_fields=["name", "role", "audience"])
    access_changed.send(Membership, membership_id=membership.pk)
    people_changed.send(Membership, campaign_id=membership.campaign_id)


@transaction.atomic
def remove_member(membership: Membership) -> None:
    """Take away a seat with its tokens, and every link by which its holder could come straight back."""
    campaign = lock_campaign(membership.campaign_id)
    other_referees = campaign.memberships.filter(role=Role.REFEREE, user__isnull=False).exclude(pk=membership.pk)
    if membership.is_referee and membership.user_id and not other_referees.exists():
        raise Refused(f"{membership.name} is the only referee. Invite another one first.")
    if membership.user_id:
        _links_known_to(membership).delete()
    Membership.objects.filter(pk=membership.pk).delete()
    access_changed.send(Membership, membership_id=membership.pk)
    people_changed.send(Membership, campaign_id=campaign.pk)


def _links_known_to(membership: Membership) -> QuerySet[Invitation]:
    if membership.is_referee:
        return Invitation.objects.within(membership.campaign_id)
    return Invitation.objects.filter(audience_id=membership.audience_id)


def _check_seat(campaign_id: uuid.UUID, role: str, audience: Audience) -> None:
    if audience.campaign_id != campaign_id:
        raise Refused(f"{audience.name} belongs to another campaign.")
    if audience.for_referees != (Role(role) == Role.REFEREE):
        raise Refused("Referees sit with the referees, and everyone else with a party.")
