import json
import re

from django.urls import reverse

from tests.campaigns.play.seats import Seat

HOSTILE = "<img src=x onerror=alert(1)></script>"


def boot_of(response):
    return json.loads(re.search(r'<script id="boot" type="application/json">(.*?)</script>', response.text)[1])


def test_a_campaign_opens_on_the_table_for_a_referee_and_on_the_map_for_a_player(cast):
    for actor, party, screen in ((cast.referee, cast.party, "table"), (cast.rival, cast.rival_party, "players-map")):
        assert actor.client.get(reverse("campaign", args=[cast.campaign.pk])).url == Seat(actor, party).url(screen)


def test_a_referee_who_opens_the_players_map_is_shown_no_secret(cast, referee):
    referee.play("encounter", name="Gorgon")
    seat = Seat(cast.referee, cast.party)
    assert "Gorgon" in seat.get("table").text
    page = seat.get("players-map")
    shown = [page, cast.referee.client.get(boot_of(page)["urls"]["party"])]
    shown += [seat.get("players-panel", name=name) for name in ("day", "log", "party")]
    assert [response.status_code for response in shown] == [200] * 5
    assert not any("Gorgon" in response.text for response in shown)


def test_the_log_comes_a_week_at_a_time(cast, referee):
    referee.play("stay", days=9)
    seat = Seat(cast.player, cast.party)
    latest = seat.get("players-panel", name="log")
    assert [day["day"] for day in latest.context["days"]] == [9, 8, 7, 6, 5, 4, 3]
    earlier = cast.player.client.get(latest.context["older"])
    assert ([day["day"] for day in earlier.context["days"]], earlier.context["older"]) == ([2, 1], None)


def test_hostile_text_stays_text_on_both_screens(cast, referee):
    referee.play("adjust_party", name=HOSTILE)
    referee.play("add_members", members=[{"name": HOSTILE, "native": HOSTILE}])
    referee.play("add_cargo", name=HOSTILE)
    referee.play("encounter", name=HOSTILE, text=HOSTILE)
    referee.play("announce")
    for actor, screen, panel in ((cast.referee, "table", "table-panel"), (cast.player, "players-map", "players-panel")):
        seat = Seat(actor, cast.party)
        for page in [seat.get(screen), *(seat.get(panel, name=name) for name in ("day", "log", "party"))]:
            assert "&lt;img src=x" in page.text
            assert "<img src=x" not in page.text
