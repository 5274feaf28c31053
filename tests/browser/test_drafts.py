"""What people write outlives the page, and is saved once however bad the connection."""

import pytest
from playwright.sync_api import expect

from campaigns.lifecycle.demo_region import START
from tests.browser.screens import fill_in, follow, loaded, point_at, press, read_hex, ready, send, unfold
from tests.fixtures.waiting import wait_until

BACK = "Your unsaved draft is back."


def stored(page):
    return page.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('draft:'))")


def has_no_draft(page):
    wait_until(lambda: not stored(page), "the draft to go")


def pins(api):
    return [(pin["hex"], pin["text"]) for pin in api.get("pins/").json()["results"]]


def lose_answers(page, pattern):
    """The server gets each POST, and the page gets nothing."""

    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch(max_redirects=0)
        return route.abort()

    page.route(pattern, lose)
    return lambda: page.unroute(pattern, lose)


def forgive(page, *causes):
    page.errors[:] = [error for error in page.errors if not any(cause in error for cause in causes)]


def start_pin(player, text):
    read_hex(player, "1507", START)
    press(player, "Pin a note or rumour")
    player.get_by_label("Words").fill(text)


def save(page):
    press(page, "Save")
    expect(page.locator("dialog.writing")).to_have_count(0)


@pytest.fixture
def campaign(server, demo):
    return f"{server.url}/campaigns/{demo['campaign']}/"


def test_a_half_written_pin_follows_its_player_to_another_party(table, player, api):
    player.get_by_role("tab", name="Today").click()
    press(player, "Brannoc")
    expect(player.get_by_role("button", name="Hunt")).to_be_visible()
    press(player, "Close the sheet")
    press(player, "Centre on the party")
    start_pin(player, "The ford is")
    player.get_by_label("A rumour").check()

    api.post("orders/?wait=20", json={"type": "split", "name": "Scouts", "members": ["Brannoc"]}).raise_for_status()

    expect(player.locator("h1")).to_have_text("Scouts")
    expect(player.get_by_label("Words")).to_have_value("The ford is")
    expect(player.get_by_label("A rumour")).to_be_checked()
    save(player)
    expect(player.locator(".pin.rumour")).to_have_count(1)
    has_no_draft(player)
    assert pins(api) == []


def test_escape_keeps_a_draft_cancel_ends_it_and_a_stale_one_is_only_offered(player, api):
    words = player.get_by_label("Words")
    start_pin(player, "Trolls")
    player.keyboard.press("Escape")
    expect(words).to_have_count(0)
    press(player, "Pin a note or rumour")
    expect(words).to_have_value("Trolls")
    press(player, "Cancel")
    has_no_draft(player)

    press(player, "Pin a note or rumour")
    words.fill("Safe")
    save(player)
    own = f"pins/{api.get('pins/').json()['results'][0]['id']}/"
    player.get_by_role("button", name="Edit the note").click()
    words.fill("Safe by day")
    api.patch(own, json={"text": "TRAPPED"})
    player.reload()
    expect(words).to_have_value("TRAPPED")
    expect(player.locator(".draft")).to_contain_text("Safe by day")
    press(player, "Use my draft")

    api.patch(own, json={"text": "Burnt"})
    press(player, "Save")
    expect(player.get_by_role("alert")).to_contain_text("changed to “Burnt”")
    assert pins(api) == [("1507", "Burnt")]
    save(player)
    assert pins(api) == [("1507", "Safe by day")]


@pytest.mark.parametrize("second", ["Gold", "Silver"])
def test_a_pin_saved_again_after_a_lost_answer_is_one_pin(player, api, second):
    start_pin(player, "Gold")
    mend = lose_answers(player, "**/pins/")
    press(player, "Save")
    expect(player.get_by_role("alert")).to_contain_text("cannot be reached")
    mend()
    player.reload()
    player.get_by_label("Words").fill(second)
    save(player)

    assert pins(api) == [("1507", second)]
    forgive(player, "ERR_FAILED", "409")


@pytest.mark.parametrize("second", ["We camped.", "We camped, and froze."])
def test_a_note_saved_again_after_a_lost_answer_is_one_note(table, api, second):
    follow(table.locator("#open-journal"))
    expect(table.locator("body:has(#days)")).to_have_attribute("data-feed", "online")
    table.locator("#note-on-0").click()
    table.get_by_label("Words").fill("We camped.")
    mend = lose_answers(table, "**/notes/")
    press(table, "Save")
    expect(table.get_by_role("alert")).to_contain_text("cannot be reached")
    mend()
    table.get_by_label("Words").fill(second)
    save(table)

    assert [note["text"] for note in api.get("journal/notes/").json()["results"]] == [second]
    forgive(table, "ERR_FAILED", "409")


