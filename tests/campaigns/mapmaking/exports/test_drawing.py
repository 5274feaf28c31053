"""The drawing, with no database."""

import io
import re
import shutil
import subprocess
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace
from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter

from campaigns.lifecycle.demo_region import demo_region
from campaigns.mapmaking.exports.images import places, raster, ways
from campaigns.mapmaking.exports.images.geometry import Box, Crowd, Grid, between
from campaigns.mapmaking.exports.images.labels import FAMILIES, Words
from campaigns.mapmaking.exports.images.page import Page, draw
from campaigns.mapmaking.exports.images.pen import ATLAS, Stamps
from campaigns.mapmaking.exports.images.plate import Plate, Terrain
from campaigns.mapmaking.exports.images.terrain import emblem
from campaigns.mapmaking.generator.data_files import Sort, sites_of
from campaigns.maps.drafts import Draft, DraftBarrier, DraftFeature, DraftHex, DraftPath
from campaigns.maps.feature_kinds import KINDS
from rules.core.hexes import Layout
from rules.core.places import SETTLEMENTS
from rules.rulesets import RULESETS, ruleset_for

TERRAINS = {id: Terrain(id, id) for id in ATLAS["plantings"]}
SPAN = range(-2, 3)


def plate_of(layout=Layout.EVEN_Q, terrain="plains", title="A map", terrains=TERRAINS, **options):
    draft = Draft("test", layout, {(column, row): DraftHex(terrain) for column in SPAN for row in SPAN})
    return Plate(draft, SPAN, SPAN, title, "", terrains, **options)


