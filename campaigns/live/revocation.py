"""Sockets outlive the sessions and tokens that opened them, unless they are told."""

import uuid

from django.dispatch import receiver

from campaigns.access.signals import access_changed
from campaigns.feeds.pushing import push_on_commit


def member_group(membership_id: uuid.UUID) -> str:
    return f"member.{membership_id}"


@receiver(access_changed)
def have_sockets_recheck(membership_id: uuid.UUID, **kwargs: object) -> None:
    # Each socket asks for itself, so signing out on a phone leaves the same person's laptop alone.
    push_on_commit(member_group(membership_id), {"type": "access.changed"})
