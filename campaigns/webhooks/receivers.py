import uuid

from django.dispatch import receiver

from campaigns.access.models import Seat
from campaigns.access.signals import referee_leaving
from campaigns.feeds.redaction import feed_redacted
from campaigns.webhooks.models import Webhook


@receiver(referee_leaving)
def pause_their_webhooks(seat: Seat, **kwargs: object) -> None:
    """The address may be their own, and would go on getting the campaign's secrets."""
    why = "Whoever gave its address is no longer a referee. Resume it if you trust the address."
    Webhook.objects.filter(made_by=seat).update(paused=why, test=None)


@receiver(feed_redacted)
def rewrite_outboxes(audience_id: uuid.UUID, seq: int, **kwargs: object) -> None:
    """A payload that still waits may hold what was taken back, so it is written again from the feed.

    Every webhook is locked, even one with nothing waiting, since it may be reading the feed as it was.
    """
    for hook in Webhook.objects.filter(audience_id=audience_id).select_for_update(no_key=True):
        if hook.outbox and hook.cursor >= seq:
            hook.cursor, hook.outbox = hook.outbox[0].get("after", hook.cursor - 1), []
            hook.save(update_fields=["cursor", "outbox"])
