from contextlib import closing

import pytest
from django.utils import timezone

from campaigns.access.models import Campaign
from campaigns.common.jobs import start_attempt
from campaigns.common.models import MOST_ATTEMPTS
from campaigns.mapmaking.models import Import
from campaigns.mapmaking.tasks import advance_import
from campaigns.maps.drafts import Draft, DraftHex
from campaigns.maps.services.maps import create_map
from campaigns.play.forecasts import batches, scheduler
from campaigns.play.forecasts.batches import help_with_a_batch
from campaigns.play.forecasts.scheduler import Scheduler, unfinished
from campaigns.play.models import Forecast, ForecastBatch
from campaigns.play.services.forecasts import ask_for_forecast
from campaigns.play.services.new_parties import found_party
from campaigns.play.tasks import play_forecasts, sweep
from hexcrawl_site.celery import app
from rules.core.hexes import Layout
from rules.core.referee_orders import MemberSheet
from rules.forecast.question import Question
from tests.campaigns.play.clients import PartyClient
from tests.fixtures.waiting import wait_until

pytestmark = pytest.mark.slow


class Asker(PartyClient):
    def request(self, **body):
        return self.actor.client.post(self.url("api-forecasts"), {"to": "0305", "runs": 5} | body, "application/json")

    def ask(self, **body):
        response = self.request(**body)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def fetch(self, id):
        return self.get("api-forecast", forecast_id=id)

    def read(self, id):
        return self.fetch(id).json()


@pytest.fixture
def referee(cast):
    return Asker(cast.referee_token, cast.party)


@pytest.fixture
def player(cast):
    return Asker(cast.player_token, cast.party)


@pytest.fixture
def by_runs(monkeypatch):
    """A scheduler whose every slice is one run."""
    monkeypatch.setattr(scheduler, "SECONDS_IN_A_SLICE", 0)
    with closing(Scheduler()) as playing:
        yield playing


def play_slices(playing, count):
    return [playing.play_a_slice() for _ in range(count)]


def answer_to(asker, **body):
    id = asker.ask(**body)
    play_forecasts()
    return asker.read(id)["outlook"]


def time_passes():
    Forecast.objects.update(due=timezone.now(), leased_until=timezone.now())


def kill_its_worker(id):
    assert start_attempt(unfinished(), id)


def ask_in_another_campaign(cast, runs):
    seat = cast.outsider.seat
    plain = Draft("test", Layout.EVEN_Q, {(1, row): DraftHex("plains") for row in (1, 2)}, [])
    map = create_map(seat.campaign, "Plain", plain)
    party = found_party(seat.campaign, map, name="Others", hex="0101", members=[MemberSheet(name="Ada")])
    return ask_for_forecast(seat, party, "0102", runs)


def test_a_forecast_waits_and_is_played_once_however_often_it_is_delivered(player):
    before, id = player.view(), player.ask()
    assert (player.read(id)["status"], player.read(id)["outlook"]) == ("pending", None)

    play_forecasts()
    done = player.read(id)
    play_forecasts()

    assert (done["status"], done["true_map"], done["outlook"]["tally"]["runs"]) == ("done", False, 5)
    assert (player.read(id), Forecast.objects.get().attempts, player.view()) == (done, 1, before)


def test_the_campaigns_seed_plays_no_part(cast, referee):
    outlooks = []
    for seed in ("one", "another"):
        cast.campaign.seed = seed
        cast.campaign.save()
        id = referee.ask(runs=20)
        play_forecasts()
        outlooks.append(referee.read(id)["outlook"])

    assert outlooks[0] == outlooks[1] is not None


def test_only_a_referees_forecast_knows_where_the_map_ends_and_no_player_can_fetch_it(referee, player):
    true, charted = referee.ask(to="0306"), player.ask(to="0306")
    play_forecasts()

    assert referee.read(true)["detail"].startswith("0306 is off the map")
    assert referee.read(charted)["outlook"]["tally"]["never"] == 0
    assert player.fetch(true).status_code == 404


