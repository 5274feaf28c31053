"""Authenticating a socket, by bearer token or by session cookie and Origin."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from campaigns.access.authentication import use_token
from campaigns.access.models import Seat
from campaigns.access.selectors import seat_in
from campaigns.common.headers import bearer_secret


@dataclass(frozen=True)
class SocketAccess:
    campaign_id: uuid.UUID
    seat_id: uuid.UUID
    audience_id: uuid.UUID
    credential: str = field(repr=False)
    """A token's digest, or a session's key."""
    is_visiting: bool = field(compare=False)
    """A player reads a party that is not their own: one that has ended, or that theirs took in."""
    person: dict[str, str] = field(compare=False)
    """How the table lists them. A change to it is no loss of access."""
    expires: datetime | None


def authorize(scope: Mapping[str, Any]) -> SocketAccess | None:
    """Whose socket this is and which feed it reads, going by the database as it is now; None if it may not."""
    route = scope["url_route"]["kwargs"]
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    if (secret := bearer_secret(headers.get("authorization", ""))) is not None:
        token = use_token(secret)
        seat, credential, expires = (token.seat, token.digest, token.expires) if token else (None, "", None)
    else:
        credential, expires = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, ""), None
        seat = _seat_by_cookie(credential, route["campaign_id"]) if _is_same_origin(scope, headers) else None
    if seat is None or seat.campaign_id != route["campaign_id"]:
        return None
    if not (audience_id := _audience_for(seat, route.get("party_id"))):
        return None
    person = {"id": str(seat.pk), "name": seat.name, "role": seat.role}
    is_visiting = not seat.sees(audience_id)
    return SocketAccess(seat.campaign_id, seat.pk, audience_id, credential, is_visiting, person, expires)


def _audience_for(seat: Seat, party_id: uuid.UUID | None) -> uuid.UUID | None:
    if party_id is None:
        return seat.audience_id if seat.is_referee else None
    return seat.campaign.parties.readable_by(seat).filter(pk=party_id).values_list("audience_id", flat=True).first()


def _seat_by_cookie(session_key: str, campaign_id: uuid.UUID) -> Seat | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    return seat_in(request, campaign_id)


def _is_same_origin(scope: Mapping[str, Any], headers: Mapping[str, str]) -> bool:
    """A browser sends our cookie with a socket that any page opens, even one on another port of this host."""
    host = headers.get("host", "").lower()
    ours = [settings.PUBLIC_URL.lower(), f"https://{host}"]
    if not settings.SESSION_COOKIE_SECURE and scope.get("scheme") != "wss":
        ours.append(f"http://{host}")
    origin = headers.get("origin", "").lower()
    return bool(origin) and origin in ours
