"""The ways in which blogs, books, spreadsheets and notebooks lay tables out."""

import pytest

from rules.core.tables import Creature, Hazard, Link, Nothing, Result, TableError
from rules.tables.reader import parse_table, read_tables
from rules.tables.writer import write_table, write_tables


def read(text, kind=None, **options):
    """Whatever is read must also come back the same from the writer's form."""
    tables = read_tables(text, kind, **options)
    assert [parse_table(table.kind, write_table(table)) for table in tables] == tables
    again = read_tables(write_tables(tables, {}))
    assert [(table, table.name) for table in again] == [(table, table.name) for table in tables]
    return tables


def outline(table):
    return f"{table.name}/{table.dice}: " + "; ".join(f"{row.roll} {row.entry.name}" for row in table.rows)


ON_D6 = {
    "long dashes": "1-3\u2014Stoats\n4-5\u2014Herons\n6\u2014Troll",
    "short dashes": "1-3-Stoats\n4-5-Herons\n6-Troll",
    "two dashes": "1-3 -- Stoats\n4-5 -- Herons\n6 -- Troll",
    "brackets": "(1-3) Stoats\n(4-5) Herons\n(6) Troll",
    "square brackets": "[1-3] Stoats\n[4\u20135]: Herons\n[6] Troll",
    "lists of rolls": "1,2,3 Stoats\n4, 5 Herons\n6 Troll",
    "or": "1 to 3 = Stoats\n4 or 5 = Herons\n6 = Troll",
    "open ends": "d6\n3 or less: Stoats\n4-5: Herons\n6+: Troll",
    "signs": "d6\n<4 Stoats\n4/5 Herons\n>5 Troll",
    "noughts": "01-03 Stoats\n04-05 Herons\n06 Troll",
    "bold rolls": "**1-3.** Stoats\n\n**4-5**: Herons\n\n**6. Troll**",
    "bullets": "* 1-3: Stoats\n* 4-5: Herons\n* 6: Troll",
    "escaped stops": "1-3\\. Stoats\n\n&#x200B;\n\n4-5\\. Herons\n\n6\\. Troll",
    "leaders": "1-3 ...... Stoats\n4-5 ...... Herons\n6 ........ Troll",
    "leaders to the roll": "Stoats ...... 1-3\nHerons ...... 4-5\nTroll ....... 6",
    "the roll in brackets after": "Stoats (1-3)\nHerons (4-5)\nTroll (6)",
    "the roll last, with no header": "Stoats\t1-3\nHerons\t4-5\nTroll\t6",
    "the roll in the middle": "Beast,Roll,Notes\nStoats,1-3,\nHerons,4-5,\nTroll,6,",
    "a cell on each line": "d6\nEncounter\n1-3\nStoats\n4-5\nHerons\n6\nTroll",
    "a cell in each paragraph": "d6\n\n1-3\n\n1 Stoats\n\n4-5\n\nRoll 1 Herons\n\n6\n\nTroll",
    "a count above its name": "1-3  1\nStoats\n4-5  1\nHerons\n6  1\nTroll",
    "no space": "1-3Stoats\n4-5Herons\n6Troll",
    "columns in reverse": "HD,Beast,d6\n-,Stoats,1-3\n-,Herons,4-5\n-,Troll,6",
    "a row of totals": "d6,Beast,Speed\n1-3,Stoats,8\n4-5,Herons,8\n6,Troll,8\nTotal,,24",
    "two halves of a page": "d6 Met      d6 Met\n1-3 Stoats      6 Troll\n4-5 Herons",
    "HTML": "<table>\n<tr><th>d6</th><th>Met</th></tr>\n<tr>\n<td>1&ndash;3</td>\n<td><b>Stoats</b></td></tr>"
    "<tr><td>4-5<td><p>Herons</p><tr><td>6<td>Troll</table>",
    "one line": "Roll 1d6: 1-3 Stoats, 4-5 Herons, 6 Troll.",
    "a page break": "d6 Encounter\n1-3 Stoats\n\n47\n\nd6 Encounter\n4-5 Herons\n6 Troll",
    "subheadings": "d6\n### Common\n1-3 Stoats\n4-5 Herons\n### Rare\n6 Troll",
    "Reddit": "d6|Result\n:--|:--\n1-3|Stoats\n4-5|Herons\n6|Troll",
    "no headings": "| 1-3 | Stoats |\n|---|---|\n| 4-5 | Herons |\n| 6 | Troll |",
    "blank headings": "| | |\n|---|---|\n| 1-3 | Stoats |\n| 4-5 | Herons |\n| 6 | Troll |",
    "Obsidian": "---\ntags:\n  - osr\n---\n> [!note]\n> | dice: 1d6 | Result |\n> |---|---|\n"
    "> | 1-3 | 1 [[Beasts/Stoats]] |\n"
    "> | 4-5 | [Herons](https://example.org/a_b) |\n> | 6 | 1 [[Trolls#Moss|Troll]] |\n^moor",
    "a fence": "```text\n1-3  Stoats\n4-5  Herons\n6    Troll\n```",
    "a drawn box": "\u250c\u2500\u2510\n\u2502 d6 \u2502 Who \u2502\n\u2502 1-3 \u2502 Stoats \u2502\n"
    "\u2502 4-5 \u2502 Herons \u2502\n\u2502 6 \u2502 Troll \u2502",
    "two halves": "d6\tMet\td6\tMet\n1-3\tStoats\t6\tTroll\n4-5\tHerons",
    "weights": "Name,Weight\nStoats,3\nHerons,2\nTroll,1",
    "a spreadsheet's margins": "\t\t\t\n\td6\t\tName\n\t1-3\t\tStoats\n\t4-5\t\tHerons\n\t6.0\t\tTroll",
    "wide digits": "\uff11-\uff13 Stoats\n\uff14-\uff15 Herons\n\uff16 Troll",
    "a check above": "Each watch, meet something on a 1 on 1d8. Then roll 1d6 to see what it is.\n\n"
    "1-3 Stoats\n4-5 Herons\n6 Troll\n\nHalve the numbers in winter.",
}


