"""A table that version 0.1 stored draws the same entries with the same dice. The values are what that version read."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns.lifecycle.archives.upgrades import UPGRADES
from campaigns.play.first_release_tables import upgraded
from rules.core.tables import Creature, Hazard, Link
from rules.tables import starter_texts
from rules.tables.reader import parse_table


def one(name, appearing="1", speed=8, text=""):
    return Creature(name, appearing, speed, text)


STORED = [
    ("encounter", "d66\n1-60 Elk\n61-66 Owls | d66", "1d66", {7: one("Elk"), 66: one("Owls", "1d66")}),
    ("encounter", "1 100 year old hermit\n2 See Rome", "d2", {1: one("year old hermit", "100"), 2: one("See Rome")}),
    (
        "encounter",
        "Elk\n# the rare ones\nOgres x3\nA\nB\nHazard",
        "d5",
        {1: one("Elk"), 2: one("Ogres x3"), 5: one("Hazard")},
    ),
    ("encounter", "Moor (d2)\nElk: *shy*", "d2", {1: one("Moor", "d2"), 2: one("Elk: *shy*")}),
    (
        "encounter",
        "1 | Elk | 2-5 | 12 | A &amp; B<br>\n2 | [[a/b#c]]",
        "d2",
        {1: one("Elk", "d4+1", 12, "A &amp; B<br>"), 2: Link("a/b#c")},
    ),
    ("encounter", "-> hazard: swamp", "d1", {1: Link("hazard:_swamp")}),
    (
        "hazard",
        "Mud, DC 12\nIce | 11 | 1d4",
        "d2",
        {1: Hazard("Mud, DC 12", 14, "0", ""), 2: Hazard("Ice", 11, "1d4", "")},
    ),
]


@pytest.mark.parametrize(("kind", "text", "dice", "entries"), STORED)
def test_the_migration_and_a_campaign_file_keep_a_tables_meaning(cast, kind, text, dice, entries):
    row = cast.campaign.tables.create(kind=kind, name="moor", text=text)
    import_module("campaigns.play.migrations.0006_tables_for_anything").keep_their_meaning(apps, None)
    row.refresh_from_db()
    assert UPGRADES[1]("tables", {"kind": kind, "name": "moor", "text": text})["text"] == row.text
    table = parse_table(kind, row.text)
    assert (table.dice, {roll: table.at(roll) for roll in entries}) == (dice, entries)


@pytest.mark.parametrize("kind", ["encounter", "hazard"])
def test_a_text_that_reads_as_it_did_is_left_alone(kind):
    for text in ["Wolves | 2 | 60", *starter_texts(kind).values()]:
        assert upgraded(kind, text) == text


def test_the_migration_and_a_campaign_file_keep_the_sides_of_a_house_rules_die(cast):
    cast.campaign.house_rules = {"hazards": {"dice": "d66", "save_dice": "d20"}, "terrain": {"moor": {"name": "d66"}}}
    cast.campaign.save(update_fields=["house_rules"])
    from_a_file = UPGRADES[1]("campaign", {"house_rules": cast.campaign.house_rules})["house_rules"]
    import_module("campaigns.play.migrations.0006_tables_for_anything").keep_their_meaning(apps, None)
    cast.campaign.refresh_from_db()
    assert cast.campaign.house_rules == from_a_file
    assert from_a_file == {"hazards": {"dice": "1d66", "save_dice": "d20"}, "terrain": {"moor": {"name": "d66"}}}
