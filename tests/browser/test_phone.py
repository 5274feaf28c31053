"""What a phone's narrow screen must still show whole, and let a finger reach."""

from playwright.sync_api import expect

from tests.browser.screens import QUIET_DICE, follow, point_at, press, ready, settle
from tests.browser.test_skirmish import give, piece

WIDTHS = (390, 360)

# Text that is cut off, or that spills from its button or counter; and hints that are longer than their fields.
CLIPPED = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const shown = (element) => element.checkVisibility({visibilityProperty: true});
  const pen = document.createElement("canvas").getContext("2d");
  const found = [];
  for (const field of [...root.querySelectorAll("input[placeholder]:placeholder-shown")].filter(shown)) {
    const {fontSize, fontFamily, paddingLeft, paddingRight} = getComputedStyle(field);
    pen.font = `italic ${fontSize} ${fontFamily}`;
    const clearButton = field.type === "search" ? 20 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - clearButton;
    if (pen.measureText(field.placeholder).width > room) found.push(field.placeholder);
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (!text.data.trim() || !shown(text.parentElement)) continue;
    const range = new Range();
    range.selectNode(text);
    const {left, right} = range.getBoundingClientRect();
    let cut = false;
    for (let box = text.parentElement; box; box = box.parentElement) {
      const {overflowX, clipPath} = getComputedStyle(box);
      // For screen readers only, or meant to slide or to stand out.
      if (clipPath !== "none") cut = false;
      if (clipPath !== "none" || box.matches(".leaflet-container, .scrolls, .turns ol, .counter i")) break;
      if (overflowX === "visible" && !box.matches("html, button, .button, .counter, .status > div")) continue;
      const edges = box.getBoundingClientRect();
      cut ||= left < edges.left - 0.5 || right > edges.right + 0.5;
    }
    if (cut) found.push(text.data.trim());
  }
  return found;
}"""


def clipped(page):
    found = []
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 780})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        settle(page)
        found += [f"{text} at {width} px" for text in page.evaluate(CLIPPED)]
    return found


def clipped_in_any_tab(page):
    found = clipped(page)
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(page.locator("#" + tab.get_attribute("aria-controls"))).not_to_be_empty()
        found += clipped(page)
    return sorted(set(found))


def test_each_kind_of_clipping_is_noticed(modules):
    modules.locator("main").evaluate(
        """main => {
          main.innerHTML = "<p>Setting out</p><button>Crocodile</button><input placeholder='Find a place'><p>Whole</p>";
          [...main.children].slice(0, 3).forEach(({style}) => (style.cssText = "width: 30px; white-space: nowrap"));
          main.firstChild.style.overflow = "hidden";
        }"""
    )
    assert sorted(modules.evaluate(CLIPPED)) == ["Crocodile", "Find a place", "Setting out"]


def test_no_label_is_clipped_on_a_players_phone(player, api):
    assert clipped_in_any_tab(player) == []
    expect(player.locator(".status")).not_to_contain_text("March")

    weather = {"weather": {"normal": {"name": "sleet and a thin, bitter wind"}}}
    api.patch(api.base_url.join("../../house-rules/"), json={"house_rules": weather}).raise_for_status()
    give(api, "start_day", rolls=QUIET_DICE)
    expect(player.locator("#status-weather")).to_contain_text("sleet")
    assert clipped_in_any_tab(player) == []


def test_no_label_is_clipped_on_a_referees_phone(server, demo, phone):
    phone.goto(server.url + demo["referee_path"])
    found = clipped_in_any_tab(ready(phone))
    for button in phone.locator("[data-form]:visible").all():
        button.click()
        expect(phone.locator("#form")).to_be_visible()
        found += clipped(phone)
        phone.keyboard.press("Escape")
    assert not found, "\n".join(found)


def test_a_new_skirmish_shuts_the_sheet_and_its_counters_hold_their_letters(player, api):
    player.get_by_role("tab", name="Today").click()
    give(api, "encounter", name="Wolf", number=12)
    give(api, "open_skirmish")

    expect(piece(player, "Wolf 10")).to_have_text("W10")
    expect(player.locator("#panel-day")).to_be_hidden()
    player.locator("#creature-card h3").click()
    assert clipped(player) == []


def test_a_phone_fetches_htmx_for_its_first_panel_and_tries_again_if_that_fails(player):
    assert player.evaluate("typeof htmx") == "undefined"
    player.route("**/htmx-*.js", lambda route: route.abort(), times=1)
    with player.expect_event("requestfailed", lambda request: "htmx" in request.url):
        player.get_by_role("tab", name="Party").click()
    player.get_by_role("tab", name="Today").click()
    expect(player.locator("#panel-day")).to_contain_text("In camp")
    assert player.evaluate("htmx.config.allowEval") is False
    player.errors[:] = [error for error in player.errors if "ERR_FAILED" not in error]


def test_a_player_reaches_their_account_and_signs_out(player):
    player.get_by_role("tab", name="Account").click()
    follow(player.get_by_role("link", name="Your account"))
    expect(player.get_by_role("heading", name="Your account")).to_be_visible()

    player.go_back()
    ready(player).get_by_role("tab", name="Account").click()
    press(player, "Sign out")
    press(player, "Sign out anyway")
    expect(player.get_by_label("Password")).to_be_visible()


def test_a_new_player_is_asked_who_they_play_and_told_what_a_tap_does(player, api):
    welcome = player.get_by_role("region", name="Welcome")
    welcome.get_by_role("button", name="Wick").click()
    expect(welcome).to_contain_text("You play Wick. Tap any hex")
    expect(welcome.get_by_role("button")).to_have_count(0)
    assert [member["name"] for member in api.get("").json()["members"] if member["player"]] == ["Wick"]
    player.touchscreen.tap(*point_at(player, "1509", "1510"))
    press(player, "Close the sheet")
    expect(player.get_by_role("tab", selected=True)).to_have_count(0)
    expect(welcome).to_be_hidden()
