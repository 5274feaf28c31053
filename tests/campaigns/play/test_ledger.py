"""An accepted order takes effect once, whatever happens around it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.test import TestCase
from django.test.utils import CaptureQueriesContext
from kombu.exceptions import OperationalError as BrokerDown
from psycopg.errors import ProgramLimitExceeded

from campaigns.common.models import MOST_ATTEMPTS
from campaigns.maps.cache import SQUARES
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex
from campaigns.maps.services.maps import create_map
from campaigns.parties.services import HOLDINGS
from campaigns.play.ledger import DatabaseLedger
from campaigns.play.models import Order
from campaigns.play.services import orders, outcomes
from campaigns.play.services.new_parties import found_party
from rules.core.hexes import Layout
from rules.core.referee_orders import MemberSheet
from rules.ledger import LedgerUnavailable
from rules.tasks import resolve_orders
from tests.campaigns.play.clients import QUIET, PartyClient
from tests.fixtures.waiting import wait_until


def failing_once(monkeypatch, error):
    """Fails after the party and its log are written, so that there is something to roll back."""
    publish = outcomes.publish_to_both

    def fail(*arguments):
        monkeypatch.setattr(outcomes, "publish_to_both", publish)
        raise error

    monkeypatch.setattr(outcomes, "publish_to_both", fail)


def test_the_sweep_finds_an_order_whose_task_was_lost(referee, monkeypatch, transactional_db, request):
    def broker_down(*arguments, **options):
        raise BrokerDown

    with monkeypatch.context() as patch:
        patch.setattr(resolve_orders, "apply_async", broker_down)
        response = referee.post({"type": "start_day"})
    assert (response.status_code, DatabaseLedger().waiting()) == (202, [str(referee.party.campaign_id)])
    request.getfixturevalue("worker")
    wait_until(lambda: referee.view()["day"] == 1, "the sweep")


def test_workers_racing_for_the_same_orders_play_each_once_and_in_turn(referee, transactional_db):
    for _ in range(5):
        referee.post({"type": "start_day", "rolls": QUIET})
        referee.post({"type": "end_day", "rolls": QUIET})

    def work(number):
        try:
            resolve_orders(str(referee.party.campaign_id), number)
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as workers:
        list(workers.map(work, Order.objects.order_by("-number").values_list("number", flat=True)))
    assert list(Order.objects.values_list("status", flat=True)) == ["done"] * 10
    assert [entry["day"] for entry in referee.log()] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_a_waiting_request_is_woken_by_a_worker_in_its_own_process(referee, monkeypatch, transactional_db):
    monkeypatch.setattr(orders, "_FIRST_PAUSE", 3600)
    referee.post({"type": "start_day"})
    order = Order.objects.get()

    def wait():
        orders.await_order(order, 3600)
        connection.close()

    (request := threading.Thread(target=wait, daemon=True)).start()
    wait_until(lambda: order.number in orders._awaited, "the request")
    resolve_orders(str(order.campaign_id), order.number)
    request.join(60)
    assert order.status == "done"


def test_an_order_that_raises_fails_whole_and_blocks_nothing(referee, monkeypatch):
    failing_once(monkeypatch, ZeroDivisionError("a secret of the server's"))
    first, second = (referee.post({"type": "start_day"}).json()["id"] for _ in range(2))
    failed = referee.resolved(first)
    assert (failed["status"], failed["code"]) == ("failed", "error")
    assert "secret" not in failed["detail"]
    assert (referee.resolved(second)["status"], referee.view()["day"], len(referee.log())) == ("done", 1, 1)


def test_a_query_that_can_never_work_is_no_outage_and_blocks_nothing(referee, monkeypatch):
    error = OperationalError("index row size exceeds maximum")
    error.__cause__ = ProgramLimitExceeded()
    failing_once(monkeypatch, error)
    first, second = (referee.post({"type": "start_day"}).json()["id"] for _ in range(2))
    assert [referee.resolved(id)["status"] for id in (first, second)] == ["failed", "done"]


def test_an_order_that_cannot_be_read_fails_and_blocks_nothing(referee):
    first, second = (referee.post({"type": "start_day"}).json()["id"] for _ in range(2))
    Order.objects.filter(id=first).update(body={"type": "levitate"})
    assert [referee.resolved(id)["status"] for id in (first, second)] == ["failed", "done"]


def die_holding_an_order(campaign, new=None):
    with pytest.raises(SystemExit), DatabaseLedger().take(campaign, new):
        raise SystemExit
    Order.objects.update(attempted=F("attempted") - timedelta(seconds=1.1))


@pytest.mark.parametrize(("deaths", "status"), [(MOST_ATTEMPTS - 1, "done"), (MOST_ATTEMPTS, "failed")])
def test_an_order_fails_once_it_has_killed_three_workers(referee, deaths, status):
    first, second = (referee.post({"type": "adjust_party", "coins": coins}).json()["id"] for coins in (1, 2))
    for _ in range(deaths):
        die_holding_an_order(str(referee.party.campaign_id))
    assert [referee.resolved(id)["status"] for id in (first, second)] == [status, "done"]


def test_a_task_that_comes_again_and_again_does_not_keep_a_killing_order_alive(referee):
    referee.post({"type": "start_day"})
    order = Order.objects.get()
    die_holding_an_order(str(order.campaign_id), order.number)
    die_holding_an_order(str(order.campaign_id))
    for _ in range(MOST_ATTEMPTS - 1):
        die_holding_an_order(str(order.campaign_id), order.number)
    assert referee.resolved(order.id)["code"] == "crashed"


def test_an_order_whose_task_comes_first_still_waits_its_turn(referee):
    first, second = (referee.post({"type": type, "rolls": QUIET}).json()["id"] for type in ("start_day", "end_day"))
    assert [referee.resolved(id)["status"] for id in (second, first)] == ["done", "done"]


def test_attempts_from_before_postgres_started_are_not_held_against_an_order(referee):
    order = referee.post({"type": "start_day"}).json()["id"]
    Order.objects.update(attempts=MOST_ATTEMPTS, attempted=F("created") - timedelta(days=365))
    assert referee.resolved(order)["status"] == ("done" if connection.vendor == "postgresql" else "failed")


def test_an_outage_during_the_wait_does_not_deny_that_the_order_was_stored(referee, monkeypatch):
    def away(*arguments, **options):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr(Order, "refresh_from_db", away)
    response = referee.post({"type": "start_day"}, "?wait=5")
    assert (response.status_code, response.json()["status"]) == (202, "pending")


@pytest.mark.parametrize("swept", [False, True])
def test_outages_leave_an_order_pending_however_many_workers_meet_them(referee, monkeypatch, transactional_db, swept):
    order = referee.post({"type": "start_day"}).json()["id"]
    new = None if swept else Order.objects.get().number

    def resolve():
        ledger = DatabaseLedger()
        with ledger.take(str(referee.party.campaign_id), new) as taken:
            ledger.record(taken, taken.resolve())

    for _ in range(MOST_ATTEMPTS + 2):
        failing_once(monkeypatch, OperationalError("the server closed the connection"))
        with pytest.raises(LedgerUnavailable):
            resolve()
        assert (Order.objects.get().status, referee.view()["day"]) == ("pending", 0)
        Order.objects.update(attempted=F("attempted") - timedelta(minutes=1))
    resolve()
    assert referee.resolved(order)["status"] == "done"


QUERIES_OF_A_MOVE = [
    "SELECT access_token",  # with its seat and campaign
    "SELECT parties_party",
    "INSERT play_order",
    # The worker's part:
    "SELECT play_order",  # with its campaign, which it locks, and its party and map
    "SELECT parties_chartedhex",
    "INSERT play_entry",
    "UPDATE parties_party",
    "INSERT parties_chartedhex",
    "SELECT access_audience",  # both feeds' last numbers
    "INSERT feeds_message",
    "UPDATE play_order",
    # After its commit:
    "SELECT play_order",  # the queue
]


def resolve_now(arguments, **options):
    resolve_orders(*arguments)


def queries_of(referee, order):
    """The verb and table of each, but for savepoints and the note of a token's use, which is made once a minute."""
    with (
        CaptureQueriesContext(connection) as queries,
        mock.patch.object(resolve_orders, "apply_async", resolve_now),
        TestCase.captureOnCommitCallbacks(execute=True),
    ):
        referee.post(order)
    statements = (re.match(r'(SELECT|INSERT|UPDATE|DELETE)[^"]*"(\w+)"', query["sql"]) for query in queries)
    return [name for match in statements if match and (name := " ".join(match.groups())) != "UPDATE access_token"]


