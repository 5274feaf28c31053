from django.db import models

CHARACTERS_IN_A_KEY = 255


class KeptAnswer(models.Model):
    """What a request with an Idempotency-Key was told. Nothing here can be read without that key."""

    id = models.CharField(primary_key=True, max_length=64, help_text="A digest of the caller and their key.")
    request = models.CharField(max_length=64, help_text="A digest of what was asked.")
    sealed = models.BinaryField(default=b"")
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.id
