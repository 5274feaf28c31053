import csv
import io
import re
from dataclasses import asdict, replace
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaigns.common.exceptions import BadFile
from campaigns.lifecycle.demo_region import demo_region
from campaigns.mapmaking.formats import read_map, sheets, text_mapper
from campaigns.mapmaking.imports.packing import packed, unpacked
from campaigns.maps.drafts import Choices, Draft, DraftBarrier, DraftFeature, DraftHex, DraftPath
from campaigns.maps.feature_kinds import KINDS
from rules.core.hexes import Layout
from rules.core.places import BarrierKind, Crossing, Found, PathKind, Zone

pytestmark = pytest.mark.slow

STANDARD = "plains farmland forest hills wooded_hills barrens tundra desert jungle swamp mountains peaks lake sea"
TERRAINS = {id: id for id in [*STANDARD.split(), "ash_forest", "town", "none", "cliff2", "green", "grass"]}
HOSTILE = [
    *"\"'=+-@,;\t\r\n #\\<“é\u0301\u200b\x1b\x85\u2028😀",
    "None",
    "0101 A123456-7",
    "1.10",
    "\n```text-mapper\n",
]
# Shrinking a whole map takes minutes.
SEEDED = settings(derandomize=True, max_examples=60, deadline=None, phases=[Phase.generate])
texts = st.lists(st.sampled_from(HOSTILE), max_size=4).map("".join)
names = texts.map(lambda text: text.strip() or "None")


def one_of(words):
    return st.sampled_from(get_args(words))


kinds = st.sampled_from([*KINDS, "hut", "=lair"])
features = st.builds(
    DraftFeature, names, kinds, texts, texts, one_of(Found), st.integers(0, 100_000), st.booleans(), st.booleans()
)
hexes = st.builds(
    DraftHex,
    terrain=st.sampled_from([None, *TERRAINS]),
    zone=st.none() | one_of(Zone),
    region=st.none() | names,
    description=texts,
    notes=texts,
    features=st.lists(features, max_size=2),
)


@st.composite
def drafts(draw):
    left, top = (draw(st.sampled_from([-101, -1, 1, 99])) for _ in range(2))
    numbers = st.tuples(st.integers(left, left + 1), st.integers(top, top + 2))
    draft = Draft("test", draw(st.sampled_from(Layout)), draw(st.dictionaries(numbers, hexes, min_size=3)))
    draft.paths = draw(st.lists(st.builds(DraftPath, one_of(PathKind), st.tuples(numbers, numbers)), max_size=6))
    barriers = st.builds(DraftBarrier, one_of(BarrierKind), numbers, st.integers(0, 5), st.none() | one_of(Crossing))
    draft.barriers = draw(st.lists(barriers, max_size=8))
    draft.tribes = {hex.region: draw(names) for hex in draft.hexes.values() if hex.region and draw(st.booleans())}
    return draft


def truth(draft):
    hexes = {number: replace(hex, terrain_words="") for number, hex in draft.hexes.items()}
    barriers = {edge: (barrier.kind, barrier.crossing) for edge, barrier in draft.barrier_edges().items()}
    return draft.layout, hexes, draft.tribes, draft.path_edges(), barriers


def read(text):
    return read_map(text.encode(), Choices(known_terrains=TERRAINS))


@SEEDED
@given(drafts())
def test_the_key_comes_back_unchanged_and_no_cell_is_a_formula(draft):
    text = sheets.write(draft)
    assert truth(read(text)) == truth(read(text.removeprefix("\ufeff"))) == truth(draft)
    assert not [
        cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row if re.match(r"\s*[-=+@]", cell)
    ]


HEX = r'(-?\d\d-?\d\d|-?\d\d+\.-?\d\d+)( [\w-]+)+( "[^"“”<>&]+")?'
PATH = r"(-?\d\d-?\d\d(--?\d\d-?\d\d)+|-?\d\d+\.-?\d\d+\.00(--?\d\d+\.-?\d\d+\.00)+) [\w-]+"
OTHER = r"# hexcrawl (?!.*\d{4}\s+[A-EX]).*|option \S+|include gnomeyland.txt|\S+ (attributes|path) .+"


@SEEDED
@given(drafts())
def test_text_mapper_text_comes_back_unchanged_and_keeps_to_its_syntax(draft):
    text = text_mapper.write(draft)
    assert truth(read(text)) == truth(read(f"Notes\n```text-mapper\n{text}```")) == truth(draft)
    assert [line for line in text.splitlines() if not re.fullmatch(f"{HEX}|{PATH}|{OTHER}", line)] == []


@pytest.mark.parametrize("write", [sheets.write, text_mapper.write])
def test_the_demo_region_comes_back_with_nothing_left_out(write):
    draft = read_map(write(demo_region()).encode())
    assert (truth(draft), draft.warnings) == (truth(demo_region()), [])


@SEEDED
@given(drafts())
def test_a_draft_that_is_kept_for_storing_comes_back_whole(draft):
    assert asdict(unpacked(list(packed(draft, None)), None)) == asdict(draft)


def test_a_key_that_a_spreadsheet_saved_again_comes_back_too():
    rows, saved = csv.reader(io.StringIO(sheets.write(demo_region()), newline="")), io.StringIO()
    csv.writer(saved, delimiter=";").writerows([row[0].lstrip("0"), *row[1:]] for row in rows)
    assert truth(read(saved.getvalue())) == truth(demo_region())


def test_a_spreadsheet_opens_the_key_as_utf_8_and_takes_no_hex_for_a_date():
    hexes = {
        (1, -2): DraftHex("hills", notes="3/4"),
        (1, 2): DraftHex("sea", notes="Château"),
        (1, 101): DraftHex("sea"),
    }
    draft = Draft("test", Layout.EVEN_Q, hexes)
    text = sheets.write(draft)
    assert text.encode().startswith(b"\xef\xbb\xbfHex,")
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [(row[0], row[6]) for row in rows] == [("'01-02", "'3/4"), ("0102", "Château"), ("'01.101", "")]
    assert {number: hex.notes for number, hex in read(text).hexes.items()} == {
        (1, -2): "3/4",
        (1, 2): "Château",
        (1, 101): "",
    }


def test_changes_made_by_hand_to_exported_text_stand():
    hexes = {(1, 1): DraftHex("hills", notes="Rats.", features=[DraftFeature("Oster", "town")])}
    text = text_mapper.write(Draft("test", Layout.EVEN_Q, hexes))
    hex = read(text.replace('hill town "Oster"', 'swamp town "Wester"')).hexes[1, 1]
    assert (hex.terrain, hex.notes, hex.features[0].name) == ("swamp", "Rats.", "Wester")
    with pytest.raises(BadFile, match="Line 3 is a hexcrawl comment that is damaged"):
        read(text.replace("Rats.", "\\u0000"))
