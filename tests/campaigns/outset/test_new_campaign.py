import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.access.models import Campaign
from campaigns.maps.models import Map
from campaigns.outset.region import START
from tests.campaigns.play.seats import Seat
from tests.cast import Actor

ISLAND = b'0101 water\n0102 grass\n0103 grass\n0201 water\n0202 forest\n0203 grass tower "Gull Tower"\n'


def start(cast, map=None, **fields):
    upload = {"map": SimpleUploadedFile("island.txt", map)} if map else {}
    return cast.referee.client.post(reverse("new-campaign"), {"name": "Isle", "ruleset": "acks", **upload, **fields})


def seat_at_the_isle():
    campaign = Campaign.objects.get(name="Isle")
    return Seat(Actor(campaign.memberships.get()), campaign.parties.get())


def test_a_text_mapper_file_becomes_a_campaign_whose_party_can_set_out(cast):
    assert start(cast, ISLAND, start="0102", characters="Ada\n\n Bo \n").status_code == 302
    referee = seat_at_the_isle()
    referee.play("start_day")
    referee.play("move", to="0103")
    party = referee.view()
    assert [member["name"] for member in party["members"]] == ["Ada", "Bo", "Mule"]
    assert (party["hex"], party["mp"], party["food_days"], party["water_days"]) == ("0103", 6, 7, 3)


def test_a_name_alone_is_enough(cast):
    start(cast)
    party = seat_at_the_isle().view()
    assert (party["hex"], party["day_mp"], party["at_market"], len(party["members"])) == (START, 8, True, 5)


@pytest.mark.parametrize(
    ("map", "fields", "named"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\0", {}, "map"),
        (b"0101 water\n0102 water\n", {}, "map"),
        (ISLAND, {"start": "0909"}, "0909 is not a hex with terrain"),
        (ISLAND, {"start": "the tower"}, "is not a hex number"),
        (ISLAND, {"characters": "Ada\nAda"}, "Two members would be called Ada"),
        (ISLAND, {"ruleset": "gurps"}, "ruleset"),
    ],
)
def test_a_bad_start_is_named_and_leaves_nothing_behind(cast, map, fields, named):
    before = Campaign.objects.count(), Map.with_hidden.count()
    response = start(cast, map, **fields)
    assert named in response.context["form"].errors.as_text()
    assert (Campaign.objects.count(), Map.with_hidden.count()) == before