@pytest.mark.parametrize("divider", ",;")
def test_the_divider_that_a_spreadsheet_states_is_no_note(divider):
    sheet = "d6,Beast\n1-3,Stoats\n4-6,Herons".replace(",", divider)
    assert read(f"sep={divider}\n{sheet}") == read(sheet)


@pytest.mark.parametrize("text", ON_D6.values(), ids=ON_D6)
def test_rolls_are_read_as_people_write_them(text):
    [table] = read(text)
    assert [(table.ways(row), row.entry) for row in table.rows] == [
        (ways, Creature(name, "1", 8, "")) for ways, name in [(3, "Stoats"), (2, "Herons"), (1, "Troll")]
    ]


@pytest.mark.parametrize(
    ("text", "dice", "ways"),
    [
        ("d100\n00-49 A\n50-89 B\n90-99 C", "d100", [50, 40, 10]),
        ("01-50 A\n51-00 B", "d100", [50, 50]),
        ("1-8 A\n9 B\n0 C", "d10", [8, 1, 1]),
        ("0-2 A\n3-5 B", "d6-1", [3, 3]),
        ("2-6 A\n7-9 B\n10+ C", "2d6", [15, 15, 6]),
        ("6 or less A\n7-9 B\n10-12 C", "2d6", [15, 15, 6]),
        ("d12\n1-9 A\n10+ B", "d12", [9, 3]),
        ("d6\n1-4 A\n5-6 B\n7+ C", "d6", [4, 2, 0]),
        ("d6 + level\n1-4 A\n5-6 B\n7-9 C", "d6", [4, 2, 0]),
        ("11-26 A\n31-65 B\n66 C", "d66", [12, 23, 1]),
        ("1d66\n11-36 A\n41-66 B", "d66", [18, 18]),
        ("d66\n1-33 A\n34-66 B", "1d66", [33, 33]),
        ("The fen (d8 + d12)\n2-8 A\n9-13 B\n14-20 C", "d8+d12", [28, 40, 28]),
        ("Roll a d4 and a d6\n2-5 A\n6-10 B", "d4+d6", [10, 14]),
        ("2d2\nA\nB\nC", "2d2", [1, 2, 1]),
        ("1. A\n1. B\n1. C", "d3", [1, 1, 1]),
        ("4 A\n\n3 B\n\n2 C\n\n1 D", "d4", [1, 1, 1, 1]),
        ("d6\n1, 3, 5 A\n2, 4, 6 B", "d6", [3, 3]),
        ("70% Stoats\n30% Herons", "1d100", [70, 30]),
        ("1 Ant 3 Cat\n2 Bat 4 Dog", "d4", [1, 1, 1, 1]),
        ("1 - Ant\n2 - 3 bats\n3 - Cat\n4 - 2d6 dogs", "d4", [1, 1, 1, 1]),
        ("3 ogres\n2d6 wolves\nA bear\n4 monks", "d4", [1, 1, 1, 1]),
        ("### 1. Ant\nIt bites.\n\n### 2. Bat\nIt flits.", "d2", [1, 1]),
        ("| |1|2|3|4|\n" + "".join(f"|{tens}|A|B|C|D|\n" for tens in "1234"), "d44", [1] * 16),
    ],
)
def test_the_odds_are_the_authors(text, dice, ways):
    [table] = read(text)
    assert (table.dice, [table.ways(row) for row in table.rows]) == (dice, ways)


