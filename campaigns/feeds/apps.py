from django.apps import AppConfig


class FeedsConfig(AppConfig):
    name = "campaigns.feeds"
