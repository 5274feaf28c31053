from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from campaigns.access import urls as access
from campaigns.archives import urls as archives
from campaigns.editor import urls as editor
from campaigns.expeditions import urls as expeditions
from campaigns.exports import urls as exports
from campaigns.feeds import urls as feeds
from campaigns.forecasts import urls as forecasts
from campaigns.imports import urls as imports
from campaigns.journal import urls as journal
from campaigns.maps import urls as maps
from campaigns.outset import urls as outset
from campaigns.pictures import urls as pictures
from campaigns.play import urls as play
from campaigns.preparing import urls as preparing
from campaigns.webhooks import urls as webhooks
from hexcrawl_site import errors, health

APPS = (
    archives,
    outset,
    webhooks,
    expeditions,
    imports,
    editor,
    exports,
    journal,
    forecasts,
    preparing,
    play,
    pictures,
    maps,
    feeds,
    access,
)

urlpatterns = [
    path("healthz", health.healthz, name="health"),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(template_name="api_docs.html"), name="api-docs"),
    *(path("api/v1/", include(app.api_urlpatterns)) for app in APPS),
    *(path("", include(app.urlpatterns)) for app in APPS),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
