import os

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from servestatic import ServeStaticASGI
from servestatic import utils as servestatic_utils

from hexcrawl_site import static_files
from hexcrawl_site.handler import ThreadPoolHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hexcrawl_site.settings")

if settings.EMBEDDED:
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None  # SQLite reads its whole schema for each new connection
else:
    # Only web processes use a connection pool: their threads come and go, and a forked worker cannot share one. By
    # default the pool doubles its pause between retries, and would reconnect minutes after a long outage.
    pool = {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 4}
    settings.DATABASES["default"]["OPTIONS"]["pool"] = pool

django.setup(set_prefix=False)
pages = ThreadPoolHandler()

# These import models, so they come after Django is set up.
from campaigns.play import routing  # noqa: E402
from hexcrawl_site.asgi_middleware import BodyLimitMiddleware, OutageMiddleware  # noqa: E402

servestatic_utils.ASGI_BLOCK_SIZE = 256 * 1024  # each block of a static file is a trip to a thread

# Scripts import each other by plain names, so browsers must ask whether their copies are fresh (max_age).
pages_and_files = (
    ASGIStaticFilesHandler(pages)
    if settings.DEBUG
    else ServeStaticASGI(pages, root=static_files.collect(), prefix=settings.STATIC_URL, max_age=0)
)

router = ProtocolTypeRouter({"http": BodyLimitMiddleware(pages_and_files), "websocket": routing.application})
application = OutageMiddleware(router)
