import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access.selectors import referee_of
from campaigns.mapmaking.forms.maps import LAYOUTS
from campaigns.maps.selectors.maps import map_for
from campaigns.maps.selectors.pictures import picture_of

_ROUTES = {"picture": "api-picture", "file": "api-picture-file", "fit": "api-picture-fit"}


@require_safe
def picture(request: HttpRequest, campaign_id: uuid.UUID, map_id: uuid.UUID) -> HttpResponse:
    seat = referee_of(request, campaign_id)
    map = map_for(seat, map_id)
    urls = {name: reverse(route, args=[campaign_id, map_id]) for name, route in _ROUTES.items()}
    context = {
        "campaign": seat.campaign,
        "map": map,
        "pictured": bool(picture_of(map)),
        "layouts": LAYOUTS,
        "boot": {"urls": urls},
    }
    return render(request, "mapmaking/pictures/picture.html", context)
