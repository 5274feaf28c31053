"""What must be inside the package. scripts/try-wheel runs these against an installed wheel."""

import re
from pathlib import Path

import httpx
import pytest

from hexcrawl_site.static_files import prepared

STATIC = Path(__file__).parents[2] / "static"


def test_every_static_file_is_served(server):
    with httpx.Client(base_url=f"{server.url}/static/") as client:
        for file in [*STATIC.rglob("*.js"), *STATIC.rglob("*.css"), *STATIC.rglob("*.svg")]:
            name = file.relative_to(STATIC).as_posix()
            wanted = file.read_bytes() if file.suffix == ".svg" else prepared(name).encode()
            assert client.get(name).raise_for_status().content == wanted, file


@pytest.mark.parametrize("link", ["referee_path", "player_path"])
def test_a_demo_link_opens_a_page_whose_files_are_all_there(server, link):
    with httpx.Client(base_url=server.url, follow_redirects=True) as client:
        path = server.demo()[link]
        client.get(path)
        page = client.post(path, headers={"X-CSRFToken": client.cookies["csrftoken"]}).raise_for_status()
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert "/static/leaflet/leaflet.js" in files
        assert [file for file in files if client.get(file).status_code != 200] == []


def test_a_worker_resolves_an_order(server):
    demo = server.demo()
    order = httpx.post(
        f"{server.url}/api/v1/campaigns/{demo['campaign']}/parties/{demo['party']}/orders/?wait=30",
        json={"type": "start_day"},
        headers={"Authorization": f"Bearer {demo['referee_token']}"},
        timeout=60,
    )
    assert order.json()["status"] == "done"
