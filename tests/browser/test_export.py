"""A player takes their chart home."""

from playwright.sync_api import expect


def test_a_player_previews_an_area_of_their_chart_and_downloads_it(server, demo, phone):
    page = phone
    page.goto(server.url + demo["player_path"])
    page.get_by_role("tab", name="Party").click()
    page.get_by_role("link", name="Export the chart").click()

    page.get_by_label("From hex").fill("1409")
    expect(page.locator("#preview")).to_contain_text("An area needs two corners")
    page.get_by_label("To hex").fill("1611")
    preview = page.get_by_alt_text("Preview of hexes 1409 to 1611")
    expect(preview).to_have_js_property("naturalWidth", 1500, timeout=30_000)

    page.get_by_label("Save ink").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="SVG").click()
    assert download.value.suggested_filename == "the-lantern-company-chart.svg"
    svg = download.value.path().read_text()
    assert "WENDLEBRIDGE" in svg
    assert 'fill="#ffffff"' in svg