def test_a_referees_own_die_gives_the_row_that_is_printed_for_it():
    [table] = read("00-49 Stoats\n50-99 Herons")
    assert [table.at(roll).name for roll in (100, 1, 49, 50, 99)] == ["Stoats"] * 3 + ["Herons"] * 2


@pytest.mark.parametrize(
    ("line", "name", "appearing", "text"),
    [
        ("A pack of 2d6 wolves, asleep", "A pack of wolves", "2d6", "asleep"),
        ("A band of 12 monks", "A band of monks", "12", ""),
        ("Reavers (3d4), asleep", "Reavers", "3d4", "asleep"),
        ("Reavers (2-12, hungry)", "Reavers", "2d6", "hungry"),
        ("Patrol (15 guards)", "Patrol", "15", "guards"),
        ("Reavers 2d4 They howl", "Reavers", "2d4", "They howl"),
        ("Reaver 2d4 1 7", "Reaver", "2d4", "1 7"),
        ("Reavers x3", "Reavers", "3", ""),
        ("3x Reavers", "Reavers", "3", ""),
        ("Reavers: 2d4", "Reavers", "2d4", ""),
        ("Two monks who argue.", "Two monks who argue", "2", ""),
        ("**Pilgrims** They are really reavers.", "Pilgrims", "1", "They are really reavers."),
        ("2d4 *pilgrims*: really reavers", "pilgrims", "2d4", "really reavers"),
        ("Reavers. 2d6 of them wait.", "Reavers", "2d6", "2d6 of them wait."),
        ("1d4 [[Goblin|goblins]] with 2d6 dogs", "goblins with 2d6 dogs", "1d4", ""),
        ("`dice: 2d4` bats", "bats", "2d4", ""),
        *(
            (line, line, "1", "")
            for line in [
                "100 year old hermit",
                "20 foot pit",
                "Pit (20 yards deep)",
                "300 gold pieces in a sack",
                "1d4 days of rain",
                "Rockslide, save or take 2d6",
                "Falling rocks (2d6 damage)",
                "A knight with 2d6 squires",
                "Ogre (HD 4, club 1d10)",
                "A chest of 1d6*10 gp and 1d4*5 sp",
                "Shrine of St. Odo",
                "Nothing but bones",
                "See smoke in the distance",
                "Troll (see the bestiary)",
                "Troll (see Monster Manual)",
                "Roll twice and combine",
                "A stone table",
            ]
        ),
    ],
)
def test_a_sentence_gives_a_count_only_where_it_plainly_has_one(line, name, appearing, text):
    assert read(f"d2\n1. {line}\n2. Elk")[0].at(1) == Creature(name, appearing, 8, text)


