from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaigns.journal"

    def ready(self) -> None:
        from campaigns.journal import receivers  # noqa: F401
