from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from campaigns.feeds.consumers import NoSuchSocket
from campaigns.play.consumers import ScreenSocket

feed: Any = ScreenSocket.as_asgi()  # Any, because path() is typed for HTTP views
nothing: Any = NoSuchSocket.as_asgi()

socket_urlpatterns: list[Any] = [
    path("ws/v1/campaigns/<uuid:campaign_id>/feed/", feed, name="referees-socket"),
    path("ws/v1/campaigns/<uuid:campaign_id>/parties/<uuid:party_id>/feed/", feed, name="party-socket"),
]

application = URLRouter([*socket_urlpatterns, re_path("", nothing)])
