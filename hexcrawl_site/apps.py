from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "hexcrawl_site"

    def ready(self) -> None:
        # Here rather than in __init__.py, so that commands with no use for Celery start quickly.
        import_module("hexcrawl_site.celery")
