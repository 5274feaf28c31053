from playwright.sync_api import expect


def test_a_referee_invites_a_player_who_joins_rejoins_and_is_removed(server, laptop, phone, open_page):
    demo = server.demo()
    laptop.on("dialog", lambda dialog: dialog.accept())
    laptop.goto(server.url + demo["referee_path"])
    laptop.wait_for_url("**/table/")
    laptop.goto(f"{server.url}/campaigns/{demo['campaign']}/people/")
    shown_link = laptop.locator(".join-link:visible")

    laptop.get_by_role("button", name="Invite players").click()
    phone.goto(shown_link.inner_text())
    phone.get_by_label("Your name").fill("Nell")
    phone.get_by_role("button", name="Join").click()
    phone.wait_for_url("**/map/")
    phone.goto("about:blank")
    with laptop.expect_navigation():
        laptop.get_by_role("button", name="Done").click()

    laptop.get_by_role("button", name="Invite players").click()
    laptop.locator(".join-choice", has_text="Nell").click()
    next_week = open_page()
    next_week.goto(shown_link.inner_text())
    next_week.wait_for_url("**/map/")
    next_week.goto(server.url)
    expect(next_week.get_by_role("link", name="Nell")).to_be_visible()
    with laptop.expect_navigation():
        laptop.get_by_role("button", name="Done").click()

    laptop.get_by_role("button", name="Remove Nell").click()
    expect(laptop.get_by_text("Nell is removed")).to_be_visible()
    next_week.reload()
    expect(next_week.get_by_text("You are in no campaign yet")).to_be_visible()
