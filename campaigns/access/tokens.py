"""Bearer tokens for bots and scripts."""

import hashlib
import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import Min
from django.utils import timezone

from campaigns.access.models import Audience, Membership, Role, Token
from campaigns.access.services import Refused, add_member, locked_seat, remove_member
from campaigns.access.signals import access_changed

PREFIX = "hxc_"  # lets people and secret scanners tell what a stray token is
LAST_USE_PRECISION = timedelta(minutes=1)  # so that reading does not cost a write each time


def issue_token(
    membership: Membership, name: str, expires: datetime | None = None, maker: Membership | None = None
) -> str:
    """Make a token and return its secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    membership.tokens.create(name=name, digest=_digest(secret), expires=expires, maker=maker)
    return secret


@transaction.atomic
def add_bot(
    maker: Membership, *, name: str, role: str, audience: Audience, expires: datetime | None = None
) -> tuple[Token, str]:
    """Seat a bot, and return its token and the secret. It is revoked when its maker stops being a referee."""
    if locked_seat(maker).role != Role.REFEREE:
        raise Refused("Only a referee may make a token.")
    if expires and expires <= timezone.now():
        raise Refused("That token would have expired already.")
    if (last := last_moment_of(maker)) and (expires is None or expires > last):
        raise Refused(f"A token cannot make one that outlives it. Set an expiry no later than {last.isoformat()}.")
    bot = add_member(maker.campaign, name=name, role=role, audience=audience)
    secret = issue_token(bot, name, expires, maker)
    return bot.tokens.get(), secret


def may_let_people_in(seat: Membership) -> bool:
    """Whoever holds a link can seat themselves for good, which would take a token beyond its role or its expiry."""
    return seat.role == Role.REFEREE and last_moment_of(seat) is None


def last_moment_of(seat: Membership) -> datetime | None:
    """When a bot's token expires, if it does."""
    return None if seat.user_id else seat.tokens.aggregate(last=Min("expires"))["last"]


@transaction.atomic
def revoke_token(token: Token) -> None:
    membership = locked_seat(token.membership)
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
    tokens = Token.objects.select_related("membership").exclude(membership__user__is_active=False)
    token, now = tokens.filter(digest=_digest(secret)).first(), timezone.now()
    if not token or token.has_expired:
        return None
    if token.last_used is None or now - token.last_used > LAST_USE_PRECISION:
        with suppress(OperationalError):  # on a full disk it can still read
            Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def _digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be found by trying.
    return hashlib.sha256(secret.encode()).hexdigest()
