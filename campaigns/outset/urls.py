from django.urls import path

from campaigns.outset import api, pages

urlpatterns = [path("campaigns/new/", pages.new_campaign, name="new-campaign")]
api_urlpatterns = [path("campaigns/", api.Campaigns.as_view(), name="api-campaigns")]
