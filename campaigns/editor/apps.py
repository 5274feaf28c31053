from django.apps import AppConfig


class EditorConfig(AppConfig):
    name = "campaigns.editor"
