"""Idempotency-Key: a POST that is retried gets its first response, and creates nothing more."""

import hashlib
import json
from collections.abc import Callable

from django.core.files.uploadedfile import UploadedFile
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from campaigns.common.api.errors import ApiError, invalid
from campaigns.common.headers import bearer_secret
from campaigns.common.idempotency import AnswerLost, InProgress, KeyReused, run_once
from campaigns.common.models import CHARACTERS_IN_A_KEY

HEADER = "Idempotency-Key"


def idempotency_key(request: Request) -> str:
    key = request.headers.get(HEADER, "")
    if len(key) > CHARACTERS_IN_A_KEY or not key.isprintable():
        raise invalid({HEADER: [f"A key is up to {CHARACTERS_IN_A_KEY} printable characters."]})
    return key


def respond_once(request: Request, act: Callable[[], Response], *, slow: bool) -> Response:
    if not (key := idempotency_key(request)):
        return act()

    def answered() -> bytes:
        response = act()
        return json.dumps([response.data, response.status_code, dict(response.items())], cls=JSONEncoder).encode()

    # The server does not keep a token's secret, so not even a copy of all its files decrypts that token's responses.
    caller = bearer_secret(request.headers.get("Authorization", "")) or request.user.pk
    try:
        data, status, headers = json.loads(run_once(f"{caller}\n{key}", _fingerprint(request), answered, slow=slow))
    except KeyReused:
        raise ApiError(409, "key_reused", f"That {HEADER} was used for a different request.") from None
    except AnswerLost:
        raise ApiError(409, "already_done", "That has been done, but the server stopped before it answered.") from None
    except InProgress:
        raise ApiError(
            409, "key_in_use", f"The first request with that {HEADER} has no answer yet. Ask again shortly."
        ) from None
    return Response(data, status, headers=headers)


def _fingerprint(request: Request) -> str:
    """By its meaning: a retry may order its fields anew, or choose another boundary for its form."""
    return json.dumps([request.get_full_path(), request.data], sort_keys=True, default=_contents)


def _contents(file: "UploadedFile[bytes]") -> list[str | None]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return [file.name, digest.hexdigest()]
