import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from campaigns.access.models import Campaign
from campaigns.lifecycle.archives.writer import write_archive
from campaigns.lifecycle.demo_region import START
from campaigns.mapmaking.tasks import sweep
from campaigns.maps.models import Map
from campaigns.maps.services.handouts import add_handout
from tests.campaigns.mapmaking.imports.desk import ISLAND, Desk
from tests.campaigns.mapmaking.pictures.drawing import patchwork, saved
from tests.campaigns.play.clients import PartyClient
from tests.cast import Actor

MURKY = b"Hex,Terrain\n0101,Murk\n0102,Murk\n"


def start(cast, map=None, **fields):
    upload = {"source": "file", "file": SimpleUploadedFile("island.txt", map)} if map else {"source": "demo"}
    return cast.referee.client.post(reverse("new-campaign"), {"name": "Isle", "ruleset": "acks", **upload, **fields})


def seat_at_the_isle():
    campaign = Campaign.objects.get(name="Isle")
    return PartyClient(Actor(campaign.seats.get()), campaign.parties.get())


def test_a_text_mapper_file_becomes_a_campaign_whose_party_can_set_out(cast):
    assert start(cast, ISLAND, start="0102", characters="Ada\n\n Bo \n").status_code == 302
    referee = seat_at_the_isle()
    referee.play("start_day")
    referee.play("move", to="0103")
    party = referee.view()
    assert [member["name"] for member in party["members"]] == ["Ada", "Bo", "Mule"]
    assert (party["hex"], party["mp"], party["food_days"], party["water_days"]) == ("0103", 6, 7, 3)


def test_the_demos_region_starts_in_its_town(cast):
    start(cast)
    party = seat_at_the_isle().view()
    assert (party["hex"], party["day_mp"], party["at_market"], len(party["members"])) == (START, 8, True, 5)


@pytest.mark.parametrize("fields", [{"source": "generate"}, {"source": "blank", "terrain": "hills"}])
def test_a_generated_or_blank_map_is_ready_at_once(cast, fields):
    start(cast, **fields)
    assert seat_at_the_isle().view()["food_days"] == 7


def desk_at_the_isle(cast):
    desk = Desk(cast)
    desk.client, desk.campaign = cast.referee.client, Campaign.objects.get(name="Isle")
    return desk, desk.finish(desk.post("api-import-choices", desk.campaign.imports.get().pk))


def test_a_file_that_needs_decisions_reaches_the_table_by_its_preview(cast):
    preview = start(cast, MURKY, characters="Ada").url
    desk, job = desk_at_the_isle(cast)
    assert desk.client.get(desk.url("campaign")).url == desk.url("maps")
    desk.confirm(desk.choose(job, terrains={job["preview"]["terrain_words"][0]["words"]: "hills"}))
    assert desk.client.get(preview, follow=True).resolver_match.url_name == "table"
    assert [member["name"] for member in seat_at_the_isle().view()["members"]] == ["Ada", "Mule"]


def test_a_map_with_no_land_is_kept_and_says_what_to_do(cast):
    preview = start(cast, MURKY).url
    desk, job = desk_at_the_isle(cast)
    desk.confirm(job)
    assert "Paint some in the editor" in desk.client.get(preview, follow=True).text
    assert desk.campaign.maps.count() == 1


def discard_after(cast, prepare):
    start(cast, ISLAND, look="")
    desk, job = desk_at_the_isle(cast)
    prepare(desk.campaign)
    desk.client.post(desk.url("discard-import", job["id"]))
    return Campaign.objects.filter(name="Isle").exists()


def test_discarding_the_first_map_takes_the_campaign_too(cast):
    assert not discard_after(cast, lambda campaign: None)


@pytest.mark.parametrize(
    "fields",
    [
        {"house_rules": {"rest": {"due_after": 6}}},
        {"rules_set_aside": [{"ruleset": "bx", "house_rules": {"rest": {"due_after": 6}}}]},
        {"ruleset": "custom", "ruleset_text": 'format = 1\nname = "Ours"\nlike = "bx"\n'},
    ],
    ids=lambda fields: "-".join(fields),
)
def test_discarding_the_first_map_keeps_a_campaign_with_rules_of_its_own(cast, fields):
    assert discard_after(cast, lambda campaign: Campaign.objects.filter(pk=campaign.pk).update(**fields))


def test_discarding_the_first_map_keeps_a_campaign_with_a_picture(cast):
    assert discard_after(cast, lambda campaign: add_handout(campaign, saved(patchwork(30, 30)), "The gate"))


def test_a_new_campaign_waits_at_its_first_preview_for_as_long_as_it_takes(cast):
    start(cast, ISLAND, look="", characters="Ada")
    desk, job = desk_at_the_isle(cast)
    desk.campaign.imports.update(touched=timezone.now() - timedelta(days=400))
    sweep()
    desk.confirm(job)
    assert seat_at_the_isle().view()["members"][0]["name"] == "Ada"


def test_a_campaign_file_given_as_a_map_is_sent_to_the_right_place(cast):
    write_archive(cast.campaign.pk, file := io.BytesIO())
    response = start(cast, file.getvalue(), look="")
    assert "Import a campaign" in response.context["form"].errors["file"][0]
    assert not Campaign.objects.filter(name="Isle").exists()
    assert "Import a campaign" in Desk(cast).read(file.getvalue())["detail"]


def test_a_picture_opens_to_be_aligned(cast):
    Image.new("RGB", (300, 200), "green").save(picture := io.BytesIO(), "PNG")
    opened, map = start(cast, picture.getvalue()).url, Map.objects.get(name="Isle")
    assert (opened, map.pictures.count()) == (reverse("picture", args=[map.campaign_id, map.pk]), 1)


@pytest.mark.parametrize(
    ("map", "fields", "named"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\0", {}, "PNG file is damaged"),
        (b"%PDF-1.7", {}, "a PDF"),
        (None, {"source": "file"}, "Choose a file"),
        (None, {"source": "generate", "columns": 2}, "greater than or equal to 8"),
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
