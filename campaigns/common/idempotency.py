"""The idempotency store, for the API and for forms: a retry gets the first response, and does nothing more."""

import base64
from collections.abc import Callable
from contextlib import nullcontext
from contextvars import ContextVar
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.common.models import IdempotencyRecord

KEPT_FOR = timedelta(hours=24)
TIMEOUT = timedelta(minutes=5)
"""Slow work that has no response by then is taken to have died with its process."""
_DONE = b"done"
"""In place of a response, from when slow work is committed until it has one."""
_running: ContextVar[QuerySet[IdempotencyRecord] | None] = ContextVar("running", default=None)


class KeyReused(Exception):
    pass


class InProgress(Exception):
    pass


class AnswerLost(InProgress):
    """The work was done, but its process died before it could answer."""


def record_done() -> None:
    """Slow work that would do harm twice calls this in the transaction that commits it, so no retry repeats it."""
    if (ours := _running.get()) is not None and not ours.update(response=_DONE):
        raise InProgress  # it was given up for dead, and a retry has the key


def run_once(key: str, request: str, act: Callable[[], bytes], *, slow: bool = False) -> bytes:
    """What `act` returns, or what it returned when this key first came. If it raises, the key stays unused.

    The key's row is made in the transaction that acts, so a duplicate that arrives meanwhile waits for it to end.
    What is `slow` may not hold a transaction open. Its row is stored first, and a duplicate gets InProgress.
    A response may hold a secret, so it is encrypted with the key, which is itself not stored.
    """
    from cryptography.fernet import Fernet  # large, and a table can play all evening without it

    cipher = Fernet(base64.urlsafe_b64encode(_digest("seal", key)))
    asked = _digest("request", f"{key}\n{request}").hex()
    id, now = _digest("id", key).hex(), timezone.now()
    given_up = Q(id=id, response=b"", created__lt=now - TIMEOUT)
    IdempotencyRecord.objects.filter(Q(created__lt=now - KEPT_FOR) | given_up).delete()
    with nullcontext() if slow else transaction.atomic():
        record, new = IdempotencyRecord.objects.get_or_create(id=id, defaults={"request": asked})
        if record.request != asked:
            raise KeyReused
        if new:
            # By its time too, since a retry may have given us up for dead.
            ours = IdempotencyRecord.objects.filter(id=id, created=record.created)
            running = _running.set(ours)
            try:
                record.response = cipher.encrypt(act())
            except BaseException:
                if slow:
                    ours.filter(response=b"").delete()
                raise
            finally:
                _running.reset(running)
            ours.update(response=record.response)
    response = bytes(record.response)
    if response == _DONE and record.created < now - TIMEOUT:
        raise AnswerLost
    if response in (b"", _DONE):
        raise InProgress
    return cipher.decrypt(response)


def _digest(purpose: str, text: str) -> bytes:
    return salted_hmac(f"retries.{purpose}", text, algorithm="sha256").digest()
