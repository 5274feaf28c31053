"""What a referee does with webhooks. Only the worker uses the network."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Audience, Seat
from campaigns.access.services.tokens import may_let_people_in
from campaigns.common.exceptions import Refused
from campaigns.common.jobs import enqueue
from campaigns.feeds.selectors import latest_seq
from campaigns.webhooks.models import CHARACTERS_IN_A_URL, Kind, Webhook
from campaigns.webhooks.schemas import Skip, shown_url
from campaigns.webhooks.signatures import new_secret
from campaigns.webhooks.tasks import deliver

WEBHOOKS_IN_A_CAMPAIGN = 20


@transaction.atomic
def add_webhook(audience: Audience, kind: str, url: str, made_by: Seat | None = None) -> Webhook:
    """It starts with the feed's next message."""
    _check(kind, url, made_by)
    lock_campaign(audience.campaign_id)
    if Webhook.objects.filter(audience__campaign_id=audience.campaign_id).count() >= WEBHOOKS_IN_A_CAMPAIGN:
        raise Refused(f"A campaign has at most {WEBHOOKS_IN_A_CAMPAIGN} webhooks. Delete one first.")
    return Webhook.objects.create(
        audience=audience, kind=kind, url=url, made_by=made_by, cursor=latest_seq(audience.pk)
    )


def change_address(hook: Webhook, url: str, made_by: Seat | None = None) -> None:
    if url == shown_url(hook):  # a client has sent back what it read, mask and all
        return
    _check(hook.kind, url, made_by)
    with _changing(hook):
        hook.url, hook.made_by = url, made_by
        hook.reset_backoff()


def pause(hook: Webhook) -> None:
    with _changing(hook):
        hook.paused = hook.paused or "A referee paused it."


def resume(hook: Webhook, skip: Skip = "none") -> None:
    """Also retries a failing webhook at once."""
    with _changing(hook):
        latest = latest_seq(hook.audience_id)
        if skip == "all":
            hook.outbox, hook.cursor = [], latest
        elif skip == "one" and hook.outbox:
            del hook.outbox[0]
        elif skip == "one":
            hook.cursor = min(hook.cursor + 1, latest)
        hook.paused = ""
        hook.reset_backoff()
        enqueue(deliver, hook)


def ask_for_test(hook: Webhook) -> None:
    with _changing(hook):
        hook.test = hook.test or uuid.uuid4()
        enqueue(deliver, hook)


def secret_of(hook: Webhook) -> str:
    if hook.kind != Kind.SIGNED:
        raise Refused("Posts to Discord are not signed, so this webhook has no secret.")
    return hook.secret


def rotate_secret(hook: Webhook) -> None:
    with _changing(hook):
        hook.old_secret, hook.secret, hook.rotated = secret_of(hook), new_secret(), timezone.now()


@transaction.atomic
def remove_webhook(hook: Webhook) -> None:
    _lock(hook)  # or a worker could log a delivery between the log's deletion and the webhook's
    hook.delete()


def _check(kind: str, url: str, made_by: Seat | None) -> None:
    from campaigns.webhooks.address_policy import BadAddress, check_url
    from campaigns.webhooks.discord import is_discord

    if made_by and not may_let_people_in(made_by):
        raise PermissionDenied("A token that expires cannot give an address for a webhook, which would outlast it.")
    if len(url) > CHARACTERS_IN_A_URL:
        raise BadAddress(f"An address has at most {CHARACTERS_IN_A_URL:,} characters.")
    address = check_url(url)
    if is_discord(address) and kind != Kind.DISCORD:
        raise BadAddress("That is a Discord address, and Discord cannot read signed JSON. Choose the Discord kind.")
    if is_discord(address) and not (address.scheme == "https" and "/webhooks/" in address.path):
        raise BadAddress("That is not a webhook's address. In Discord, copy one from a channel's Integrations.")


@contextmanager
def _changing(hook: Webhook) -> Iterator[None]:
    with transaction.atomic():
        _lock(hook)
        yield
        hook.save()


def _lock(hook: Webhook) -> None:
    try:
        hook.refresh_from_db(from_queryset=Webhook.objects.select_for_update(no_key=True))
    except Webhook.DoesNotExist:
        raise Http404 from None
