from django.urls import URLPattern, path

from campaigns.forecasts import api

_FORECASTS = "campaigns/<uuid:campaign_id>/parties/<uuid:party_id>/forecasts/"

urlpatterns: list[URLPattern] = []
api_urlpatterns = [
    path(_FORECASTS, api.Forecasts.as_view(), name="api-forecasts"),
    path(_FORECASTS + "<uuid:forecast_id>/", api.OneForecast.as_view(), name="api-forecast"),
]
