"""A generated region's pages, reminders and wanderer, by each way that it is stored."""

import pytest
from django.urls import reverse

from campaigns.access.models import Campaign
from campaigns.mapmaking.generator import generate
from campaigns.maps.links import links_of
from campaigns.maps.models import Feature, Map
from campaigns.maps.notes import links_in, links_on
from campaigns.maps.services.maps import delete_map
from campaigns.play.models import Reminder
from rules.core.limits import REMINDERS_IN_A_CAMPAIGN
from tests.campaigns.lifecycle.archives.saga import exported, imported
from tests.campaigns.mapmaking.imports.desk import Desk

REGION = {"seed": "links", "columns": 12, "rows": 10, "climate": "tropical"}


@pytest.fixture
def desk(cast):
    return Desk(cast)


def add_region(desk):
    return desk.confirm(desk.finish(desk.post("api-imports", name="Vale", generate=REGION)))


def assert_whole(map, pages, today):
    """Every link leads to this map or to these pages, and the dates count from `today`."""
    draft, notes = generate(**REGION), list(Feature.objects.filter(map=map).values_list("notes", flat=True))
    assert len(pages) == len(draft.pages)
    for text, links in [(" ".join(notes), links_in(map, notes)), *((page.text, links_on(page)) for page in pages)]:
        assert set(links) == {link.target for link in links_of(text)}
        assert all(to.map == map or to.page in {page.pk for page in pages} for to in links.values())
    stored = [(each.text, each.date_number, each.days_after_found) for each in Reminder.objects.filter(map=map)]
    assert stored == [
        (each.text, *((None, each.days) if each.once_found else (today + each.days, None))) for each in draft.reminders
    ]
    assert [(each.name, each.date_number) for each in map.wanderers.all()] == [(draft.wanderers[0].name, today)]


def test_a_new_campaign_has_them_at_once(cast):
    cast.referee.client.post(
        reverse("new-campaign"), {"name": "Isle", "ruleset": "acks", "source": "generate", **REGION}
    )
    campaign = Campaign.objects.get(name="Isle")
    assert_whole(campaign.maps.get(), list(campaign.pages.all()), today=0)


@pytest.mark.parametrize("copied", [False, True])
def test_deleting_the_map_takes_what_came_with_it_but_nothing_that_was_written_since(desk, copied):
    map = Map.objects.get(pk=add_region(desk)["map"])
    page, reminder = desk.campaign.pages.first(), desk.campaign.reminders.first()
    for route, id in (("api-page", page.pk), ("api-reminder", reminder.id)):
        assert desk.client.patch(desk.url(route, id), {"text": "Mine."}, "application/json").status_code == 200
    desk.post("api-pages", name="Baron", text="Mine too.")
    campaign = imported(exported(desk.campaign)).campaign if copied else desk.campaign
    assert min(campaign.pages.count(), campaign.reminders.count()) > 2
    delete_map(campaign.maps.get(number=map.number))
    assert sorted(campaign.pages.values_list("text", flat=True)) == ["Mine too.", "Mine."]
    assert [each.text for each in campaign.reminders.all()] == ["Mine."]


def test_the_same_region_added_later_keeps_to_its_own_pages_places_and_dates(desk):
    first = Map.objects.get(pk=add_region(desk)["map"])
    old, before = list(desk.campaign.pages.all()), set(desk.campaign.pages.values_list("name", "text"))
    desk.campaign.parties.update(set_out=100, day=3)
    second = Map.objects.get(pk=add_region(desk)["map"])
    new = list(desk.campaign.pages.exclude(pk__in=[page.pk for page in old]))
    assert before < set(desk.campaign.pages.values_list("name", "text"))
    assert {page.name for page in new} == {f"{page.name} (2)" for page in old}
    assert_whole(first, old, today=0)
    assert_whole(second, new, today=102)
    town = second.wanderers.get().route[-1]
    mentions = desk.client.get(f"{desk.url('api-hex', second.pk, town)}mentions/").text
    assert {page.kind for page in new if str(page.pk) in mentions} == {"plot", "faction", "person"}
    assert not any(str(page.pk) in mentions for page in old)


def test_a_campaign_with_no_room_for_the_reminders_says_so_and_gets_nothing(desk):
    campaign, maps = desk.campaign, desk.campaign.maps.count()
    room = REMINDERS_IN_A_CAMPAIGN - campaign.reminders.count()
    Reminder.objects.bulk_create(Reminder(campaign=campaign, text="Rent", date_number=1) for _ in range(room - 1))
    pages, job = campaign.pages.count(), add_region(desk)
    assert (job["status"], "limited to 500 reminders" in job["detail"]) == ("failed", True)
    assert (campaign.maps.count(), campaign.pages.count(), campaign.reminders.count()) == (maps, pages, 499)
