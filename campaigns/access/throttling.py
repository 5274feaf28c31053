"""Rate limits: the throttle on requests, and the lockout on guesses at passwords."""

import logging
from datetime import timedelta
from functools import cache
from time import time
from typing import TYPE_CHECKING, Any, cast

from axes.helpers import get_client_ip_address
from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.throttling import BaseThrottle

from campaigns.access.selectors import holder_of

if TYPE_CHECKING:
    from redis import Redis

USERNAMES_TRIED_FROM_AN_ADDRESS = 20
MINUTE = 60
SECONDS_TO_RETRY_REDIS = 5  # so that an outage does not slow every request

logger = logging.getLogger(__name__)


@cache
def _redis() -> "Redis":
    from redis import Redis  # slow to import, and the embedded server has none

    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=0.25, socket_timeout=0.25)


def _count_in_redis(key: str) -> tuple[int, float]:
    """This request's number in its minute, and the seconds left of that. Django's cache would take four round trips."""
    together = _redis().pipeline()
    together.set(key, 0, ex=MINUTE, nx=True)
    together.incr(key)
    together.pttl(key)
    _, count, milliseconds = together.execute()
    return count, milliseconds / 1000


def _count_here(key: str) -> tuple[int, float]:
    counts = caches["default"]
    resets_at = cast(float, counts.get_or_set(key, time() + MINUTE, MINUTE))
    counts.add(f"{key}:{resets_at}", 0, 2 * MINUTE)
    return counts.incr(f"{key}:{resets_at}"), resets_at - time()


class RequestThrottle(BaseThrottle):
    """REQUESTS_A_MINUTE for each user, token or address. While Redis is down, each web process counts for itself.

    DRF's SimpleRateThrottle reads a count and then writes it, so simultaneous requests would pass the limit.
    """

    retry_redis_at = 0.0

    def allow_request(self, request: Any, view: Any = None) -> bool:
        holder = holder_of(request)
        count, self.seconds_left = self._count(f"hexcrawl:throttle:{holder.pk if holder else self.get_ident(request)}")
        return count <= int(settings.REQUESTS_A_MINUTE)

    def _count(self, key: str) -> tuple[int, float]:
        if settings.REDIS_URL and time() >= RequestThrottle.retry_redis_at:
            try:
                return _count_in_redis(key)
            except Exception as error:  # naming its errors would import redis
                logger.warning("The throttle counts in this process until Redis answers: %s", error)
                RequestThrottle.retry_redis_at = time() + SECONDS_TO_RETRY_REDIS
        return _count_here(key)

    def wait(self) -> float:
        return max(self.seconds_left, 1)


def has_tried_too_many_usernames(request: HttpRequest) -> bool:
    """Axes counts for each username, which would let one common password be tried on them all."""
    since = timezone.now() - timedelta(hours=settings.AXES_COOLOFF_TIME)
    failures = AccessAttempt.objects.filter(ip_address=get_client_ip_address(request), attempt_time__gte=since)
    return bool(failures.values("username").distinct().count() >= USERNAMES_TRIED_FROM_AN_ADDRESS)


def reset_lockout(request: HttpRequest, username: str) -> None:
    """Only the password does this. If any sign-in did, a referee could go on guessing between rejoin codes."""
    reset(ip=get_client_ip_address(request), username=username)
