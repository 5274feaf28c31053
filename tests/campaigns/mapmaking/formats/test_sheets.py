import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats import read_map
from campaigns.maps.drafts import Choices, ColumnsUnclear
from tests.campaigns.mapmaking.formats.files import assert_map_or_sentence, ods, ods_cell, ods_row, xlsx, zipped

HEADINGS = ["HEX #", "Terrain", "Feature", "Description"]
ROWS = [["0101", "Woods", "Élan Tower", "Owls, bats; and\n[[0102]]."], ["0102", "Rocky Hills, Coast", "", "Wind."]]
NUMERIC = [[int(row[0]), *row[1:]] for row in ROWS]
KEY = {(1, 1): ("forest", ["Élan Tower"], "Owls, bats; and\n[[0102]]."), (1, 2): ("hills", [], "Wind.")}


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def read(text, **choices):
    return read_map(text.encode(), Choices(**choices))


def key(draft):
    return {at: (hex.terrain, [f.name for f in hex.features], hex.notes) for at, hex in draft.hexes.items()}


SAVED = {
    "commas": table([HEADINGS, *ROWS]).encode(),
    "semicolons in Windows-1252": table([HEADINGS, *ROWS], ";").encode("cp1252"),
    "tabs in UTF-16": table([HEADINGS, *ROWS], "\t").encode("utf-16"),
    "a stated delimiter": ("sep=;\n" + table([HEADINGS, *ROWS], ";")).encode("utf-8-sig"),
    "no headings": table(ROWS).encode(),
    "tabs and no headings": table(ROWS, "\t").encode(),
    "instructions and junk": table(
        [["Do not sort, please"], ["2024"], [], HEADINGS, *ROWS, ["XX", "", "", "?"]]
    ).encode(),
    "blank headings": table([["hex_key", "", "", ""], *ROWS]).encode(),
    "headings in another language": table([["Feld", "Gelände", "Name", "Text"], *ROWS]).encode(),
    "q and r beside an id": table(
        [["id", "q", "r", *HEADINGS[1:]], [1000, 1, 1, *ROWS[0][1:]], [1001, 1, 2, *ROWS[1][1:]]]
    ).encode(),
    "x and y with no headings": table([[1, 1, *ROWS[0][1:]], [1, 2, *ROWS[1][1:]]]).encode(),
    "xlsx": xlsx([HEADINGS, *NUMERIC]),
    "xlsx behind other sheets": xlsx([], [["Read me"], ["1066", "A year"]], [HEADINGS, *NUMERIC]),
    "ods padded to its last cell": ods([HEADINGS, *NUMERIC], ods_row(ods_cell(None, 16384), 1048000)),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_key_reads_the_same_however_it_was_saved(how):
    draft = read_map(SAVED[how])
    assert (key(draft), draft.layout, draft.stated_layout) == (KEY, "even-q", None)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0000", "101", "1214"], [(0, 0), (1, 1), (12, 14)]),
        (["01.01", "100.07", "-01-02"], [(1, 1), (100, 7), (-1, -2)]),
        (["A1", "b12", "AA3"], [(1, 1), (2, 12), (27, 3)]),
        (["[[0402]]", '="0403"', "Hex 0404", "(4, 5)"], [(4, 2), (4, 3), (4, 4), (4, 5)]),
        (["1.09", "1.1", "2"], [(1, 9), (1, 10), (2, 0)]),
        (["1.1", "1.9", "1.10"], [(1, 1), (1, 9), (1, 10)]),
        (["101.0", "102.0"], [(1, 1), (1, 2)]),
        (["101", "1,214"], [(1, 1), (12, 14)]),
        (["01-01", "01-02"], [(1, 1), (1, 2)]),
        (["0101", "01-02"], [(1, 1), (1, -2)]),
    ],
)
def test_hex_numbers_are_read_as_people_and_spreadsheets_write_them(cells, numbers):
    assert set(read(table([["Hex", "Terrain"], *([cell, "sea"] for cell in cells)])).hexes) == set(numbers)


@pytest.mark.parametrize("height", ["1000", "1,000", "1.000", "1\xa0000 ft", "1000.0"])
def test_a_height_may_have_its_thousands_marked(height):
    draft = read(table([["Hex", "Terrain", "Feature", "Height"], ["0101", "sea", "Spire", height]]))
    assert (draft.hexes[1, 1].features[0].height, draft.warnings) == (1000, [])


