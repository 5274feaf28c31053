"""Checking a bearer token. A browser's session is checked by Django, and limited in `sessions`."""

import hashlib
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.db.models import CharField
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from campaigns.access.models import Token
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.common.headers import bearer_secret


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Token] | None:
        secret = bearer_secret(request.headers.get("Authorization", ""))
        if secret is None:
            return None
        token = use_token(secret)
        if token is None:
            raise AuthenticationFailed("This token is unknown, has expired, or has been revoked.", code="bad_token")
        # Never the token's owner, or it would reach their other campaigns.
        return AnonymousUser(), token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


LAST_USE_PRECISION = timedelta(minutes=1)  # so that reading does not cost a write each time
_TOKEN = CompiledQuery(
    Token.objects.select_related("seat__campaign")
    .exclude(seat__user__is_active=False)
    .filter(digest=Parameter("digest", CharField))
)


def use_token(secret: str) -> Token | None:
    """The working token with this secret, if there is one, with its use noted."""
    token, now = _TOKEN.first(digest=digest_of(secret)), timezone.now()
    if not token or token.has_expired:
        return None
    if token.last_used is None or now - token.last_used > LAST_USE_PRECISION:
        with suppress(OperationalError):  # on a full disk it can still read
            Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def digest_of(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be found by trying.
    return hashlib.sha256(secret.encode()).hexdigest()
