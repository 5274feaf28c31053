from django.dispatch import receiver

from campaigns.access.models import Membership
from campaigns.access.signals import referee_leaving
from campaigns.webhooks.models import Webhook


@receiver(referee_leaving)
def pause_their_webhooks(seat: Membership, **kwargs: object) -> None:
    """The address may be their own, and would go on getting the campaign's secrets."""
    why = "Whoever gave its address is no longer a referee. Resume it if you trust the address."
    Webhook.objects.filter(maker=seat).update(paused=why, test=None)