def test_a_long_sentence_is_kept_whole():
    sentence = "A drover " + "and his dog " * 30 + "at rest."
    entry = read(f"1 {sentence}")[0].at(1)
    assert (entry.name[-1], len(entry.name) < 70, entry.text) == ("\u2026", True, sentence)


def test_rows_wrap_as_in_a_pdf():
    [table] = read(
        "d4 Encounter\n1 A carter and a wan-\ndering half-\nogre\n2 A barge with\n12 oars\n3 A hermit of\n"
        "Saint Odo with\n4 goats\n4 A witch\nShe sells eels."
    )
    assert [(row.entry.name, row.entry.text) for row in table.rows] == [
        ("A carter and a wandering half-ogre", ""),
        ("A barge with 12 oars", ""),
        ("A hermit of Saint Odo with 4 goats", ""),
        ("A witch", "She sells eels."),
    ]
    assert "Line 3 has no roll, so it is taken as more of line 2." in table.guesses


@pytest.mark.parametrize(
    "words", ["Nothing", "No encounter.", "No encounter,", "*None*", "Nothing happens", "\u2014", "All quiet"]
)
def test_nothing_is_no_encounter(words):
    assert isinstance(read(f"d2 | Met\n1 | {words}\n2 | Elk")[0].at(1), Nothing)


@pytest.mark.parametrize(
    ("words", "link"),
    [
        ("Roll on the Wyrms sub-table", Link("wyrms")),
        ('Roll on "Low Fen"', Link("low_fen")),
        ("Monks (see Travellers)", Link("travellers", None, "Monks (see Travellers)")),
        ("See Travellers", Link("travellers")),
        ("Use the *Wooded Hills* encounter table instead.", Link("wooded_hills")),
        ("Roll 1d6 on [[Tables/Wyrms]]", Link("wyrms")),
        ("Wyrms (sub-table)", Link("wyrms")),
        ("`dice: [[Beasts^wyrms]]`", Link("wyrms")),
        ("Old wyrm (roll on Table B)", Link("table_b", None, "Old wyrm (roll on Table B)")),
        ("Roll on the Swamp hazard table", Link("swamp", "hazard")),
        ("-> hazard: swamp", Link("swamp", "hazard")),
        ("Hazard", Link("", "hazard")),
    ],
)
def test_a_link_may_be_written_in_words(words, link):
    assert read(f"1. {words}\n2. Elk")[0].at(1) == link


def test_a_backslash_keeps_words_from_being_a_link():
    assert read("1 \\See Rome\n2 \\[\\[Rome\\]\\]", "other")[0].rows[0].entry == Result("See Rome")


def test_other_columns_are_kept():
    [table] = read("d2 | Beast | # | HD | AC | Move | Activity\n1 | Elk | 2d4 (3d6) | 4 | 7 | 120' | Grazing\n2 | Owl")
    kept = (("#", "2d4 (3d6)"), ("HD", "4"), ("AC", "7"), ("Move", "120'"), ("Activity", "Grazing"))
    assert table.at(1) == Creature("Elk", "2d4", 8, "", kept)


def test_a_hazard_may_be_a_sentence():
    [table] = read("Peak hazards\n1 Rockslide, save or take 2d6\n2 Fog: lose 1d4 hours\n3 Ice. DC 12, 1d4 cold damage")
    assert [row.entry for row in table.rows] == [
        Hazard("Rockslide", 14, "2d6", "save or take 2d6"),
        Hazard("Fog", 14, "0", "lose 1d4 hours"),
        Hazard("Ice", 12, "1d4", "DC 12, 1d4 cold damage"),
    ]


