import pytest
from django.utils import timezone

from campaigns.forecasts import docket
from campaigns.forecasts.docket import MOST_ATTEMPTS, DatabaseDocket
from campaigns.forecasts.models import Forecast
from hexcrawl_site.celery import app
from rules.forecast.question import Question
from rules.tasks import play_forecast
from tests.campaigns.play.seats import Seat
from tests.fixtures.waiting import wait_until

pytestmark = pytest.mark.slow


class Asker(Seat):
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


def time_passes():
    Forecast.objects.update(due=timezone.now())


def kill_its_worker(id):
    with pytest.raises(SystemExit), DatabaseDocket().claim(id):
        raise SystemExit


def test_a_forecast_waits_and_is_played_once_however_often_it_is_delivered(player):
    before, id = player.view(), player.ask()
    assert (player.read(id)["status"], player.read(id)["outlook"]) == ("pending", None)

    play_forecast(id)
    done = player.read(id)
    play_forecast(id)

    assert (done["status"], done["true_map"], done["outlook"]["tally"]["runs"]) == ("done", False, 5)
    assert (player.read(id), Forecast.objects.get().attempts, player.view()) == (done, 1, before)


def test_the_campaigns_seed_plays_no_part(cast, referee):
    outlooks = []
    for seed in ("one", "another"):
        cast.campaign.seed = seed
        cast.campaign.save()
        play_forecast(id := referee.ask(runs=20))
        outlooks.append(referee.read(id)["outlook"])

    assert outlooks[0] == outlooks[1] is not None


def test_only_a_referees_forecast_knows_where_the_map_ends_and_no_player_can_fetch_it(referee, player):
    true, charted = referee.ask(to="0306"), player.ask(to="0306")
    for id in (true, charted):
        play_forecast(id)

    assert referee.read(true)["detail"].startswith("0306 is off the map")
    assert referee.read(charted)["outlook"]["tally"]["never"] == 0
    assert player.fetch(true).status_code == 404


def test_progress_shows_while_it_is_played_and_the_tally_before_the_advice(player, monkeypatch):
    monkeypatch.setattr(docket, "_SECONDS_BETWEEN_REPORTS", 0)
    id, seen = player.ask(to="0308"), []
    with DatabaseDocket().claim(id) as commission:

        def report(progress):
            commission.report(progress)
            row = Forecast.objects.get()
            seen.append((row.stage, row.progress, row.outlook is not None))

        commission.question().answer(report)

    assert {("playing", 0, False), ("playing", 80, False), ("shopping", 0, True)} <= set(seen)


def test_a_new_forecast_takes_the_place_of_the_askers_last_and_stops_its_worker(referee, player):
    referee.ask()
    first, finished = player.ask(), False
    with DatabaseDocket().claim(first) as commission:
        second = player.ask()
        finished = commission.question().answer(commission.report)

    assert not finished
    assert (player.fetch(first).status_code, player.read(second)["status"]) == (404, "pending")
    assert Forecast.objects.count() == 2


def test_a_forecast_whose_worker_died_is_played_again(player):
    kill_its_worker(id := player.ask())
    play_forecast(id)
    assert (player.read(id)["status"], DatabaseDocket().overdue()) == ("running", [])

    time_passes()

    assert (DatabaseDocket().overdue(), DatabaseDocket().overdue()) == ([id], [])
    play_forecast(id)
    assert player.read(id)["status"] == "done"


def test_a_worker_that_was_given_up_for_dead_writes_nothing(player):
    id = player.ask()
    with DatabaseDocket().claim(id) as slow:
        time_passes()
        DatabaseDocket().overdue()
        kill_its_worker(id)
        slow.deliver(slow.question().answer())

    assert player.read(id)["outlook"] is None


def test_a_forecast_that_keeps_killing_workers_fails(player):
    id = player.ask()
    for _ in range(MOST_ATTEMPTS):
        kill_its_worker(id)
        time_passes()
        DatabaseDocket().overdue()

    play_forecast(id)

    assert (player.read(id)["status"], "kept stopping" in player.read(id)["detail"]) == ("failed", True)


def test_a_fault_fails_the_forecast_and_tells_nothing_of_itself(player, monkeypatch):
    monkeypatch.setattr(Question, "answer", lambda *_: 1 / 0)

    play_forecast(id := player.ask())

    assert player.read(id)["detail"] == "The server could not play this forecast."


def test_old_forecasts_are_cleared(referee, player):
    play_forecast(old := player.ask())
    time_passes()
    play_forecast(new := referee.ask())

    assert DatabaseDocket().overdue() == []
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


def test_forecasts_go_to_the_slow_queue():
    assert app.amqp.router.route({}, play_forecast.name)["queue"].name == "slow"


def test_an_order_is_played_while_a_real_worker_is_busy_with_a_forecast(worker, referee):
    long = referee.ask(to="0305", runs=10_000)
    wait_until(lambda: referee.read(long)["status"] == "running", "the forecast to start")

    assert referee.post({"type": "start_day"}, "?wait=20").json()["status"] == "done"
    assert referee.read(long)["status"] == "running"

    short = referee.ask()
    wait_until(lambda: referee.read(short)["status"] == "done", "the next forecast")
