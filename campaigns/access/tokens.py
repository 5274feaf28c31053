"""Bearer tokens for bots and scripts."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.access.models import Audience, Membership, Token
from campaigns.access.services import add_member, remove_member
from campaigns.access.signals import access_changed

PREFIX = "hxc_"  # lets people and secret scanners tell what a stray token is
LAST_USE_PRECISION = timedelta(minutes=1)  # so that reading does not cost a write each time


def issue_token(membership: Membership, name: str) -> str:
    """Make a token and return its secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    membership.tokens.create(name=name, digest=_digest(secret))
    return secret


@transaction.atomic
def add_bot(*, name: str, role: str, audience: Audience) -> str:
    """Seat a bot, and return the secret of its token."""
    return issue_token(add_member(audience.campaign, name=name, role=role, audience=audience), name)


@transaction.atomic
def revoke_token(token: Token) -> None:
    membership = token.membership
    token.delete()
    if membership.user_id is None and not membership.tokens.exists():
        remove_member(membership)
    else:
        access_changed.send(Token, membership_id=membership.pk)


def bearer_secret(authorization: str) -> str | None:
    """What an Authorization header offers as a bearer token; None if it is of another scheme."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def use_token(secret: str) -> Token | None:
    """The working token with this secret, if there is one, with its use noted."""
    tokens = Token.objects.select_related("membership__campaign").exclude(membership__user__is_active=False)
    token = tokens.filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and (token.last_used is None or now - token.last_used > LAST_USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def _digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be found by trying.
    return hashlib.sha256(secret.encode()).hexdigest()