def words_on(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def picture_of(plate):
    return Image.open(io.BytesIO(raster.rasterise(draw(plate), 400))).convert("RGB")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_drawings_are_those_of_the_map_on_screen():
    root = Path(__file__).parents[4]
    traced = subprocess.run(["node", "scripts/trace-atlas.js"], cwd=root, capture_output=True, text=True, check=True)
    assert traced.stdout == (root / "campaigns/mapmaking/exports/images/atlas.json").read_text(), (
        "see scripts/trace-atlas.js"
    )


def test_every_kind_of_feature_that_we_make_has_a_glyph():
    generated = {site.kind for sort in get_args(Sort) for site in sites_of(sort)}
    in_the_demo = {feature.kind for hex in demo_region().hexes.values() for feature in hex.features}
    assert {*KINDS, *SETTLEMENTS, *generated, *in_the_demo} <= ATLAS["glyphs"].keys()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_standard_terrain_has_an_emblem(ruleset):
    assert all(emblem(terrain.like, 0) for terrain in ruleset_for(ruleset, {}).terrains.values())


@pytest.mark.parametrize("layout", Layout)
def test_neighbours_share_an_edge_in_the_direction_that_the_layout_names(layout):
    grid, hex = Grid(layout, SPAN, SPAN), layout.hex_at(-1, -1)
    for side in range(6):
        here, there, direction = grid.centre(hex), grid.centre(hex.step(side)), layout.direction(side)
        assert between(*grid.edge(hex, side)) == pytest.approx(between(here, there))
        step = there - here
        assert (step.imag < -1, step.real > 1, step.imag > 1, step.real < -1) == tuple(d in direction for d in "nesw")


@pytest.mark.parametrize("layout", Layout)
def test_every_hex_is_numbered_and_the_legend_explains_only_what_is_there(layout):
    plate = plate_of(layout)
    plate.draft.hexes[2, 2].terrain = "lake"
    plate.draft.paths.append(DraftPath("road", ((-2, -2), (2, 1))))
    plate.draft.barriers.append(DraftBarrier("canyon", (0, 0), 4, "bridge"))
    labels = {layout.label(hex) for hex in plate.hexes}
    words = set(words_on(draw(plate).svg)) - {None}
    assert len(words & labels) >= 24
    assert "-02-02" in words
    assert words - labels == {"A map", "N", "Plains", "Lake", "Road", "Canyon", "Bridge"}


@pytest.mark.parametrize("layout", Layout)
def test_a_river_is_unbroken_from_hex_to_hex(layout):
    plate = plate_of(layout)
    plate.draft.paths.append(DraftPath("river", ((-2, -2), (2, 0), (0, 2))))
    lines = ways.ways(plate, Grid(layout, SPAN, SPAN))["river"]
    ends = [line[index] for line in lines for index in (0, -1)]
    assert sum(1 for end in ends if sum(abs(end - other) < 0.01 for other in ends) == 1) == 2


def test_a_custom_terrain_is_drawn_like_its_model_and_keeps_its_name():
    moor = draw(plate_of(terrain="moor", terrains={"moor": Terrain("moor", "swamp")})).svg
    assert moor.replace(">Moor<", ">Swamp<") == draw(plate_of(terrain="swamp")).svg


def test_crowded_names_touch_neither_each_other_nor_a_glyph_and_the_greatest_place_keeps_its_own():
    plate, grid, crowd = plate_of(), Grid(Layout.EVEN_Q, SPAN, SPAN), Crowd()
    for hex in plate.draft.hexes.values():
        hex.features = [DraftFeature("The Long Barrow of Kings"), DraftFeature("Well")]
    plate.draft.hexes[0, 0].features.append(DraftFeature("Ash", "city"))
    list(places.glyphs(plate, grid, crowd, Stamps()))
    names = list(places.names(plate, grid, crowd, grid.box.widened(200, 22)))
    boxes = [Box.about(at, words.width, words.height) for words, at in names]
    boxes += [Box.about(grid.centre(hex), 36, 24) for hex in plate.hexes]
    assert names[0][0].lines == ("ASH",)
    assert len(names) > 12
    assert not any(one.meets(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("name", ["</text><script>", '" onload="x()', "]]>&amp;<!--", 'fill="#aabbcc"'])
def test_users_words_stay_text(name):
    plate = plate_of(terrain="own", title=f"{name}\x01\ufffe", terrains={"own": Terrain(name, "hills")}, save_ink=True)
    plate.draft.hexes[0, 0].features.append(DraftFeature(name, kind=name))
    svg = draw(plate).svg
    elements = list(ElementTree.fromstring(svg).iter())
    assert {element.tag.split("}")[1] for element in elements} == {"svg", "title", "defs", "g", "path", "use", "text"}
    assert not any("onload" in element.attrib for element in elements)
    assert words_on(svg).count(name) >= 3


def test_latin_letters_of_any_language_are_drawn_with_no_fonts_installed():
    """A missing letter is drawn as a box, and all boxes are alike."""
    box = picture_of(plate_of(title="\u4e00"))
    for letter in "ệŁɓ":
        assert ImageChops.difference(picture_of(plate_of(title=letter)), box).getbbox()


def test_saving_ink_leaves_a_white_page_with_no_colour():
    plate = plate_of(terrain="forest", save_ink=True)
    plate.draft.paths.append(DraftPath("river", ((-2, -2), (2, 0))))
    plate.draft.hexes[0, 0].features.append(DraftFeature("Den", "town", found="never"))
    colours = picture_of(plate).getcolors()
    assert all(red == green == blue for _, (red, green, blue) in colours)
    assert max(colours)[1] == (255, 255, 255)


def test_a_png_stops_growing_at_the_limit(monkeypatch):
    monkeypatch.setattr(raster, "MOST_PIXELS", 20_000)
    page = Page('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2000 1000"/>', 2000, 1000)
    assert Image.open(io.BytesIO(raster.rasterise(page, 8000))).size == (200, 100)


@pytest.mark.parametrize("terrain", ["jungle", "forest", "peaks"])
def test_no_tree_or_peak_shows_behind_a_hexs_number(terrain):
    def inked(plate, *, numbered=True):
        page = draw(plate)
        svg = page.svg if numbered else re.sub(r"<text[^>]*>-?\d+-?\d+</text>", "", page.svg)
        return Image.open(io.BytesIO(raster.rasterise(page._replace(svg=svg), 1400))).convert("L")

    plate = plate_of(terrain=terrain, save_ink=True)
    bare = inked(plate, numbered=False)
    digits = ImageChops.difference(inked(plate), bare).point(lambda change: 255 * (change > 60))
    around = bare.histogram(digits.filter(ImageFilter.MaxFilter(3)))
    assert sum(around) > 2_000
    assert sum(around[:200]) == 0


def test_a_png_takes_other_scripts_from_the_computers_fonts():
    """Letters that no font has would all be drawn as the same box. Every desktop has Hebrew."""

    def drawn(word):
        svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 30">'
        svg += f'<text y="20" font-family="{FAMILIES}">{word}</text></svg>'
        return raster.rasterise(SimpleNamespace(svg=svg, width=60, height=30))

    assert drawn("\u05de\u05d2\u05d3\u05dc") != drawn("\u05e9\u05de\u05e9\u05d4")
    assert Words(("\u7adc\u306e\u5de3",), 10).width == 30
