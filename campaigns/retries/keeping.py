"""Doing a thing once, however often it is asked for."""

import base64
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta

from cryptography.fernet import Fernet
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.retries.models import KeptAnswer

KEPT_FOR = timedelta(hours=24)


class KeyReused(Exception):
    pass


class StillWorking(Exception):
    pass


def once(key: str, request: str, act: Callable[[], bytes], *, slow: bool = False) -> bytes:
    """What `act` answers, or what it answered when this key first came. If it raises, the key stays unused.

    The key's row is made in the transaction that acts, so a twin that arrives meanwhile waits for it to end.
    What is `slow` may not hold a transaction open. Its row is stored first, and a twin gets StillWorking.
    An answer may hold a secret, so it is sealed with the key, which is itself not stored.
    """
    seal = Fernet(base64.urlsafe_b64encode(_digest("seal", key)))
    asked = _digest("request", f"{key}\n{request}").hex()
    KeptAnswer.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    with nullcontext() if slow else transaction.atomic():
        kept, new = KeptAnswer.objects.get_or_create(id=_digest("id", key).hex(), defaults={"request": asked})
        if kept.request != asked:
            raise KeyReused
        if new:
            try:
                kept.sealed = seal.encrypt(act())
            except Exception:
                if slow:
                    kept.delete()
                raise
            kept.save(update_fields=["sealed"])
    if not kept.sealed:
        raise StillWorking
    return seal.decrypt(bytes(kept.sealed))


def _digest(purpose: str, text: str) -> bytes:
    return salted_hmac(f"retries.{purpose}", text, algorithm="sha256").digest()
