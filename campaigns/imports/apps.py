from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "campaigns.imports"
