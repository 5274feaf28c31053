import uuid

from django.dispatch import receiver

from campaigns.access.models import Audience
from campaigns.access.signals import people_changed
from campaigns.feeds.messages import PeopleMessage
from campaigns.feeds.publishing import publish


@receiver(people_changed)
def tell_referees_of_people(campaign_id: uuid.UUID, **kwargs: object) -> None:
    referees = Audience.objects.get(campaign_id=campaign_id, for_referees=True)
    publish(referees.pk, PeopleMessage())
