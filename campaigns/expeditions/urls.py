from django.urls import path

from campaigns.expeditions import api, pages
from campaigns.expeditions.lists import LISTS
from campaigns.play.urls import CAMPAIGN

urlpatterns = [
    path(CAMPAIGN + "expeditions/", pages.expeditions, name="expeditions"),
    *(
        path(
            f"{CAMPAIGN}expeditions/<uuid:map_id>/{name}/", pages.listing, {"listed": name}, name=f"expeditions-{name}"
        )
        for name in LISTS
    ),
]

api_urlpatterns = [
    path(CAMPAIGN + "characters/", api.Characters.as_view(), name="api-characters"),
    path(CAMPAIGN + "towns/", api.Towns.as_view(), name="api-towns"),
]