def test_the_first_answer_comes_with_the_request_and_sharpens_until_there_is_an_outlook(player, by_runs):
    first = player.request(runs=20).json()
    seen = [first]
    while by_runs.play_a_slice():
        seen.append(player.read(first["id"]))

    counts = [each["estimate"]["tally"]["runs"] for each in seen if each["estimate"]]
    assert (counts[0], counts[-1], counts) == (12, 20, sorted(counts))
    assert all(bool(each["estimate"]) != bool(each["outlook"]) for each in seen)
    assert first["estimate"]["tally"] == answer_to(player, runs=12)["tally"]


def test_a_long_journey_is_left_to_the_workers(player):
    assert player.request(to="0390").json()["estimate"] is None


@pytest.mark.parametrize(("who", "to"), [("player", "0308"), ("referee", "0305")])
def test_helpers_change_nothing_though_an_order_and_a_house_rule_come_before_they_start(
    cast, referee, by_runs, who, to, request
):
    referee.play("place", hex="0203", secretly=True)
    asker = request.getfixturevalue(who)
    alone, id = answer_to(asker, to=to, runs=30), asker.ask(to=to, runs=30)
    play_slices(by_runs, 1)
    referee.play("place", hex="0101")
    Campaign.objects.update(house_rules={"meal": {"small": {"food": 9}}})

    progress = []
    while by_runs.play_a_slice():
        progress += Forecast.objects.filter(stage="playing").values_list("progress", flat=True)
        while help_with_a_batch():
            pass

    assert (asker.read(id)["outlook"], ForecastBatch.objects.count()) == (alone, 0)
    assert sorted(set(progress))[-2:] == [33, 100]  # its own worker played one batch in three


@pytest.mark.parametrize("helper", ["dies", "runs out of time"])
def test_what_a_helper_does_not_hand_in_is_played_without_waiting_for_it(player, by_runs, monkeypatch, helper):
    alone, id = answer_to(player, runs=20), player.ask(runs=20)
    play_slices(by_runs, 1)
    if helper == "dies":
        assert ForecastBatch.objects.filter(taken=False).update(taken=True)
    else:
        monkeypatch.setattr(batches, "SECONDS_FOR_A_BATCH", -1)
        assert help_with_a_batch()

    while by_runs.play_a_slice():
        pass

    assert player.read(id)["outlook"] == alone


def test_progress_shows_while_it_is_played_and_the_tally_before_the_advice(player, by_runs):
    player.ask(to="0308")
    seen = set()
    while by_runs.play_a_slice():
        row = Forecast.objects.get()
        seen.add((row.stage, row.progress, row.outlook is not None))

    assert {("playing", 20, False), ("playing", 80, False), ("shopping", 20, True)} <= seen


def test_campaigns_take_turns_however_many_forecasts_one_has(cast, referee, player, by_runs):
    referee.ask(runs=100), player.ask(runs=100)
    play_slices(by_runs, 2)
    other = ask_in_another_campaign(cast, runs=100)

    play_slices(by_runs, 20)

    progress = dict(Forecast.objects.values_list("pk", "progress"))
    assert (progress.pop(other.pk), list(progress.values())) == (10, [6, 6])


def test_a_campaigns_forecasts_past_the_limit_wait_for_room(referee, player, by_runs, monkeypatch):
    monkeypatch.setattr(scheduler, "AT_ONCE_FOR_A_CAMPAIGN", 1)
    first, second = referee.ask(), player.ask()
    play_slices(by_runs, 3)
    assert [referee.read(id)["status"] for id in (first, second)] == ["running", "pending"]

    while by_runs.play_a_slice():
        pass

    assert [referee.read(id)["status"] for id in (first, second)] == ["done", "done"]


def test_orders_between_its_slices_do_not_change_a_forecast(referee, by_runs):
    whole = referee.ask()
    play_forecasts()
    expected, sliced = referee.read(whole)["outlook"], referee.ask()
    play_slices(by_runs, 2)

    referee.play("place", hex="0101")
    while by_runs.play_a_slice():
        pass

    assert referee.read(sliced)["outlook"] == expected is not None


