from django.apps import AppConfig


class RetriesConfig(AppConfig):
    name = "campaigns.retries"
