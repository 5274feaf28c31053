from django.urls import URLPattern, path

from campaigns.feeds.api import RefereesFeed

urlpatterns: list[URLPattern] = []
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/feed/", RefereesFeed.as_view(), name="api-referees-feed")]
