import asyncio
import os
import threading
from multiprocessing import active_children

import pytest
from asgiref.sync import async_to_sync

from campaigns.play.ledger import DatabaseLedger
from hexcrawl_site import schedule
from hexcrawl_site.celery import app
from hexcrawl_site.embedded import pool, workers
from hexcrawl_site.embedded.layer import ThreadSafeLayer
from rules.tasks import resolve_orders
from tests.fixtures.waiting import wait_until

GATES = {name: threading.Event() for name in ("slow begun", "slow may end", "order done")}


@app.task
def pass_gate(opens, waits_for=None):
    GATES[opens].set()
    if waits_for:
        GATES[waits_for].wait(60)


def test_slow_work_does_not_hold_up_an_order(worker):
    pass_gate.apply_async(["slow begun", "slow may end"], queue="slow")
    try:
        assert GATES["slow begun"].wait(30)
        pass_gate.delay("order done")
        assert GATES["order done"].wait(30)
    finally:
        GATES["slow may end"].set()


def test_sweeps_come_again_and_again_even_after_one_fails(transactional_db, monkeypatch, caplog):
    monkeypatch.setattr(schedule, "SECONDS_BETWEEN_SWEEPS", 0.05)
    sweeps, faults, real = threading.Semaphore(0), [RuntimeError("The sweep broke.")], DatabaseLedger.waiting

    def waiting(ledger):
        if faults:
            raise faults.pop()
        campaigns = real(ledger)
        sweeps.release()
        return campaigns

    monkeypatch.setattr(DatabaseLedger, "waiting", waiting)
    with workers.running(in_children=()):
        assert all(sweeps.acquire(timeout=30) for _ in range(3))
    assert "The sweep broke." in caplog.text


def nudge_from_a_child(task_name):
    resolve_orders.delay(f"from {os.getpid()}")


if "DATABASE_URL" not in os.environ:  # with PostgreSQL there are no children

    @pytest.mark.slow
    def test_a_child_sends_tasks_to_the_servers_broker_and_is_let_go_when_idle(monkeypatch):
        monkeypatch.setenv("PYTHONSAFEPATH", "1")  # so that the pool's setting of it is undone
        monkeypatch.setattr(pool, "SECONDS_IDLE", 0.05)
        with app.connection_for_write() as broker:
            broker.default_channel.queue_purge("orders")
            children, done = pool.ChildPool(app=app), threading.Semaphore(0)
            for _ in range(2):
                children.apply_async(nudge_from_a_child, ("a task",), callback=lambda result: done.release())
                assert done.acquire(timeout=60)
                wait_until(lambda: not active_children(), "the child to be let go")
            senders = {broker.default_channel.basic_get("orders", no_ack=True).decode()[0][0] for _ in range(2)}
        assert len(senders - {f"from {os.getpid()}"}) == 2


def test_pushes_from_another_thread_wake_a_sleeping_loop_in_order():
    layer = ThreadSafeLayer()
    listening = threading.Event()
    heard = []

    async def listen():
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        asyncio.get_running_loop().call_soon(listening.set)
        heard.extend([(await layer.receive(channel))["seq"] for _ in range(20)])

    listener = threading.Thread(target=asyncio.run, args=(listen(),), daemon=True)
    listener.start()
    assert listening.wait(30)
    for seq in range(20):
        async_to_sync(layer.group_send)("table", {"seq": seq})
    listener.join(30)
    assert heard == list(range(20))
