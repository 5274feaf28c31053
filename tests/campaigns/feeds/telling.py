from django.db import transaction

from campaigns.access.services import lock_campaign
from campaigns.feeds.publishing import publish


def tell(audience, words):
    with transaction.atomic():
        lock_campaign(audience.campaign_id)
        return publish(audience.pk, {"type": "note", "words": words})
