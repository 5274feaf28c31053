from django.urls import URLPattern, path

from campaigns.outset import pages

urlpatterns = [path("campaigns/new/", pages.new_campaign, name="new-campaign")]
api_urlpatterns: list[URLPattern] = []
