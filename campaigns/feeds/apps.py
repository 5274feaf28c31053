from django.apps import AppConfig


class FeedsConfig(AppConfig):
    name = "campaigns.feeds"

    def ready(self) -> None:
        from campaigns.feeds import receivers  # noqa: F401
