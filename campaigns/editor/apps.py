from django.apps import AppConfig


class EditorConfig(AppConfig):
    name = "campaigns.editor"

    def ready(self) -> None:
        from campaigns.editor import receivers  # noqa: F401
