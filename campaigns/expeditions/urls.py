from django.urls import path

from campaigns.expeditions import api, pages
from campaigns.play.urls import CAMPAIGN

urlpatterns = [
    path(CAMPAIGN + "expeditions/", pages.expeditions, name="expeditions"),
    path(CAMPAIGN + "expeditions/<uuid:map_id>/<slug:listed>/", pages.listing, name="expeditions-list"),
]

api_urlpatterns = [
    path(CAMPAIGN + "characters/", api.Characters.as_view(), name="api-characters"),
    path(CAMPAIGN + "towns/", api.Towns.as_view(), name="api-towns"),
]
