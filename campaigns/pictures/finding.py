"""The way from a map to its picture. The map comes from `maps.finding`, and the party from `parties.finding`."""

from campaigns.access.services import Conflict
from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.pictures.alignment import Alignment
from campaigns.pictures.models import Picture, Status


def picture_of(map: Map) -> Picture | None:
    """For referees."""
    return map.pictures.filter(status=Status.READY).first()


def upload_to(map: Map) -> Picture | None:
    """The upload that is being cut, or has failed."""
    return map.pictures.exclude(status=Status.READY).first()


def aligned_picture_of(map: Map) -> tuple[Picture, Alignment]:
    picture = picture_of(map)
    if not picture or not (alignment := picture.alignment):
        raise Conflict("not_aligned", "This needs a picture whose grid has been aligned.")
    return picture, alignment


def picture_for(party: Party) -> Picture | None:
    """For players, to whom a picture that is not safe is no picture."""
    return Picture.objects.filter(map_id=party.map_id, status=Status.READY, safe=True).first()
