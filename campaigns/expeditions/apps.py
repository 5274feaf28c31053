from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "campaigns.expeditions"
