from django.urls import include, path

from campaigns.access import urls as access
from campaigns.feeds import urls as feeds
from campaigns.live import urls as live
from campaigns.maps import urls as maps
from campaigns.outset import urls as outset
from campaigns.parties import urls as parties
from campaigns.play import urls as play

APPS = (outset, live, play, parties, maps, feeds, access)

urlpatterns = [
    *(path("api/v1/", include(app.api_urlpatterns)) for app in APPS),
    *(path("", include(app.urlpatterns)) for app in APPS),
]
