"""Who may send a large file, asked before any of it is read. The view decides again."""

import uuid
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest

from campaigns.access import reach
from campaigns.access.models import Role, User
from campaigns.access.tokens import bearer_secret, use_token
from campaigns.access.viewers import seats_of


def may_upload(request: HttpRequest, campaign_id: uuid.UUID | None) -> bool:
    """The campaign's referees or, with no campaign, anyone who may start one. No middleware has run yet."""
    if (secret := bearer_secret(request.headers.get("Authorization", ""))) is not None:
        token = use_token(secret)
        return token is not None and (token.membership.campaign_id, token.membership.role) == (
            campaign_id,
            Role.REFEREE,
        )
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    request.user = user = get_user(request)
    if campaign_id:
        return seats_of(request).filter(campaign_id=campaign_id, role=Role.REFEREE).exists()
    return isinstance(user, User) and not user.is_guest and not reach.is_limited(request)
