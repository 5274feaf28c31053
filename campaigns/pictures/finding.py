"""The way from a map to its picture. The map comes from `maps.finding`, and the party from `parties.finding`."""

from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.pictures.models import Picture, Stage


def picture_of(map: Map) -> Picture | None:
    """For referees."""
    return map.pictures.filter(stage=Stage.READY).first()


def picture_for(party: Party) -> Picture | None:
    """For players, to whom a picture that is not safe is no picture."""
    return Picture.objects.filter(map_id=party.map_id, stage=Stage.READY, safe=True).first()