@pytest.mark.parametrize(
    ("size", "stays"),
    [(20, 0), (60, 1), pytest.param(500, 0, marks=pytest.mark.slow), pytest.param(20, 50, marks=pytest.mark.slow)],
    ids=["400 hexes on day 1", "3,600 hexes on day 61", "250,000 hexes", "day 3,001"],
)
def test_a_move_takes_the_same_queries_on_any_map_and_any_day(cast, size, stays):
    plains = {(column, row): DraftHex("plains") for column in range(size) for row in range(size)}
    plains[5, 5].features.append(DraftFeature("Home", kind="town"))
    map = create_map(cast.campaign, "Plains", Draft("test", Layout.EVEN_Q, plains, []))
    party = found_party(cast.campaign, map, name="Walkers", hex="0505", members=[MemberSheet(name="Ada")])
    referee = PartyClient(cast.referee_token, party)
    for _ in range(stays):
        referee.play("stay", days=60)
    referee.play("start_day")
    move = {"type": "move", "direction": "s", "rolls": QUIET}
    assert queries_of(referee, move) == QUERIES_OF_A_MOVE
    referee.play("undo")
    SQUARES.clear()
    HOLDINGS.clear()
    assert len(queries_of(referee, move)) == len(QUERIES_OF_A_MOVE) + 10
    assert (referee.view()["hex"], referee.view()["day"]) == ("0506", 60 * stays + 1)
