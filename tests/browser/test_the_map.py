"""The map as it is read: its names, its words for those who cannot see it, and its stillness for those who ask."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.screens import point_at, ready, settle, start_day

CROWDED_MAP = """async () => {
  const [{Atlas}, {Grid}, {Names}] = await Promise.all(
    ["atlas", "grid", "names"].map((name) => import(`/static/maps/atlas/${name}.js`)));
  const element = Object.assign(document.createElement("div"), {className: "atlas"});
  document.body.replaceChildren(element);
  const names = {city: "WWW Mammoth Warren", site: "Mum's Meadow Mow", village: "Wemmow", cave: "Ill", town: "Om"};
  const places = Object.entries(names).map(([kind, name]) => ({kind, name}));
  const features = ({q, r}) => (Math.abs(q) + Math.abs(r) > 12 ? [] : [places.at((q * 3 + r) % 5)]);
  const atlas = new Atlas(element, new Grid("even-q"), {reach: 0, paint() {}}, "0101");
  new Names(atlas, {scene: {features}});
  return [1, 0.5, 0, -0.5, -1, -1.5, -2, -2.5].map((zoom) => {
    atlas.leaflet.setZoom(zoom, {animate: false});
    return [...element.querySelectorAll(".name > span")].map((name) => name.getBoundingClientRect().toJSON());
  });
}"""

NOTE_MOTION = """map => {
  window.motion = new Set();
  const note = () => {
    if (map.querySelector(".leaflet-pan-anim, .leaflet-zoom-anim")) motion.add("view");
    if (map.querySelector(".token.party").getAnimations().length) motion.add("token");
    if ([...map.querySelectorAll("canvas")].some((canvas) => canvas.getAnimations().length)) motion.add("fog");
  };
  new MutationObserver(note).observe(map, {subtree: true, childList: true, attributes: true});
}"""

BRICKS = """async (layout) => {
  const [{Grid}, {layBricks}] = await Promise.all(
    ["grid", "ink/bricks"].map((name) => import(`/static/maps/atlas/${name}.js`)));
  const [grid, wanted] = [new Grid(layout), {left: -400, top: -300, right: 350, bottom: 420}];
  const land = ({q, r}) => (q + 2 * r) % 3 === 0;
  const {canvas, box} = layBricks(grid, {look: (hex) => (land(hex) ? "forest" : undefined)}, wanted);
  return grid.within(wanted).flatMap((hex) => [-20, 20].map((aside) => {
    const [x, y] = grid.centre(hex);
    const across = (x + aside - box.left) / (box.right - box.left) * canvas.width;
    const down = (y + aside - box.top) / (box.bottom - box.top) * canvas.height;
    return [land(hex), canvas.getContext("2d").getImageData(across, down, 1, 1).data[3] > 0];
  }));
}"""

TILE_WIDTHS = "tiles => [...new Set(tiles.map((tile) => Math.round(tile.getBoundingClientRect().width)))]"
UNDERLAY_REACHES_OUT = """() => {
  const {x, y} = document.querySelector(".underlay")?.getBoundingClientRect() ?? {};
  return Math.max(x, y) < -1000;
}"""

# A painter's boxes, by their widths in map units, after a repaint that falls due just as the map has zoomed out.
ZOOM_AND_REPAINT = """async () => {
  const [{Atlas}, {Grid}] = await Promise.all(["atlas", "grid"].map((name) => import(`/static/maps/atlas/${name}.js`)));
  const element = Object.assign(document.createElement("div"), {className: "atlas"});
  document.body.replaceChildren(element);
  const widths = new Set();
  const paint = (_, {left, right}) => widths.add(right - left);
  const {leaflet, tiles} = new Atlas(element, new Grid("even-q"), {reach: 0, paint}, "0101");
  const painted = () => new Promise((resolve) => tiles.once("painted", resolve));
  await painted();
  widths.clear();
  tiles.hold("test", true);
  tiles.repaint(() => true, false);
  await new Promise((resolve) => leaflet.once("moveend", resolve).setZoom(-1));
  tiles.hold("test", false);
  await painted();
  return [...widths];
}"""


def overlap(one, other):
    return all(
        one[low] < other[high] and other[low] < one[high] for low, high in (("left", "right"), ("top", "bottom"))
    )


def test_no_name_lies_on_another_at_any_zoom(table):
    for names in table.evaluate(CROWDED_MAP):
        assert len(names) > 3
        assert [pair for pair in combinations(names, 2) if overlap(*pair)] == []


def test_from_far_away_each_hex_is_a_brick_where_it_stands(modules):
    for layout in ("even-q", "odd-q", "even-r", "odd-r"):
        assert {tuple(pair) for pair in modules.evaluate(BRICKS, layout)} == {(True, True), (False, False)}


def test_at_half_zooms_and_whole_ones_tiles_are_not_stretched_and_the_underlay_reaches_beyond_them(player):
    for _ in range(3):
        player.locator("#zoom-out").click()
        player.wait_for_function(
            f"() => ({TILE_WIDTHS})([...document.querySelectorAll('.leaflet-tile')]).join() === '256'"
        )
        settle(player)
        player.wait_for_function(UNDERLAY_REACHES_OUT)
    expect(player.locator(".underlay")).to_have_css("z-index", "0")
    expect(player.locator(".leaflet-layer")).to_have_css("z-index", "1")


def test_a_phone_opens_on_the_fewest_tiles_that_cover_its_map(player):
    settle(player)
    boxes = [tile.bounding_box() for tile in player.locator(".leaflet-tile").all()]
    frame = player.locator("#map").bounding_box()
    assert len(boxes) == 6
    for start, size in (("x", "width"), ("y", "height")):
        assert min(box[start] for box in boxes) <= frame[start]
        assert max(box[start] + box[size] for box in boxes) >= frame[start] + frame[size]


def test_the_tiles_that_a_zoom_leaves_behind_are_not_painted_again(table):
    assert table.evaluate(ZOOM_AND_REPAINT) == [2 * 257]


def test_the_map_is_read_and_walked_from_the_keyboard(table):
    start_day(table)
    table.locator("#map").focus()
    table.keyboard.press("ArrowUp")
    expect(table.locator("#map-text")).to_contain_text("1509: ")
    expect(table.locator("#map-text")).to_contain_text("In reach, for")
    table.keyboard.press("Enter")
    expect(table.locator(".where")).to_have_text("1509")
    table.keyboard.press("ArrowDown")
    expect(table.locator("#map-text")).to_contain_text("Wendlebridge.")


@pytest.mark.parametrize(("wish", "moving"), [("no-preference", {"view", "token", "fog"}), ("reduce", set())])
def test_the_map_moves_only_for_those_who_do_not_mind(table, api, wish, moving):
    table.emulate_media(reduced_motion=wish)
    table.reload()
    ready(table).locator("#map").evaluate(NOTE_MOTION)

    api.post("orders/?wait=10", json={"type": "place", "hex": "1507"}).raise_for_status()
    expect(table.locator(".where")).to_have_text("1507")
    table.mouse.move(*point_at(table, "1507", "1507"))
    table.mouse.down()
    table.mouse.move(300, 500, steps=5)
    table.mouse.up()
    for button in ("#zoom-in", "#zoom-out"):
        table.locator(button).click()
        settle(table)

    assert set(table.evaluate("[...motion]")) == moving


def test_a_tap_on_the_map_does_not_press_what_it_opens_under_the_finger(player):
    player.evaluate("""() => {
      const button = Object.assign(document.createElement("button"), {id: "opened", textContent: "Opened"});
      Object.assign(button.style, {position: "fixed", inset: 0, width: "100%", height: "100%", zIndex: 9999});
      button.onclick = () => (button.textContent += " and pressed");
      addEventListener("pointerup", () => document.body.append(button), {once: true});
    }""")
    place = point_at(player, "1509", "1510")
    player.touchscreen.tap(*place)
    expect(player.locator("#panel-hex h2")).to_contain_text("1509")
    player.touchscreen.tap(*place)
    expect(player.locator("#opened")).to_have_text("Opened and pressed")