def test_bare_rows_of_ground_seen_before_are_read_as_any_other():
    rows = ["0101,Hills,", "0102,Hills,", "0102,Forest,", "0103,*Hills*,", "0104,*Hills*,", "0105-0106,Hills,"]
    draft = read_map("\n".join(["Hex,Terrain,Notes", *rows, "0102,Hills,", "7,Hills,", "0107,,Hills"]).encode())
    hills = {number for number, hex in draft.hexes.items() if (hex.terrain, hex.terrain_words) == ("hills", "Hills")}
    assert (hills, draft.hexes[1, 7].notes) == ({(0, 7), *((1, row) for row in range(1, 7))}, "Hills")
    assert [warning.partition(",")[0] for warning in draft.warnings[:2]] == [
        "Second terrains for one hex",
        "Short hex numbers",
    ]


def test_the_wide_letters_of_a_japanese_keyboard_are_understood():
    wide = ["".join(chr(ord(each) + 0xFEE0) for each in cell) for cell in ("0101", "forest", "scouting", "120")]
    draft = read(table([["Hex", "Terrain", "Found", "Height", "Feature"], [*wide, "塔"]]))
    hex = draft.hexes[1, 1]
    assert (hex.terrain, hex.features[0].found, hex.features[0].height) == ("forest", "scouting", 120)


def numbered(save, cells):
    return save([["Hex", "Terrain"], *([cell, "sea"] for cell in cells)])


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbooks_decimals_are_read_only_where_they_can_mean_one_thing(save):
    assert list(read_map(numbered(save, [1.09, 1.10, 1.20])).hexes) == [(1, 9), (1, 10), (1, 20)]
    assert list(read_map(numbered(save, [1.11, 1.12])).hexes) == [(1, 11), (1, 12)]
    assert list(read_map(numbered(save, ["1.1", "1.10"])).hexes) == [(1, 1), (1, 10)]
    with pytest.raises(BadFile, match=r"Row 2 has the decimal 1\.1 .* may be 0101 or 0110"):
        read_map(numbered(save, [1.10, 1.20]))
    with pytest.raises(BadFile, match=r"Row 3 has the decimal 1\.1 .* may be 0101 or 01\.100"):
        read_map(numbered(save, [1.099, 1.100]))


@pytest.mark.parametrize("date", ["02-Jan", "Jan-13", "02. Jan", "1/2/2026", "01.02.2026", "2026-01-02", "1:02:00"])
@pytest.mark.parametrize("others", [[], ["13-13", "13-14"]], ids=["alone", "among others"])
def test_a_hex_number_that_became_a_date_is_named(date, others):
    with pytest.raises(BadFile, match=f"Row 2 has {date} for its hex number: the spreadsheet took"):
        read(numbered(table, [date, *others]))


def test_a_workbooks_date_is_named_too_and_one_under_the_key_is_not():
    date = '<table:table-cell office:value-type="date" office:date-value="2026-01-02"/>'
    with pytest.raises(BadFile, match="Row 2 has 2026-01-02 for its hex number"):
        read_map(ods([["Hex", "Terrain"]], ods_row(date + ods_cell("sea"))))
    assert list(read_map(ods([["Hex", "Terrain"], [101, "sea"]], ods_row(date))).hexes) == [(1, 1)]


def test_rows_for_one_hex_add_up_and_the_rest_is_counted():
    draft = read(
        "Our key\nHex,Terrain,Settlement,Notes,Treasure,Author\n0101,fin,Mulk,Glass.,,Me\n"
        "0101,sea,,Pirates.,9 gp,Me\nXX,,,Lost"
    )
    hex = draft.hexes[1, 1]
    assert (hex.notes, hex.description, hex.zone) == ("Glass.\n\nPirates.\n\nTreasure: 9 gp", "", None)
    assert [(f.name, f.kind, f.water) for f in hex.features] == [("Mulk", "settlement", True)]
    assert draft.warnings == [
        "Rows above the headings, left out (1): row 1.",
        "Hexes with unknown terrain (1): fin.",
        "Second terrains for one hex, left out (1): sea in 0101.",
        "Rows with no hex number, left out (1): row 5 (XX).",
        "Columns added to the notes (1): Treasure.",
        "Cells in unused columns, left out (2): Author.",
    ]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Village of Oster", "village"),
        ("Tower of the city watch", "tower"),
        ("Road to town", "site"),
        ("The nearest town is a week away", "site"),
        ("Abandoned village", "ruin"),
    ],
)
def test_a_name_makes_a_settlement_only_of_a_place_that_is_one(name, kind):
    assert read(f"Hex,Feature\n0101,{name}").hexes[1, 1].features[0].kind == kind


