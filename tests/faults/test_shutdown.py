"""SIGTERM, as Compose sends it. With --postgres these stop a web process and a worker; without, the embedded server."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed

from tests.faults.tables import HINDERED, Table
from tests.fixtures.waiting import wait_until

GRACE = 60  # stop_grace_period in docker-compose.yml


def test_a_stop_closes_sockets_for_a_restart_and_finishes_and_answers_the_order_in_hand(installation):
    server, hold = installation.serve(**HINDERED), installation.folder / "hold-orders"
    table, processes = Table(server.url, server.demo()), [*filter(None, (server.web, server.worker))]
    hold.touch()
    with table.feed() as feed, ThreadPoolExecutor() as aside:
        answer = aside.submit(table.order, "start_day")
        wait_until((installation.folder / "in-hand").exists, "a worker to take the order")
        for process in processes:
            process.popen.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            wait_until(lambda: not feed.recv(30), "the socket to close")
        if server.worker:
            server.worker.wait_for("Warm shutdown")
        hold.unlink()
        assert answer.result()["status"] == "done"
    for process in processes:
        assert process.popen.wait(GRACE) == 0
        assert process.output.endswith("Stopped.\n")
        assert "Traceback" not in process.output


def test_an_order_in_hand_is_finished_though_nobody_waits_for_it(installation):
    server, hold = installation.serve(**HINDERED), installation.folder / "hold-orders"
    demo = server.demo()
    hold.touch()
    order = Table(server.url, demo).order("start_day", wait=0)
    wait_until((installation.folder / "in-hand").exists, "a worker to take the order")
    resolver = server.worker or server.web
    resolver.popen.terminate()
    resolver.wait_for("Warm shutdown|Stopping")
    hold.unlink()
    assert resolver.popen.wait(GRACE) == 0

    hold.touch()  # so that no later worker can be the one that played it
    url = server.url if server.worker else installation.serve(**HINDERED).url
    receipt = Table(url, demo).receipt(order)
    hold.unlink()
    assert receipt["status"] == "done"


def test_a_stop_while_starting_lets_the_migrations_finish(installation):
    # An upgrade, since a new database is made too quickly to be caught at it.
    one_app = [sys.executable, "-m", "django", "migrate", "sessions", "--settings", "hexcrawl_site.settings"]
    subprocess.run(one_app, env=installation.environment, capture_output=True, check=True)
    command = ("serve", "--port", 0) if installation.embedded else ("worker",)
    process = installation.start(*command)
    process.wait_for("Migrating")
    assert process.stop() == 0
    assert "Traceback" not in process.output
    assert "Migrations applied" in process.output
