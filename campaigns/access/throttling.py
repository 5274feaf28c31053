"""Limits on how often: requests for pages, and guesses at passwords. The API's own throttle is in `policy`."""

from collections.abc import Callable
from datetime import timedelta
from math import ceil

from axes.helpers import get_client_ip_address
from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.access.counting import counter

USERNAMES_TRIED_FROM_AN_ADDRESS = 20


def count_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A user's pages and API calls share one count. Those who are not signed in are counted by address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(("/api/", "/healthz")):
            tally = counter().count(str(request.user.pk or request.META.get("REMOTE_ADDR")))
            if tally.requests > settings.REQUESTS_A_MINUTE:
                wait = max(ceil(tally.seconds_left), 1)
                detail = f"The limit is {settings.REQUESTS_A_MINUTE:,} requests a minute. Try again in {wait} s."
                return HttpResponse(detail, "text/plain; charset=utf-8", 429, headers={"Retry-After": wait})
        return get_response(request)

    return middleware


def has_tried_too_many_usernames(request: HttpRequest) -> bool:
    """Axes counts for each username, which would let one common password be tried on them all."""
    since = timezone.now() - timedelta(hours=settings.AXES_COOLOFF_TIME)
    failures = AccessAttempt.objects.filter(ip_address=get_client_ip_address(request), attempt_time__gte=since)
    return bool(failures.values("username").distinct().count() >= USERNAMES_TRIED_FROM_AN_ADDRESS)


def forgive_guesses(request: HttpRequest, username: str) -> None:
    """Only the password does this. If any sign-in did, a referee could go on guessing between rejoin codes."""
    reset(ip=get_client_ip_address(request), username=username)
