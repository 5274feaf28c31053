"""Campaigns take turns at the workers, however many orders one of them sends."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.access.services.campaigns import create_campaign
from campaigns.maps.drafts import Draft, DraftHex
from campaigns.maps.services.maps import create_map
from campaigns.play.ledger import DatabaseLedger
from campaigns.play.models import Order
from campaigns.play.services.new_parties import found_party
from campaigns.play.services.orders import give_order
from hexcrawl_site.embedded import write_queue
from hexcrawl_site.embedded.pool import Child
from rules import tasks
from rules.core.hexes import Layout
from rules.core.referee_orders import MemberSheet
from rules.rulesets import read_order
from rules.tasks import resolve_orders
from tests.fixtures.waiting import wait_until


class Table:
    def __init__(self, name, user):
        campaign = create_campaign(name, "acks", user)
        map = create_map(campaign, "Plain", Draft("test", Layout.EVEN_Q, {(1, 1): DraftHex("plains")}, []))
        self.party = found_party(campaign, map, name="Walkers", hex="0101", members=[MemberSheet(name="Ada")])
        self.id, self.referee = str(campaign.pk), campaign.seats.get()

    def send(self, count=1):
        """Returns the last one's number."""
        orders = (read_order({"type": "adjust_party", "coins": coins + 1}) for coins in range(count))
        return max(give_order(self.referee, self.party, order).number for order in orders)


@pytest.fixture
def tables(cast):
    return [Table(name, cast.referee.user) for name in "ABC"]


class Served(list):
    """The campaigns' names, in the order in which their orders were played."""

    meanwhile = staticmethod(lambda: None)


@pytest.fixture
def served(monkeypatch):
    names, record = Served(), DatabaseLedger.record

    def noted(ledger, taken, outcome):
        record(ledger, taken, outcome)
        names.append(taken.row.party.campaign.name)
        names.meanwhile()

    monkeypatch.setattr(DatabaseLedger, "record", noted)
    return names


def in_a_thread(threads, work):
    def then_close():
        try:
            return work()
        finally:
            connection.close()

    return threads.submit(then_close)


def test_each_waiting_campaign_has_one_order_played_before_any_has_two(tables, served):
    for table, count in zip(tables, (5, 2, 1), strict=True):
        table.send(count)

    resolve_orders(tables[0].id)

    assert (sorted(served[:3]), sorted(served[3:5]), served[5:]) == (["A", "B", "C"], ["A", "B"], ["A"] * 3)


def test_an_order_that_arrives_in_another_campaigns_long_run_is_the_next_played(tables, served):
    tables[0].send(5)
    served.meanwhile = lambda: len(served) == 2 and tables[1].send()

    resolve_orders(tables[0].id)

    assert "".join(served) == "AABAAA"


def test_a_task_ends_after_a_few_orders_and_leaves_the_rest_to_another(tables, served, monkeypatch):
    queued = []
    monkeypatch.setattr(tasks, "ORDERS_IN_A_TASK", 2)
    monkeypatch.setattr(resolve_orders, "delay", queued.append)
    tables[0].send(3)

    resolve_orders(tables[0].id)

    assert (served, queued) == (["A", "A"], [tables[0].id])


def test_a_real_worker_serves_a_late_order_before_another_campaigns_backlog(transactional_db, tables, served, request):
    tables[0].send(12)
    with ThreadPoolExecutor(1) as threads:

        def another_table_orders():
            if len(served) == 2:
                sent = in_a_thread(threads, tables[1].send)
                wait_until(lambda: sent.done() or write_queue._turnstile.locked(), "the order to be stored or to queue")

        served.meanwhile = another_table_orders
        request.getfixturevalue("worker")
        wait_until(lambda: Order.objects.filter(status="done").count() == 13, "every order")

    assert served.index("B") <= 3  # on SQLite it is stored only once the next of A's has been chosen


if connection.vendor == "sqlite":  # one worker, and one lock for every campaign

    def test_a_writer_that_never_pauses_lets_a_waiting_one_in(transactional_db, tables):
        turns, waiting = [], threading.Event()

        def write(name):
            with transaction.atomic():
                lock_campaign(tables[0].id)
                turns.append(name)
                if not waiting.is_set():
                    waiting.set()
                    wait_until(write_queue._turnstile.locked, "the other writer")

        with ThreadPoolExecutor(1) as threads:
            in_a_thread(threads, lambda: waiting.wait(30) and write("other"))
            for _ in range(3):
                write("busy")

        assert turns == ["busy", "other", "busy", "busy"]

    def rename_campaigns(database):
        connection.settings_dict["NAME"] = database
        Campaign.objects.update(name="Renamed")

    def is_another_process_waiting():
        with write_queue.shared_turnstile(connection.settings_dict["NAME"], timeout=0) as was_free:
            return not was_free

    @pytest.mark.slow
    def test_a_writer_that_never_pauses_lets_another_process_in(transactional_db, tables, monkeypatch):
        monkeypatch.setenv("PYTHONSAFEPATH", "1")  # so that the child's setting of it is undone
        with closing(Child()) as child, ThreadPoolExecutor(1) as threads:
            child.wait()
            with transaction.atomic():
                threads.submit(child.run, rename_campaigns, (connection.settings_dict["NAME"],))
                wait_until(is_another_process_waiting, "the other writer", 60)
            with transaction.atomic():
                assert lock_campaign(tables[0].id).name == "Renamed"

else:

    def test_a_worker_passes_over_a_campaign_that_another_is_playing(transactional_db, tables, served):
        tables[0].send(2)
        with ThreadPoolExecutor(1) as threads, DatabaseLedger().take(tables[0].id):
            in_a_thread(threads, lambda: (tables[1].send(2), resolve_orders(tables[1].id))).result(30)
            assert served == ["B", "B"]

    def test_no_task_waits_behind_a_new_order_that_its_own_task_is_playing(transactional_db, tables, served):
        def others():
            resolve_orders(tables[0].id, tables[0].send())
            resolve_orders(tables[1].id, tables[1].send())

        with ThreadPoolExecutor(1) as threads, DatabaseLedger().take(tables[0].id, tables[0].send()):
            in_a_thread(threads, others).result(30)
            assert served == ["B"]

    def is_a_query_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def test_a_new_order_waits_for_a_writer_and_needs_no_sweep(transactional_db, tables, served):
        new = tables[0].send()
        with ThreadPoolExecutor(1) as threads, transaction.atomic():
            lock_campaign(tables[0].id)
            Campaign.objects.filter(pk=tables[0].id).update(name="Renamed")
            in_a_thread(threads, lambda: resolve_orders(tables[0].id, new))
            wait_until(is_a_query_waiting, "the worker", 30)
        assert served == ["Renamed"]