def test_a_new_forecast_takes_the_place_of_the_askers_last(referee, player, by_runs):
    referee.ask()
    first = player.ask(runs=10_000)
    play_slices(by_runs, 4)

    second = player.ask()

    assert not all(play_slices(by_runs, 200))
    assert (player.fetch(first).status_code, player.read(second)["status"]) == (404, "done")
    assert Forecast.objects.count() == 2


@pytest.mark.parametrize("who", ["player", "referee"])
def test_a_cancelled_forecast_stops_within_a_slice(player, by_runs, who, request):
    id, canceller = player.ask(runs=10_000), request.getfixturevalue(who)
    play_slices(by_runs, 2)

    response = canceller.actor.client.delete(canceller.url("api-forecast", forecast_id=id))

    assert (response.status_code, player.fetch(id).status_code) == (204, 404)
    assert play_slices(by_runs, 2) == [True, False]


def test_a_forecast_whose_worker_died_is_played_again(player, monkeypatch):
    nudges = []
    monkeypatch.setattr(play_forecasts, "delay", lambda: nudges.append("play"))
    kill_its_worker(id := player.ask())
    play_forecasts()
    sweep()
    assert (player.read(id)["outlook"], nudges) == (None, [])

    time_passes()
    sweep()
    play_forecasts()

    assert (player.read(id)["status"], nudges) == ("done", ["play"])


def test_a_worker_that_was_given_up_for_dead_writes_nothing(player, by_runs):
    id = player.ask()
    play_slices(by_runs, 1)
    time_passes()
    kill_its_worker(id)

    assert play_slices(by_runs, 2) == [True, False]
    assert (player.read(id)["progress"], player.read(id)["outlook"]) == (20, None)


def test_a_forecast_that_keeps_killing_workers_fails(player):
    id = player.ask()
    for _ in range(MOST_ATTEMPTS):
        kill_its_worker(id)
        time_passes()

    play_forecasts()

    assert (player.read(id)["status"], "kept stopping" in player.read(id)["detail"]) == ("failed", True)


def test_a_fault_fails_the_forecast_and_tells_nothing_of_itself(player, monkeypatch):
    monkeypatch.setattr(Question, "steps", lambda *_: 1 / 0)

    id = player.ask()
    play_forecasts()

    assert player.read(id)["detail"] == "The server could not play this forecast."


def test_old_forecasts_are_cleared(referee, player):
    old = player.ask()
    play_forecasts()
    time_passes()
    new = referee.ask()
    play_forecasts()

    sweep()

    assert (player.fetch(old).status_code, referee.fetch(new).status_code) == (404, 200)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"runs": 10_001}, 400, "10000"),
        ({"runs": 0}, 400, "runs"),
        ({"to": "north"}, 400, "not a hex number"),
        ({"to": "0303"}, 422, "already in"),
        ({"to": "999999.999999"}, 422, "limited to"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_the_last_forecast(player, body, status, words):
    id = player.ask()

    response = player.request(**body)

    assert (response.status_code, words in response.text) == (status, True)
    assert player.fetch(id).status_code == 200


def test_forecasts_have_a_queue_of_their_own():
    assert app.amqp.router.route({}, play_forecasts.name)["queue"].name == "forecasts"


def test_orders_imports_and_other_forecasts_go_on_while_a_real_worker_plays_a_long_one(worker, cast, referee):
    long = referee.ask(to="0305", runs=10_000)
    wait_until(lambda: referee.read(long)["status"] == "running", "the forecast to start")

    assert referee.post({"type": "start_day"}, "?wait=20").json()["status"] == "done"
    other = ask_in_another_campaign(cast, runs=3)
    wait_until(lambda: Forecast.objects.get(pk=other.pk).status == "done", "the other campaign's forecast")
    job = other.party.campaign.imports.create(name="Empty", status="reading", choices={})
    advance_import.delay(str(job.pk))
    wait_until(lambda: Import.objects.get(pk=job.pk).status != "reading", "the other campaign's import")

    assert referee.read(long)["status"] == "running"
