from django.urls import include, path

from campaigns.access import urls as access
from campaigns.feeds import urls as feeds
from campaigns.journal import urls as journal
from campaigns.lifecycle import urls as lifecycle
from campaigns.mapmaking import urls as mapmaking
from campaigns.maps import urls as maps
from campaigns.play import urls as play
from campaigns.recaps import urls as recaps
from campaigns.search import urls as search
from campaigns.webhooks import urls as webhooks
from hexcrawl_site import api_docs, errors, health

# Routes are tried in turn, so the busiest come first.
APPS = (play, maps, feeds, journal, access, search, mapmaking, recaps, webhooks, lifecycle)

urlpatterns = [
    path("healthz", health.healthz, name="health"),
    path("api/schema/", api_docs.schema, name="schema"),
    path("api/docs/", api_docs.page, name="api-docs"),
    *(path("api/v1/", include(app.api_urlpatterns)) for app in APPS),
    *(path("", include(app.urlpatterns)) for app in APPS),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
