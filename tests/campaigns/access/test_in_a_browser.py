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

    laptop.locator("summary", has_text="Nell").click()
    laptop.get_by_role("button", name="Rejoin code").click()
    link, next_week = laptop.locator("dialog .to-copy").inner_text(), open_page()
    phone.goto(link, wait_until="networkidle")  # a preview that runs scripts
    next_week.goto(link)
    next_week.get_by_role("button", name="Continue as Nell").click()
    next_week.wait_for_url("**/map/")
    next_week.goto(server.url)
    expect(next_week.get_by_role("link", name="Nell")).to_be_visible()
    with laptop.expect_navigation():
        laptop.get_by_role("button", name="Done").click()

    laptop.locator("summary", has_text="Nell").click()
    laptop.get_by_role("button", name="Remove Nell").click()
    expect(laptop.get_by_text("Nell is removed")).to_be_visible()
    next_week.reload()
    expect(next_week.get_by_text("You are in no campaign yet")).to_be_visible()

    laptop.get_by_role("link", name="Demo referee").click()
    username = f"keeper-{demo['campaign'][:8]}"
    laptop.get_by_label("Username").fill(username)
    set_password(laptop, "the ford at dusk")
    printed = server.installation.run("password", username.upper()).stdout
    next_week.goto(server.url + printed.split()[-1])
    set_password(next_week, "over the high pass")
    laptop.reload()
    expect(laptop.get_by_text("Forgotten your password?")).to_be_visible()
    assert server.installation.run("password", "nobody").returncode == 2


def set_password(page, password):
    for field in page.locator("[type=password]").all():
        field.fill(password)
    page.get_by_role("button", name="Set password").click()
    expect(page.get_by_text("Your password is set")).to_be_visible()
