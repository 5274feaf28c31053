import uuid

from django.db import transaction
from django.dispatch import receiver

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.access.signals import access_changed
from campaigns.maps.models import Map
from campaigns.maps.signals import map_deleted, map_rescaled
from campaigns.parties.models import Character
from campaigns.play.services.calendars import changing_the_calendar
from campaigns.play.services.outcomes import announce_parties


@receiver(access_changed)
def free_the_characters_of_one_who_has_left(seat_id: uuid.UUID, **kwargs: object) -> None:
    characters = Character.objects.filter(player_id=seat_id)
    if Seat.objects.filter(pk=seat_id).exists() or not (any_one := characters.first()):
        return
    with transaction.atomic():
        campaign = lock_campaign(any_one.campaign_id)
        campaign.parties.update(revision=uuid.uuid4())
        parties = list(campaign.parties.in_play().filter(pk__in=characters.values("party")).select_related("map"))
        characters.update(player=None)
        announce_parties(campaign, parties)


@receiver(map_rescaled)
def announce_the_new_costs(map: Map, **kwargs: object) -> None:
    parties = map.campaign.parties.in_play().select_related("map")
    announce_parties(map.campaign, parties.known_to_be_on(map))
    announce_parties(map.campaign, parties.filter(map=map).exclude(pk__in=parties.known_to_be_on(map)), by_play=True)


@receiver(map_deleted)
def delete_its_generated_reminders(map: Map, **kwargs: object) -> None:
    if (reminders := map.campaign.reminders.filter(map=map, generated=True)).exists():
        with changing_the_calendar(map.campaign):
            reminders.delete()
