"""Who may open a socket, and keep it open."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import Http404, HttpRequest, parse_cookie

from campaigns.access.tokens import bearer_secret, use_token
from campaigns.access.viewers import seats_of
from campaigns.parties.finding import party_for


@dataclass(frozen=True)
class Admission:
    membership_id: uuid.UUID
    audience_id: uuid.UUID
    person: dict[str, str] = field(compare=False)
    """How the table lists them. A change to it is no loss of access."""


def admit(scope: Mapping[str, Any]) -> Admission | None:
    """Whose socket this is and which feed it reads, going by the database as it is now; None if it may not."""
    route = scope["url_route"]["kwargs"]
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    viewer = seats_of(_holder(headers)).filter(campaign_id=route["campaign_id"]).first()
    if viewer is None:
        return None
    person = {"id": str(viewer.pk), "name": viewer.name, "role": viewer.role}
    if "party_id" not in route:
        return Admission(viewer.pk, viewer.audience_id, person) if viewer.is_referee else None
    try:
        return Admission(viewer.pk, party_for(viewer, route["party_id"]).audience_id, person)
    except Http404:
        return None


def _holder(headers: Mapping[str, str]) -> object:
    secret = bearer_secret(headers.get("authorization", ""))
    if secret is not None:
        return use_token(secret)
    if not _is_from_our_page(headers):
        return None
    request = HttpRequest()
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)


def _is_from_our_page(headers: Mapping[str, str]) -> bool:
    """A browser sends our cookie with a socket that any page opens, even one on another port of this host."""
    host = headers.get("host", "").lower()
    ours = [settings.PUBLIC_URL.lower(), f"https://{host}"]
    if not settings.SESSION_COOKIE_SECURE:
        ours.append(f"http://{host}")
    origin = headers.get("origin", "").lower()
    return bool(origin) and origin in ours
