import pytest

from rules.core.calendar import Calendar, Month
from rules.core.hexes import Hex, LabelError, Layout, format_label, parse_label
from tests.rules.kit import morning

AROUND_0303 = {
    "even-q": {"n": "0302", "ne": "0402", "se": "0403", "s": "0304", "sw": "0203", "nw": "0202"},
    "odd-q": {"n": "0302", "ne": "0403", "se": "0404", "s": "0304", "sw": "0204", "nw": "0203"},
    "even-r": {"ne": "0302", "e": "0403", "se": "0304", "sw": "0204", "w": "0203", "nw": "0202"},
    "odd-r": {"ne": "0402", "e": "0403", "se": "0404", "sw": "0304", "w": "0203", "nw": "0302"},
}


@pytest.mark.parametrize(
    ("label", "numbers"), [("0203", (2, 3)), ("100.07", (100, 7)), ("-0102", (-1, 2)), ("00-120", None), ("203", None)]
)
def test_a_label_is_column_then_row(label, numbers):
    if numbers:
        assert (parse_label(label), format_label(*numbers)) == (numbers, label)
    else:
        with pytest.raises(LabelError, match="like 0203"):
            parse_label(label)


@pytest.mark.parametrize("layout", Layout)
def test_every_layout_keeps_its_printed_numbers(layout):
    numbers = [(column, row) for column in (-101, -2, -1, 0, 1, 100) for row in (-3, 0, 99, 100)]
    assert [layout.offset(layout.parse(format_label(*pair))) for pair in numbers] == numbers


@pytest.mark.parametrize("layout", AROUND_0303)
def test_each_direction_leads_to_its_neighbour(layout):
    trek = morning(layout=layout, party={"hex": "0303"})
    for direction, label in AROUND_0303[layout].items():
        assert trek.go(direction).party.hex == label
        trek.do("undo")


@pytest.mark.parametrize("layout", AROUND_0303)
def test_drift_turns_clockwise_in_every_layout(layout):
    first = next(iter(AROUND_0303[layout]))
    labels = list(AROUND_0303[layout].values())
    trek = morning(layout=layout, party={"hex": "0303"})
    for drift in range(1, 7):
        assert trek.go(first, navigation=1, drift=drift).party.hex == labels[drift % 6]
        trek.do("undo")


def test_a_direction_that_the_layout_lacks_is_refused():
    assert "ne, e, se, sw, w, nw" in morning(layout="odd-r").refuses("move", direction="n")


def test_the_hexes_within_a_radius_are_those_no_farther():
    assert sorted(Hex(2, -1).distance(hex) for hex in Hex(2, -1).within(2)) == [0] + [1] * 6 + [2] * 12


def test_a_calendar_has_the_referees_months():
    calendar = Calendar((Month("Wet", 2), Month("Dry", 3)))
    assert [calendar.name(date) for date in (0, 2, 5)] == ["1 Wet, year 1", "1 Dry, year 1", "1 Wet, year 2"]
