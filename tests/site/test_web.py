import json
import subprocess
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from hexcrawl_site.bundle import bundle
from hexcrawl_site.static_files import minified

MEGABYTE = 1024 * 1024
ROOT = Path(__file__).parents[2]
SYNTAX_TREES = """
const scripts = JSON.parse(require("fs").readFileSync(0));
const trees = scripts.map((script) => require("espree").parse(script, {ecmaVersion: "latest", sourceType: "module"}));
console.log(JSON.stringify(trees, (key, value) => (key === "start" || key === "end" ? undefined : value)));
"""


def test_static_files_are_compressed_and_checked_for_freshness(server):
    url = f"{server.url}/static/leaflet/leaflet.js"
    first = httpx.get(url)
    assert first.headers["Content-Encoding"] == "gzip"
    assert "max-age=0" in first.headers["Cache-Control"]
    assert httpx.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.skipif(not (ROOT / "node_modules/espree").exists(), reason="needs Node, and scripts/lint to have run")
def test_a_minified_script_is_the_same_program():
    def parsed(scripts):
        node = ["node", "--eval", SYNTAX_TREES]
        return json.loads(subprocess.check_output(node, input=json.dumps(scripts).encode(), cwd=ROOT))

    names = [file.relative_to(ROOT).as_posix() for file in ROOT.glob("static/**/*.js")]
    written = [(ROOT / name).read_text(encoding="utf-8") for name in names]
    names, written = [*names, "the bundle"], [*written, bundle()]
    served = [minified(script) for script in written]

    assert sum(map(len, served)) < sum(map(len, written)) * 0.75
    assert [name for name, a, b in zip(names, parsed(written), parsed(served), strict=True) if a != b] == []


def test_a_librarys_script_is_served_as_it_came_but_for_a_hint_to_compile_it(server):
    served = httpx.get(f"{server.url}/static/leaflet/leaflet.js").content
    assert served == b"//# allFunctionsCalledOnLoad\n" + Path(finders.find("leaflet/leaflet.js")).read_bytes()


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


def test_a_body_of_just_a_megabyte_is_let_through(server):
    assert httpx.post(f"{server.url}/api/v1/dragons/", content=b" " * MEGABYTE).status_code == 404


def test_the_schema_is_openapi_3_1(server):
    schema = httpx.get(f"{server.url}/api/schema/?format=json", timeout=60).json()
    assert schema["openapi"] == "3.1.0"
    assert "/api/v1/campaigns/{campaign_id}/feed/" in schema["paths"]


def test_the_api_browser_works_under_the_security_policy(server, laptop):
    patience = 180_000  # Swagger UI works through the whole schema before it opens any of it
    laptop.set_default_timeout(patience)
    laptop.goto(f"{server.url}/api/docs/")
    laptop.locator(".opblock-summary-control").first.click()
    expect(laptop.get_by_role("button", name="Try it out")).to_be_visible(timeout=patience)
