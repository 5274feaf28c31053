import json
import re

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from campaigns.play.presenters.dialogs import FORMS
from campaigns.play.presenters.panels import PANELS
from rules.expedition.interpreter import ORDERS
from tests.campaigns.play.clients import PartyClient

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=alert(1)></script>"


def boot_of(response):
    return json.loads(re.search(r'<script id="boot" type="application/json">(.*?)</script>', response.text)[1])


def test_a_campaign_opens_on_the_table_for_a_referee_and_on_the_map_for_a_player(cast):
    for actor, party, screen in ((cast.referee, cast.party, "table"), (cast.rival, cast.rival_party, "players-map")):
        assert actor.client.get(reverse("campaign", args=[cast.campaign.pk])).url == PartyClient(actor, party).url(
            screen
        )


def test_a_players_page_brings_the_chart_around_the_party_as_the_api_gives_it(cast):
    boot = boot_of(PartyClient(cast.player, cast.party).get("players-map"))
    assert any(boot["party"]["hex"] in hexes for hexes in boot["chart"].values())
    for block, hexes in boot["chart"].items():
        assert hexes == cast.player.client.get(boot["urls"]["chart"], {"block": block}).json()["hexes"]


def test_a_referee_who_opens_the_players_map_is_shown_no_secret(cast, referee):
    referee.play("encounter", name="Gorgon")
    seat = PartyClient(cast.referee, cast.party)
    assert "Gorgon" in seat.get("table").text
    page = seat.get("players-map")
    shown = [page, cast.referee.client.get(boot_of(page)["urls"]["party"])]
    shown += [seat.get("players-panel", name=name) for name in ("day", "log", "party")]
    assert [response.status_code for response in shown] == [200] * 5
    assert not any("Gorgon" in response.text for response in shown)


def test_the_log_comes_a_week_at_a_time(cast, referee):
    referee.play("stay", days=9)
    seat = PartyClient(cast.player, cast.party)
    latest = seat.get("players-panel", name="log")
    assert [day["day"] for run in latest.context["runs"] for day in run["days"]] == [3, 4, 5, 6, 7, 8, 9]
    earlier = cast.player.client.get(latest.context["older"])
    assert ([day["day"] for run in earlier.context["runs"] for day in run["days"]], earlier.context["older"]) == (
        [1, 2],
        None,
    )


def test_hostile_text_stays_text_on_both_screens(cast, referee):
    referee.play("adjust_party", name=HOSTILE)
    referee.play("add_members", members=[{"name": HOSTILE, "native": HOSTILE}])
    referee.play("add_cargo", name=HOSTILE)
    referee.play("encounter", name=HOSTILE, text=HOSTILE)
    referee.play("announce")
    for actor, screen, panel in ((cast.referee, "table", "table-panel"), (cast.player, "players-map", "players-panel")):
        seat = PartyClient(actor, cast.party)
        for page in [seat.get(screen), *(seat.get(panel, name=name) for name in ("day", "log", "party"))]:
            assert "&lt;img src=x" in page.text
            assert "<img src=x" not in page.text


PLAYERS_FORMS = {"jobs", "scouts", "standing-orders", "stay", "travel", "buy", "bill", "drop", "sell", "stay-outlook"}


def fragments(seat, route, referee):
    """Every panel and form that answers, by name."""
    entry = next(entry for entry in referee.log() if any(event["rolls"] for event in entry["events"]))
    query = {"hex": referee.view()["hex"], "member": HOSTILE, "entry": entry["id"], "roll": "weather", "index": 0}
    answers = {name: seat.get(route, query, name=name) for name in (*PANELS, *FORMS)}
    assert {answer.status_code for answer in answers.values()} <= {200, 404}
    return {name: answer.text for name, answer in answers.items() if answer.status_code == 200}


def test_each_seat_gets_only_its_own_forms_and_names_stay_text_in_all_of_them(cast, referee):
    referee.play("start_day")
    referee.play("add_members", members=[{"name": HOSTILE, "native": HOSTILE, "hp": 1}])
    referee.play("adjust_member", member=HOSTILE, changes={"hp": 0})
    referee.play("add_cargo", name=HOSTILE)
    panels = {"day", "log", "latest", "party", "board", "creature", "month"}
    for actor, route, names in (
        (cast.referee, "table-panel", {*PANELS, *FORMS} - {"set-out", "activity"}),
        (cast.player, "players-panel", panels | PLAYERS_FORMS),
        (cast.spectator, "players-panel", panels),
        (cast.referee, "players-panel", panels),
    ):
        shown = fragments(PartyClient(actor, cast.party), route, referee)
        assert set(shown) == names
        assert not any("<img src=x" in text for text in shown.values())
        assert set(re.findall(r'data-form="([a-z-]+)/', "".join(shown.values()))) <= names


