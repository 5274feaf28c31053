from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "campaigns.archives"
