"""Hit points as they are stored."""

import pytest

from campaigns.parties.models import Character, Party
from campaigns.play.services.outfits import sheets_for
from rules.rulesets import ruleset_for
from tests.campaigns.lifecycle.archives.saga import exported, imported, seat_in
from tests.campaigns.play.marches import Marches, member
from tests.campaigns.play.storage import store_whole


@pytest.fixture
def marches(db):
    return Marches()


def as_version_1(party, hp):
    """Ada came to the board with 20 hp."""
    [creature] = [each for each in party["skirmish"]["creatures"] if each["name"] == "Ada"]
    del creature["damage"], party["version"]
    creature |= {"hp": hp, "max_hp": 20, "brought_hp": 20}


def counts(seat):
    [creature] = [each for each in seat.view()["skirmish"]["creatures"] if each["name"] == "Ada"]
    return member(seat, "Ada")["hp"], creature["hp"]


@pytest.mark.parametrize("from_a_file", [False, True])
def test_the_two_counts_of_version_1_become_one_in_the_party_and_its_undo_images(marches, from_a_file):
    away = marches.set_out("Away", "Ada")
    away.play("open_skirmish")
    away.play("harm_member", member="Ada", hp=6)
    away.play("next_round")
    store_whole(marches.campaign)
    row, entry = Party.objects.get(pk=away.party.pk), away.party.entries.latest("number")
    as_version_1(row.progress, hp=17)
    as_version_1(entry.before["party"], hp=19)
    row.save()
    entry.save()
    if from_a_file:
        away = seat_in(imported(exported(marches.campaign)), "Away")

    assert counts(away) == (11, 11)
    away.play("next_round")
    assert counts(away) == (11, 11)
    assert Character.objects.get(party=away.party, name="Ada").hp == 11
    away.play("undo")
    away.play("undo")
    assert counts(away) == (13, 13)


def test_damage_goes_with_a_member_through_a_split_and_a_campaign_file(marches):
    away = marches.set_out("Away", "Ada", "Cy")
    away.play("harm_member", member="Cy", hp=3)
    marches.split(away, "Scouts", "Cy")
    assert member(seat_in(imported(exported(marches.campaign)), "Scouts"), "Cy")["damage"] == 3


def test_a_new_partys_characters_can_be_written_with_their_hit_points():
    sheets = sheets_for(ruleset_for("acks", {}), ["Ada, 10 hp", "Bo 7HP", "Cy, the 3rd", "12 hp"])[:-1]
    assert [(each.name, each.hp) for each in sheets] == [("Ada", 10), ("Bo", 7), ("Cy, the 3rd", None), ("12 hp", None)]
