"""Who may use the API at all, and who may upload a large file. `selectors` decides what they then find."""

import uuid
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from campaigns.access import sessions
from campaigns.access.authentication import use_token
from campaigns.access.models import Role, User
from campaigns.access.selectors import holder_of, seat_in
from campaigns.common.headers import bearer_secret

if TYPE_CHECKING:
    from rest_framework.views import APIView


class DenyAll(BasePermission):
    """The default, so that a view which forgets to say who it is for is for nobody."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return False


class HasSessionOrToken(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return holder_of(request) is not None


def may_upload(request: HttpRequest, campaign_id: uuid.UUID | None) -> bool:
    """The campaign's referees or, with no campaign, anyone who may start one. No middleware has run yet."""
    if (secret := bearer_secret(request.headers.get("Authorization", ""))) is not None:
        token = use_token(secret)
        return token is not None and token.seat.campaign_id == campaign_id and token.seat.role == Role.REFEREE
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    if campaign_id:
        seat = seat_in(request, campaign_id)
        return seat is not None and seat.role == Role.REFEREE
    return may_start_campaigns(request)


def may_start_campaigns(request: HttpRequest) -> bool:
    """Only someone who signed in with a password: no guest, token or rejoin code."""
    user = request.user
    return isinstance(user, User) and not user.is_guest and not sessions.is_limited(request)