def test_the_referee_overrides_columns_terrains_and_layout():
    draft = read(
        "Hex,Terrain,Name,Description\n0101,fin,Mulk,Reeds.\n0102,Ash Wood,,",
        columns={2: "region", 3: "description"},
        terrains={"fin": "swamp"},
        known_terrains={"ash": "ash wood", "forest": "forest"},
        layout="odd-r",
    )
    assert [(column.heading, column.sample, column.role) for column in draft.columns][2:] == [
        ("Name", "Mulk", "region"),
        ("Description", "Reeds.", "description"),
    ]
    assert [(hex.terrain, hex.region, hex.description) for hex in draft.hexes.values()] == [
        ("swamp", "Mulk", "Reeds."),
        ("ash", None, ""),
    ]
    assert (draft.layout, draft.warnings) == ("odd-r", [])


def test_a_sheet_with_no_clear_hex_numbers_offers_its_columns():
    text = "a,b,c,Terrain\n7,1,2,sea\n8,1,3,sea\n"
    with pytest.raises(ColumnsUnclear) as refusal:
        read(text)
    assert [column.heading for column in refusal.value.columns] == ["a", "b", "c", "Terrain"]
    assert list(read(text, columns={1: "column", 2: "row"}).hexes) == [(1, 2), (1, 3)]


def test_text_mapper_with_commas_or_tabs_is_no_sheet():
    assert read('<path d="M0,120,30"/>\n# Near, 0102\n' * 80 + "0101 hill").format == "text-mapper"
    assert read('0101 hill "Ash, Oak"\n0102 hill "Elm, Yew"\n').format == "text-mapper"
    assert read('0101\tdark-green\tforest\t"Elm"\n0102\thill\n').format == "text-mapper"


LONG = "x" * 50_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Hex,Terrain\n", "headings but no rows"),
        (b"|Hex|Notes|\n|-|-|\n|||", "The sheet is empty"),
        (b'Hex,Notes\n0101,"Open\n0102,"Shut"\n', "Line 2 opens a quotation mark"),
        (f"Hex,Notes\n0101,{LONG}\n0101,more".encode(), "Row 3 takes a text past the limit of 50,000"),
        (b"Hex,Layout\n0101,odd-q\n0102,odd-r", "Row 3 has the layout odd-r"),
        (b"Hex,Notes\n0101" + b"," * 300 + b"x", "limit of 200 columns"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (zipped({"key.csv": "Hex"}), "no XLSX or ODS workbook"),
        (SAVED["xlsx"][:-30], "damaged"),
        (xlsx([HEADINGS], before='<!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
        (xlsx('<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'), "at row 1,048,576, column 16,384"),
        (xlsx('<row><c t="s"><v>0</v></c></row>' * 1100, shared=f"<si><t>{LONG}</t></si>"), "limit of 50 MB"),
        (ods([], ods_row(ods_cell(1, 16384), 1048576)), "limit of 5,000,000 cells"),
        (ods([], ods_row(ods_cell(LONG, 100), 100)), "limit of 50 MB"),
        (ods([['<text:s text:c="2000000000"/>']]), "limit of 50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_gets_a_sentence_that_names_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_map(data)


def test_too_many_hexes_or_unpacked_bytes_are_refused(monkeypatch):
    monkeypatch.setattr("campaigns.mapmaking.formats.sheets.key.HEXES_ON_A_MAP", 1)
    with pytest.raises(BadFile, match="Row 4 takes the map past the limit of 1 hexes"):
        read_map(SAVED["commas"])
    monkeypatch.setattr("campaigns.mapmaking.formats.limits.BYTES_UNPACKED", 100)
    with pytest.raises(BadFile, match="Unpacked, the file is larger"):
        read_map(SAVED["xlsx"])


CELLS = [*HEADINGS, "x", "y", "Paths", "Found", "Feature kind", "0101", "0102", "1.1", "A1", "7", "-3", "²", "", "sea"]
CELLS += ["road to 0102", "never", "'", '"', "\n", "x" * 130]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6), st.sampled_from([",", "\t", xlsx, ods]))
def test_any_sheet_gives_a_sound_map_or_a_sentence(rows, save):
    assert_map_or_sentence(save(rows) if callable(save) else "\n".join(map(save.join, rows)).encode())
