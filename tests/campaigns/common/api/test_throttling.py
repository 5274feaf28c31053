import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.cache import caches
from redis import Redis

from campaigns.access import throttling
from campaigns.access.throttling import RequestThrottle
from tests.fixtures.services import free_port


@pytest.fixture
def request_(rf, settings, monkeypatch):
    settings.REQUESTS_A_MINUTE = 2
    monkeypatch.setattr(RequestThrottle, "retry_redis_at", 0.0)
    request = rf.get("/", REMOTE_ADDR=str(uuid.uuid4()))
    request.user = AnonymousUser()
    return request


def wait_for(request):
    throttle = RequestThrottle()
    return 0 if throttle.allow_request(request) else throttle.wait()


def test_a_refused_caller_is_let_in_after_the_wait_that_it_was_told(request_, monkeypatch, settings):
    settings.REDIS_URL = ""  # Redis keeps a clock of its own
    start, waits = round(time.time()), []
    for second in (0, 10, 45, 60):
        for clock in ("time.time", "campaigns.access.throttling.time"):
            monkeypatch.setattr(clock, lambda second=second: start + second)
        waits.append(wait_for(request_))
    assert waits == [0, 0, 15, 0]


def test_simultaneous_requests_are_all_counted(request_, settings):
    settings.REQUESTS_A_MINUTE = 100
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(wait_for, [request_] * 200)).count(0) == 100


def test_web_processes_share_a_count_where_there_is_redis(request_, settings):
    assert [wait_for(request_), wait_for(request_)] == [0, 0]
    caches["default"].clear()
    assert (30 < wait_for(request_) <= 60) == bool(settings.REDIS_URL)


def test_without_redis_a_process_counts_for_itself_and_does_not_keep_asking(request_, monkeypatch, caplog, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    monkeypatch.setattr(throttling, "_redis", lambda: Redis.from_url(settings.REDIS_URL))
    assert [bool(wait_for(request_)) for _ in range(3)] == [False, False, True]
    assert caplog.text.count("until Redis answers") == 1