SEVERAL = {
    "day and night": (
        "## Forest encounters\n| d2 | Day | Night |\n|-|-|-|\n| 1 | Elk | Owl |\n| 2 | Boar | |",
        ["Forest/d2: 1 Elk; 2 Boar", "Forest night/d2: 1 Owl; 2 Nothing"],
    ),
    "day and night, under headings": (
        "# Forest\n## Day\n1. Elk\n2. Boar\n## Night\n1. Owl\n2. Bat",
        ["Forest/d2: 1 Elk; 2 Boar", "Forest night/d2: 1 Owl; 2 Bat"],
    ),
    "a column for each terrain": (
        "Roll,Hills,Swamp,Blackwood\n1,Goat,Eel,Elk\n2,Hawk,Toad,Boar",
        ["Hills/d2: 1 Goat; 2 Hawk", "Swamp/d2: 1 Eel; 2 Toad", "Blackwood/d2: 1 Elk; 2 Boar"],
    ),
    "rolls for each terrain": (
        "Beast\tHills\tSwamp\nGoat\t1-3\t-\nEel\t-\t1-5\nTroll\t4\t6",
        ["Hills/d4: 1-3 Goat; 4 Troll", "Swamp/d6: 1-5 Eel; 6 Troll"],
    ),
    "side by side": (
        "d2\tHills\t\td3\tSwamp\n1\tGoat\t\t1\tEel\n2\tHawk\t\t2\tToad\n\t\t\t3\tHag",
        ["Hills/d2: 1 Goat; 2 Hawk", "Swamp/d3: 1 Eel; 2 Toad; 3 Hag"],
    ),
    "plain titles": (
        "Hills\n1 Goat\n2 Roll on the Wyrm table\nWyrms (d2)\n1 Red\n2 Green",
        ["Hills/d2: 1 Goat; 2 wyrms", "Wyrms/d2: 1 Red; 2 Green"],
    ),
    "numbered titles": (
        "Table A: Hills\n\n1 Goat\n2 Roll on Table B\n\nTable B: Wyrms\n\nd2 | Colour\n1 | Red\n2 | Green",
        ["Hills/d2: 1 Goat; 2 wyrms", "Wyrms/d2: 1 Red; 2 Green"],
    ),
    "lists without rolls, among prose": (
        "# My blog\n\nI wrote these for the autumn game, and they went down well.\n\n## Hills\n- Goat\n- Hawk\n\n"
        "**Swamp**\n- Eel\n- Toad\n\n## Afterword\nThank you for reading this far, all three of you.",
        ["Hills/d2: 1 Goat; 2 Hawk", "Swamp/d2: 1 Eel; 2 Toad"],
    ),
    "an indented sub-table": (
        "Hills (d3)\n1. Wyrm (d4):\n    1-3. Red\n    4. Green\n2. Goat\n3. Folk\n   a. Monk\n   b. Tinker",
        [
            "Hills/d3: 1 hills wyrm; 2 Goat; 3 hills folk",
            "Hills wyrm/d4: 1-3 Red; 4 Green",
            "Hills folk/d2: 1 Monk; 2 Tinker",
        ],
    ),
    "a sub-table that lost its indent": (
        "1. Goat\n2. Wyrm (d2)\n1. Red\n2. Green\n3. Hawk",
        ["/d3: 1 Goat; 2 wyrm; 3 Hawk", "Wyrm/d2: 1 Red; 2 Green"],
    ),
    "dice named once": (
        "Roll 1d4 and 1d6 on one of these.\nHills\n2-5 Goat\n6-10 Hawk\nFen\n2-9 Eel\n10 Hag",
        ["Hills/1d4+1d6: 2-5 Goat; 6-10 Hawk", "Fen/1d4+1d6: 2-9 Eel; 10 Hag"],
    ),
    "a row that is a title": (
        "Hills\n1 Goat\n2 Bad luck!\n\nBad luck!\n1 Wyrm\n2 Hag",
        ["Hills/d2: 1 Goat; 2 bad luck", "Bad luck/d2: 1 Wyrm; 2 Hag"],
    ),
    "a link first": ("Hills (d2)\nBeast (roll on beast table).\nHawk", ["Hills/d2: 1 beast; 2 Hawk"]),
    "a header that lost its columns": ("d2 Monster No. HD\n1 Goats 2d4 1\n2 Hawk", ["/d2: 1 Goats; 2 Hawk"]),
    "facts after it": ("1 Goat\n2 Hawk\n\nWeather:\n- Wind: east\n- Sky: grey", ["/d2: 1 Goat; 2 Hawk"]),
    "titles and no gaps": (
        "Hills (d2)\nGoat\nHawk (d4)\nFen (d2)\nEel\nHag",
        ["Hills/d2: 1 Goat; 2 Hawk", "Fen/d2: 1 Eel; 2 Hag"],
    ),
    "counts that look like rolls": ("Goats | 2d4 | 12\nHawk | 1 | 10\nHags | 2 | 8", ["/d3: 1 Goats; 2 Hawk; 3 Hags"]),
    "counts first": ("2d4 | Goats\n1d6 | Hawks", ["/d2: 1 Goats; 2 Hawks"]),
    "a first column of numbers": ("HD,Beast,d2\n2,Goat,1\n1,Hawk,2", ["/d2: 1 Goat; 2 Hawk"]),
    "a last line that wraps": ("1-2 Goat\n3-4 Rain for\n2 days", ["/d4: 1-2 Goat; 3-4 Rain for 2 days"]),
    "nested bullets": ("- Goat\n- Wyrm\n\t- Red\n\t- Green", ["/d2: 1 Goat; 2 wyrm", "Wyrm/d2: 1 Red; 2 Green"]),
    "bullets that are details": ("1. Goat\n   - It butts.\n   - It bleats.\n2. Hawk", ["/d2: 1 Goat; 2 Hawk"]),
    "a title with dice": ("Old Forest (d3)\nElk\nBoar (d4)\nOwl", ["Old Forest/d3: 1 Elk; 2 Boar; 3 Owl"]),
    "a title with a number": ("100 Things in a Wood\n1. Elk\n2. Owl", ["100 Things in a Wood/d2: 1 Elk; 2 Owl"]),
}


