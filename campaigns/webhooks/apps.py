from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "campaigns.webhooks"

    def ready(self) -> None:
        from campaigns.webhooks import receivers  # noqa: F401
