from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from pydantic import BaseModel

# Most of our hundreds of schemas go unused in an evening, so each is built on first use. This app is loaded first.
BaseModel.model_config["defer_build"] = True


class SiteConfig(AppConfig):
    name = "hexcrawl_site"

    def ready(self) -> None:
        from axes.signals import user_locked_out

        from hexcrawl_site.embedded.write_queue import queue_writers
        from hexcrawl_site.logs import log_lockout

        user_locked_out.connect(log_lockout)
        connection_created.connect(queue_writers)
        # Here rather than in __init__.py, so that commands with no use for Celery start quickly.
        import_module("hexcrawl_site.celery")