def test_an_order_that_the_ruleset_lacks_is_offered_nowhere(cast, referee, monkeypatch):
    referee.play("start_day")
    seat = PartyClient(cast.referee, cast.party)
    assert 'name="scout[]"' in fragments(seat, "table-panel", referee)["standing-orders"]
    for type in ("scout", "stay", "buy"):
        monkeypatch.delitem(cast.party.campaign.game.handlers, ORDERS[type])

    shown = fragments(seat, "table-panel", referee)

    assert set(FORMS) - set(shown) == {"scouts", "stay", "stay-outlook", "buy", "set-out", "activity"}
    assert not re.search(r'data-form="(scouts|stay|buy)/|name="scout\[', "".join(shown.values()))


@pytest.mark.parametrize(
    ("name", "query"),
    [("chart", {}), ("place", {"hex": "north"}), ("change-roll", {"roll": "weather", "entry": "\0", "index": "x"})],
)
def test_a_form_for_something_that_cannot_exist_is_not_found(cast, name, query):
    assert PartyClient(cast.referee, cast.party).get("table-panel", query, name=name).status_code == 404


def test_a_roll_that_was_undone_meanwhile_says_so(cast, referee):
    referee.play("start_day")
    query = {"roll": "weather", "entry": referee.log()[-1]["id"], "index": 0}
    referee.play("undo")
    assert (
        "may have been undone"
        in PartyClient(cast.referee, cast.party).get("table-panel", query, name="change-roll").text
    )


def test_the_shops_bill_is_what_buying_then_does_in_one_undo(cast, referee):
    referee.play("adjust_party", coins=100_000)
    before, purchase = referee.view(), {"kind": "rations", "quality": "cheap", "count": 90, "containers": 40}
    query = {"order": json.dumps({"type": "buy", **purchase})}
    bill = PartyClient(cast.referee, cast.party).get("table-panel", query, name="bill").context
    assert referee.view() == before

    referee.play("buy", **purchase)

    after = referee.view()
    assert (bill["price"], bill["after"].day_mp) == (before["coins"] - after["coins"], after["day_mp"])
    assert (after["food"] - before["food"], after["containers"] - before["containers"]) == (90, 40)
    referee.play("undo")
    assert (referee.view()["food"], referee.view()["containers"]) == (before["food"], before["containers"])


def test_the_panels_first_button_is_a_day_of_rest_when_one_is_due(cast, referee):
    referee.play("adjust_member", member=referee.view()["members"][0]["name"], changes={"unrested_days": 9})
    first = PartyClient(cast.referee, cast.party).get("table-panel", name="day").context["next"]
    referee.play(first.type, **first.fields)
    assert (first.label, referee.view()["rest_owed"], referee.view()["phase"]) == ("Rest a day", 0, "camp")


def test_the_home_screen_opens_the_players_map_under_icons_that_exist(cast):
    seat = PartyClient(cast.player, cast.party)
    manifest = seat.get("manifest").json()
    assert seat.actor.client.get(manifest["start_url"]).url == seat.url("players-map")
    assert [bool(finders.find(icon["src"].removeprefix("/static/"))) for icon in manifest["icons"]] == [True, True]


def test_a_journey_that_stops_short_of_a_hex_offers_the_referee_to_camp_in_future(cast, referee):
    def offered(actor=cast.referee, route="table-panel"):
        return "Always camp" in PartyClient(actor, cast.party).get(route, name="day").text

    hex = reverse("api-hex", args=[cast.campaign.pk, cast.map.pk, "0205"])
    assert cast.referee.client.patch(hex, {"terrain": "mountains"}, "application/json").status_code == 200
    referee.play("place", hex="0201")
    assert not offered()
    referee.play("travel", to="0205")
    assert referee.log()[-1]["events"][-1]["text"].endswith("the next hex costs more than is left today.")
    assert (offered(), offered(cast.player, "players-panel")) == (True, False)
    referee.play("standing_orders", camp_when_blocked=True)
    assert not offered()


def test_signing_out_deletes_drafts_at_once_only_for_those_who_are_not_asked_first(cast):
    for actor, at_once in ((cast.referee, True), (cast.player, False)):
        for page in (actor.client.get(reverse("campaigns")), PartyClient(actor, cast.party).get("players-map")):
            assert ("data-signs-out" in page.text) == at_once
