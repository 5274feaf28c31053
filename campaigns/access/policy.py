"""Who an API request is from, whether it is let in, and how often.

DRF loads these while it imports its own views, so they cannot live in `api`, which builds on those views.
"""

from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from campaigns.access.counting import counter
from campaigns.access.models import Token
from campaigns.access.tokens import bearer_secret, use_token
from campaigns.access.viewers import holder_of

if TYPE_CHECKING:
    from rest_framework.views import APIView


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


class DenyAll(BasePermission):
    """The default, so that a view which forgets to say who it is for is for nobody."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return False


class HasSessionOrToken(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return holder_of(request) is not None


class Throttle(BaseThrottle):
    """REQUESTS_A_MINUTE for each user and each token."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        holder = holder_of(request)
        self.tally = counter().count(str(holder.pk if holder else self.get_ident(request)))
        return self.tally.requests <= settings.REQUESTS_A_MINUTE

    def wait(self) -> float:
        return max(self.tally.seconds_left, 1)
