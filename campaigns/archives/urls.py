from django.urls import path

from campaigns.archives import api, pages

urlpatterns = [path("campaigns/import/", pages.import_campaign, name="import-campaign")]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/export/", api.CampaignExport.as_view(), name="api-campaign-export"),
    path("campaign-imports/", api.CampaignImports.as_view(), name="api-campaign-imports"),
    path("campaign-imports/<uuid:campaign_import_id>/", api.OneCampaignImport.as_view(), name="api-campaign-import"),
]
