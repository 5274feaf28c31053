from django.apps import AppConfig


class PartiesConfig(AppConfig):
    name = "campaigns.parties"
