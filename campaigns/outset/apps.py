from django.apps import AppConfig


class OutsetConfig(AppConfig):
    name = "campaigns.outset"
