from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "campaigns.access"

    def ready(self) -> None:
        from campaigns.access import api  # noqa: F401
