"""A referee prepares: house rules, then a region's table."""

from playwright.sync_api import expect


def test_a_referee_changes_house_rules_and_pastes_in_a_table(server, demo, laptop):
    page = laptop
    page.goto(server.url + demo["referee_path"])
    page.wait_for_url("**/table/")
    page.goto(f"{server.url}/campaigns/{demo['campaign']}/house-rules/")
    status, rest, hot = page.get_by_role("status"), page.locator("[id='rest.due_after']"), "Forest: Hot"

    page.get_by_label(hot, exact=True).check()
    rest.fill("0")
    expect(status).to_have_text("2 unsaved changes")
    rest.press("Enter")
    expect(status).to_contain_text("Nothing was changed. rest.due_after")
    rest.fill("6")
    page.get_by_label("New terrain").fill("Moor")
    page.locator("#add-terrain").click()
    expect(status).to_have_text("Saved, and in play now.")

    page.reload()
    expect(rest).to_have_value("6")
    expect(page.get_by_label(hot, exact=True)).to_be_checked()
    page.get_by_role("button", name="Reset Due after to 5").click()
    rest.press("Enter")
    expect(status).to_have_text("Saved, and in play now.")
    expect(rest).to_have_value("5")
    expect(page.get_by_role("button", name="Remove Moor")).to_be_visible()

    page.get_by_role("link", name="Tables").click()
    page.get_by_role("link", name="Sallow Fen").first.click()
    page.get_by_label("Entries").fill("d6\n1-3 2d6 eels\n5-6 -> swamp")
    page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    expect(page.get_by_label("Entries")).to_be_focused()
    page.keyboard.type("4-6 -> swamp")
    page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_role("row", name="eels")).to_contain_text("2d6")

    assert all("400" in error for error in page.errors)
    page.errors.clear()
