from django.apps import AppConfig


class OutsetConfig(AppConfig):
    name = "campaigns.outset"

    def ready(self) -> None:
        from campaigns.access.signals import first_account_made
        from campaigns.outset.demo import welcome

        first_account_made.connect(welcome)