@pytest.mark.parametrize(("text", "outlines"), SEVERAL.values(), ids=SEVERAL)
def test_a_paste_gives_each_of_its_tables(text, outlines):
    assert [outline(table) for table in read(text)] == outlines


def test_titles_say_what_kind_a_table_is_and_links_find_it():
    text = "## Fen\n1. See Mires\n2. Roll on the Gossip table\n## Mire hazards\n1. Mud\n## Gossip\n1. 3 kings are dead"
    fen, mire, gossip = read(text, "encounter")
    assert [row.entry for row in fen.rows] == [Link("mire", "hazard"), Link("gossip", "other")]
    assert (mire.kind, gossip.at(1)) == ("hazard", Result("3 kings are dead"))


def test_the_words_around_a_table_are_kept():
    [table] = read("Hills\nHalve these in winter.\n1 Goat\n2 Hawk\n\nBy Ada, for the autumn game.")
    assert table.notes == ("Hills", "Halve these in winter.", "By Ada, for the autumn game.")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("d6,Name\n3-Jan,Elk\n6-Apr,Owl", "Line 2: '3-Jan' looks like a range that a spreadsheet has turned into"),
        ("d6\nElk\nOwl", "d6 has 6 results, and there are 2 entries"),
        ("d66\n11-16 Elk\n22-66 Owl", "no line covers 21 on d66"),
        ("1 Elk\n2\n3 Owl", "Line 2: it has a roll, and nothing after it"),
        ("d2|1-3|4-6\n1|Elk|Owl\n2|Bat|Eel", "rolls across the top"),
    ],
)
def test_what_is_ambiguous_is_asked_about(text, fault):
    with pytest.raises(TableError, match=fault):
        read_tables(text)