def test_a_half_written_feature_outlives_leaving_the_editor(table):
    key, home = table.locator("#hex-key"), table.url
    press(table, "Prepare")
    follow(table.get_by_role("link", name="Edit the map"))
    editor = ready(table).url

    def open_key():
        table.locator("#search").fill(START)
        table.locator("#search").press("Enter")

    open_key()
    press(table, "Add a feature")
    key.get_by_label("Referee's notes").fill("A ghoul")
    table.goto(home)
    table.goto(editor)
    ready(table)
    open_key()
    key.locator(".has-draft").click()

    expect(key.get_by_label("Referee's notes")).to_have_value("A ghoul")


def test_a_secret_note_is_kept_for_its_writer_alone(table, api, server, demo):
    follow(table.locator("#open-journal"))
    expect(table.locator("body:has(#days)")).to_have_attribute("data-feed", "online")
    journal, words = table.url, table.get_by_label("Words")
    table.locator("#note-on-0").click()
    words.fill("The guide")
    table.route("**/notes/", lambda route: route.abort(), times=1)
    press(table, "Save")
    expect(table.get_by_role("alert")).to_contain_text("cannot be reached")
    words.fill("The guide lies")
    table.get_by_label("For referees only").check()

    table.goto(f"{journal}?as=player")
    expect(table.locator("body")).to_have_attribute("data-feed", "online")
    expect(words).to_have_count(0)
    table.goto(journal)
    expect(words).to_have_value("The guide lies")
    save(table)
    (note,) = api.get("journal/notes/").json()["results"]
    assert (note["text"], note["secret"]) == ("The guide lies", True)

    table.locator("#note-on-0").click()
    words.fill("So does the mule")
    assert stored(table)
    table.context.clear_cookies()
    table.goto(server.url + demo["player_path"])
    has_no_draft(ready(table))
    forgive(table, "ERR_FAILED")


def test_a_feature_outlives_the_page_and_is_added_once(table):
    key = table.locator("#hex-key")
    press(table, "Add a feature")
    key.get_by_label("Name").fill("Well")
    key.get_by_label("Referee's notes").fill("A ghoul")
    mend = lose_answers(table, "**/*edit=new")
    press(table, "Add")
    expect(table.locator("#notices")).to_contain_text("did not take that")
    mend()

    table.reload()
    expect(table.locator("#notices")).to_contain_text(f"hex {START} is kept as a draft")
    key.locator(".has-draft").click()
    expect(key.get_by_label("Referee's notes")).to_have_value("A ghoul")
    key.get_by_label("Name").fill("Dry well")
    press(table, "Add")
    expect(key.get_by_role("heading", name="Dry well")).to_be_visible()
    expect(key.get_by_text("A ghoul")).to_have_count(1)
    has_no_draft(table)

    press(table, f"Edit hex {START}")
    key.get_by_label("Referee's notes").fill("Never mind")
    assert stored(table)
    press(table, "Cancel")
    expect(key.locator("form")).to_have_count(0)
    has_no_draft(table)
    forgive(table, "ERR_FAILED", "htmx:")


def test_new_members_outlive_the_page_and_are_added_once(table, api):
    table.get_by_role("tab", name="Party").click()
    form = fill_in(table, "Add members", Name_1="Wren")
    table.unroute("**/orders/?*")
    mend = lose_answers(table, "**/orders/?*")
    press(table, "Add them")
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
    mend()

    table.reload()
    ready(table).get_by_role("tab", name="Party").click()
    press(table, "Add members")
    expect(form.get_by_label("Name 1", exact=True)).to_have_value("Wren")
    send(form)

    assert [member["name"] for member in api.get("").json()["members"] if "Wren" in member["name"]] == ["Wren"]
    has_no_draft(table)
    forgive(table, "ERR_FAILED")


def test_a_calendar_of_ones_own_keeps_a_draft(table, campaign):
    """Only then does its form have a button named "reset"."""
    table.goto(f"{campaign}calendar/")
    months = table.get_by_label("Months")
    months.fill(own := months.input_value().replace("Thaw", "Melt"))
    press(table, "Save")
    loaded(table.get_by_role("button", name="Reset to the default"))
    months.fill(unsaved := own.replace("Melt", "Slush"))
    table.reload()
    expect(months).to_have_value(unsaved)
    expect(table.locator(".draft")).to_contain_text(BACK)


