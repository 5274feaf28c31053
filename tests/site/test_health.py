import httpx
from django.db import OperationalError, connection

from tests.fixtures.services import free_port


def test_a_whole_server_is_healthy(server):
    response = httpx.get(f"{server.url}/healthz")
    assert (response.status_code, response.json()) == (200, {"status": "ok"})


def test_a_missing_worker_is_named(db, client):
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"code": "unhealthy", "detail": "No answer from the worker.", "failing": ["worker"]}


def test_a_failing_database_is_named(worker, client):
    def fail(*query):
        raise OperationalError("disk I/O error")

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").json()["failing"] == ["database"]


def test_a_missing_broker_is_named(db, client, settings):
    settings.EMBEDDED = False
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert client.get("/healthz").json()["detail"] == "No answer from the broker or the worker."
