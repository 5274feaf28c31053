import httpx
import pytest
from playwright.sync_api import expect
from websockets import ConnectionClosedError
from websockets.sync.client import connect

MEGABYTE = 1024 * 1024


def test_static_files_are_compressed_and_checked_for_freshness(server):
    url = f"{server.url}/static/leaflet/leaflet.js"
    first = httpx.get(url)
    assert first.headers["Content-Encoding"] == "gzip"
    assert "max-age=0" in first.headers["Cache-Control"]
    assert httpx.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_pages_allow_no_inline_or_foreign_script(server):
    policy = httpx.get(server.url, follow_redirects=True).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_an_unknown_host_name_is_told_what_to_set(server):
    response = httpx.get(server.url, headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "PUBLIC_URL" in response.text


def test_an_unknown_api_address_gets_a_json_404(server):
    response = httpx.get(f"{server.url}/api/v1/dragons/")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_a_megabyte_is_refused(server, chunked):
    body = [b" " * MEGABYTE, b" "]
    response = httpx.post(f"{server.url}/api/v1/dragons/", content=iter(body) if chunked else b"".join(body))
    assert response.status_code == 413
    assert response.json() == {"code": "too_large", "detail": "A request may be 1 MB at most."}


def test_a_body_of_just_a_megabyte_is_let_through(server):
    assert httpx.post(f"{server.url}/api/v1/dragons/", content=b" " * MEGABYTE).status_code == 404


@pytest.mark.parametrize(("megabytes", "refused"), [(50, False), (51, True)])
def test_an_upload_may_be_fifty_megabytes(server, megabytes, refused):
    response = httpx.post(f"{server.url}/dragons/", files={"map": b" " * megabytes * MEGABYTE}, timeout=60)
    assert response.status_code == (413 if refused else 404)
    assert ("An upload may be 50 MB at most." in response.text) == refused


def test_the_schema_is_openapi_3_1(server):
    schema = httpx.get(f"{server.url}/api/schema/?format=json", timeout=60).json()
    assert schema["openapi"] == "3.1.0"
    assert "/api/v1/campaigns/{campaign_id}/feed/" in schema["paths"]


def test_the_api_browser_works_under_the_security_policy(server, laptop):
    laptop.goto(f"{server.url}/api/docs/")
    laptop.locator(".opblock-summary-control").first.click()
    expect(laptop.get_by_role("button", name="Try it out")).to_be_visible()


def test_a_socket_message_over_four_kilobytes_closes_the_socket(server):
    demo = server.demo()
    url = f"{server.url.replace('http', 'ws')}/ws/v1/campaigns/{demo['campaign']}/feed/"
    with connect(url, additional_headers={"Authorization": f"Bearer {demo['referee_token']}"}) as feed:
        feed.send("x" * 4097)
        with pytest.raises(ConnectionClosedError, match="1009"):
            [feed.recv(timeout=30) for _ in range(3)]  # heartbeats may come first
