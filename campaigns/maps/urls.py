from django.urls import path

from campaigns.maps import api, page_api, page_views, views

_MAPS = "campaigns/<uuid:campaign_id>/maps/"
_PAGES = "campaigns/<uuid:campaign_id>/pages/"
_MAP = _MAPS + "<uuid:map_id>/"
_HEX = _MAP + "hexes/<str:label>/"

urlpatterns = [path(_HEX, views.hex_panel, name="hex-panel")]
api_urlpatterns = [
    path(_MAPS, api.Maps.as_view(), name="api-maps"),
    path(_MAP, api.OneMap.as_view(), name="api-map"),
    path(_MAP + "hexes/", api.Hexes.as_view(), name="api-hexes"),
    path(_MAP + "overview/", api.Overview.as_view(), name="api-map-overview"),
    path(_MAP + "search/", api.Search.as_view(), name="api-map-search"),
    path(_HEX, api.OneHex.as_view(), name="api-hex"),
    path(_HEX + "features/", api.Features.as_view(), name="api-features"),
    path(_HEX + "features/<uuid:feature_id>/", api.OneFeature.as_view(), name="api-feature"),
]

urlpatterns += [
    path(_PAGES, page_views.pages, name="pages"),
    path(_PAGES + "new/", page_views.new_page, name="new-page"),
    path(_PAGES + "<uuid:page_id>/", page_views.page, name="page"),
]
api_urlpatterns += [
    path(_PAGES, page_api.Pages.as_view(), name="api-pages"),
    path(_PAGES + "<uuid:page_id>/", page_api.OnePage.as_view(), name="api-page"),
]
