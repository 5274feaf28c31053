from django.urls import path

from campaigns.access.urls import CAMPAIGN
from campaigns.play.urls import PARTY
from campaigns.search import api, views

urlpatterns = [path(PARTY + "pages/", views.given_pages, name="given-pages")]
api_urlpatterns = [
    path(CAMPAIGN + "search/", api.CampaignSearch.as_view(), name="api-search"),
    path(CAMPAIGN + "pages/<uuid:page_id>/mentions/", api.PageMentions.as_view(), name="api-page-mentions"),
    path(
        CAMPAIGN + "maps/<uuid:map_id>/hexes/<str:label>/mentions/", api.HexMentions.as_view(), name="api-hex-mentions"
    ),
    path(PARTY + "search/", api.PartySearch.as_view(), name="api-party-search"),
    path(PARTY + "pages/", api.GivenPages.as_view(), name="api-given-pages"),
]
