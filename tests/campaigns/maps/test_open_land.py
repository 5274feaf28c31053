import pytest

from campaigns.common.exceptions import BadFile
from campaigns.maps.drafts import Draft, DraftBarrier, DraftFeature, DraftHex
from campaigns.maps.open_land import open_land
from rules.core.hexes import Layout
from rules.rulesets import ruleset_for

MARKS = {".": "plains", "F": "forest", "M": "mountains", "~": "sea", "?": None, "R": "reef", "G": "glacier"}
OWN = {"reef": {"name": "reef", "like": "sea"}, "glacier": {"name": "glacier", "like": "peaks"}}


def drawn(*rows):
    hexes = {(c, r): DraftHex(MARKS[mark]) for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1)}
    return Draft("test", Layout.EVEN_Q, hexes)


def start_on(draft):
    return open_land(draft, ruleset_for("acks", {"terrain": OWN}).terrains)


def test_a_party_starts_on_plains_in_the_middle():
    assert start_on(drawn(*["....."] * 5)) == "0303"


def test_a_settlement_near_the_middle_is_better():
    draft = drawn(*["....."] * 5)
    draft.hexes[2, 2].features.append(DraftFeature("Oster", "town"))
    assert start_on(draft) == "0202"


def test_plains_that_are_hard_to_leave_are_passed_over():
    assert start_on(drawn("MMMMMF", "MM.MMF", "MMMMMM")) in {"0601", "0602"}
    walled = drawn(*["....."] * 5)
    walled.barriers = [DraftBarrier("canyon", (3, 3), side) for side in range(6)]
    assert start_on(walled) != "0303"


def test_the_mainland_beats_a_pleasant_island():
    assert start_on(drawn("FF~.~", "FF~.~", "FF~~~")).startswith(("01", "02"))


def test_a_map_with_nowhere_to_walk_is_refused():
    with pytest.raises(BadFile, match="nowhere for a party to start"):
        start_on(drawn("~~?", "~.?", "~~~"))


def test_a_campaigns_own_terrains_count_as_the_rules_have_them():
    assert start_on(drawn("FRRRR", "FRRRR", "RRRRR")) in {"0101", "0102"}
    assert start_on(drawn("GGGGF", "GGGGF", "GGGGG")) in {"0501", "0502"}
    with pytest.raises(BadFile, match="nowhere for a party to start"):
        start_on(drawn("RRR", "R.R", "RRR"))