def test_tables_and_house_rules_keep_drafts_until_saved_or_signed_out(table, campaign):
    page, rest = table, table.locator("[id='rest.due_after']")
    page.goto(f"{campaign}house-rules/")
    unfold(page, "rest", "terrain")
    rest.fill("6")
    page.get_by_label("Forest: Hot", exact=True).check()
    follow(page.get_by_role("link", name="Tables"))
    follow(page.get_by_role("link", name="Sallow Fen").first)
    address, entries = page.url, page.get_by_label("Entries")
    entries.fill("d6\n1-3 2d6 eels\n5-6 -> swamp")
    press(page, "Check and save")
    expect(page.get_by_role("alert")).to_contain_text("Line 3")

    page.goto(address)
    expect(entries).to_have_value("d6\n1-3 2d6 eels\n5-6 -> swamp")
    entries.fill("d6\n1-3 2d6 eels\n4-6 -> swamp")
    press(page, "Check and save")
    loaded(page.get_by_role("row", name="eels"))
    expect(page.locator(".draft")).to_have_count(0)

    page.goto(f"{campaign}house-rules/")
    expect(page.locator("#unsaved")).to_have_text("2 unsaved changes")
    expect(page.locator(".draft")).to_contain_text(BACK)
    press(page, "Save")
    expect(page.locator("#unsaved")).to_have_text("Saved, and in play now.")
    has_no_draft(page)

    unfold(page, "rest")
    rest.fill("7")
    press(page, "Sign out")
    follow(loaded(page.get_by_role("button", name="Sign out anyway")))
    has_no_draft(page)
    forgive(page, "400")


def test_offline_is_said_plainly_and_everything_works_again_afterwards(player):
    player.context.set_offline(True)
    read_hex(player, "1507", START)
    press(player, "Pin a note or rumour")
    expect(player.locator("#notices")).to_contain_text("The server cannot be reached")
    player.context.set_offline(False)
    press(player, "Pin a note or rumour")
    press(player, "Cancel")
    player.get_by_role("tab", name="Hex").click()
    expect(player.locator("#route")).to_be_visible()

    player.get_by_role("tab", name="Journal").click()
    follow(player.get_by_role("link", name="Open the full journal"))
    expect(player.locator("body")).to_have_attribute("data-feed", "online")
    player.context.set_offline(True)
    expect(player.locator("#offline")).to_be_in_viewport()
    player.context.set_offline(False)
    expect(player.locator("#offline")).to_be_hidden()
    forgive(player, "ERR_INTERNET_DISCONNECTED")


def test_a_script_that_was_cut_off_halfway_is_fetched_again(player):
    player.route("**/journal/api.js", lambda route: route.abort(), times=1)
    read_hex(player, "1507", START)
    press(player, "Pin a note or rumour")
    expect(player.locator("#notices")).to_contain_text("The server cannot be reached")
    player.evaluate("document.body.classList.add('first-load')")
    press(player, "Pin a note or rumour")
    # Some browsers fetch it again, and others only after a reload.
    expect(player.locator("dialog.writing, body:not(.first-load)")).to_be_visible()
    if not player.locator(".first-load").count():
        start_pin(ready(player), "")
    player.get_by_label("Words").fill("At last")
    save(player)
    forgive(player, "ERR_FAILED")


def test_a_pin_is_moved_by_a_tap_that_does_not_move_the_party(table, player, api):
    start_pin(player, "Cairn")
    save(player)
    player.get_by_role("button", name="Edit the note").click()
    press(player, "Move")
    press(player, "Cancel")
    player.get_by_label("Words").fill("Tall cairn")
    press(player, "Move")
    player.touchscreen.tap(*point_at(player, "1607", START))
    expect(player.locator("dialog.writing")).to_have_count(0)
    assert pins(api) == [("1607", "Tall cairn")]

    table.mouse.click(*point_at(table, "1607", START))
    table.get_by_role("button", name="Edit the note").click()
    press(table, "Move")
    table.mouse.click(*point_at(table, "1509", START))
    expect(table.locator("dialog.writing")).to_have_count(0)
    expect(table.locator("#pinned")).to_contain_text("Tall cairn")
    assert (pins(api), api.get("").json()["hex"]) == ([("1509", "Tall cairn")], START)


def test_a_browser_that_remembers_a_failed_import_reloads_the_page(modules):
    with modules.expect_event("load"):
        modules.evaluate(
            """async () => {
              const {whenReachable} = await import("/static/common/lazy.js");
              whenReachable(() => Promise.reject(new TypeError("Failed to fetch dynamically imported module")));
            }"""
        )
    assert modules.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"


def test_a_draft_waits_however_long_its_writer_is_away(player):
    start_pin(player, "Trolls")
    player.clock.set_system_time("2099-01-01")
    player.reload()
    expect(player.get_by_label("Words")).to_have_value("Trolls")


def test_a_guests_draft_goes_only_once_they_are_sure_of_signing_out(player):
    start_pin(player, "Mind the bog")
    player.keyboard.press("Escape")
    player.get_by_role("tab", name="Account").click()
    press(player, "Sign out")
    loaded(player.get_by_role("button", name="Sign out anyway"))
    assert len(stored(player)) == 1
    follow(player.get_by_role("button", name="Sign out anyway"))
    has_no_draft(player)
