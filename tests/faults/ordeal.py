"""Real processes, tables that play on them, and a seeded schedule of faults that strike while they do."""

import os
import random
import signal
import sqlite3
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

from tests.faults.clients import GUARD, PLAINS, Company
from tests.fixtures.processes import Installation, Process
from tests.fixtures.services import free_port
from tests.fixtures.waiting import wait_until

TABLES = 4


def is_sound(data):
    with closing(sqlite3.connect(f"file:{data / 'hexcrawl.sqlite3'}?mode=rw", uri=True)) as database:
        findings = [
            database.execute(f"PRAGMA {check}").fetchall() for check in ("integrity_check", "foreign_key_check")
        ]
    return findings == [[("ok",)], []]


class Site(Installation):
    """It uses the services that it is given, or none, whichever way the suite runs."""

    def __init__(self, program, folder, stack, **environment):
        self.program, self.folder, self.stack = program, folder, stack
        paths = [str(Path(__file__).with_name("snares")), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("_URL")} | {
            "HEXCRAWL_DATA": str(folder / "data"),
            "HEXCRAWL_HEARTBEAT_SECONDS": "2",
            "PYTHONPATH": os.pathsep.join(paths),
            **environment,
        }
        self.running, self.started, self.urls = {}, [], []
        stack.callback(lambda: [self.kill(group) for group in list(self.running)])

    def start(self, *arguments):
        """In a group of its own, so that it can be killed with its children, as a container is."""
        log = self.folder / f"{arguments[0]}-{uuid4().hex}.log"
        with log.open("w") as output:
            popen = subprocess.Popen(**self._call(arguments, {}), stdout=output, stderr=output, process_group=0)
        self.started.append(process := Process(popen, log))
        self.running[popen.pid] = process
        return process

    def start_web(self):
        self.urls.append(f"http://127.0.0.1:{(port := free_port())}")
        return self.start("serve", "--port", port)

    def kill(self, group):
        """Returns the arguments that start it again."""
        process = self.running.pop(group)
        with suppress(ProcessLookupError):
            os.killpg(group, signal.SIGKILL)
        process.popen.wait()
        return process.popen.args[1:]

    def await_ready(self):
        def is_ready(process):
            assert process.popen.poll() is None, process.output
            return "Ctrl-C" in process.output or "orders queue" in process.output

        wait_until(lambda: all(map(is_ready, self.running.values())), "every process to be ready", GUARD)

    def add_campaign(self):
        (self.folder / "plains.txt").write_text(PLAINS)
        return self.ask("demo", "--json", "--map", "plains.txt")


class Ordeal:
    """A fault is a function of this. It calls `play` or `catch`, and strikes while the orders are on their way."""

    def __init__(self, site, *, full, seed):
        self.site, self.full, self.chance, self.tally = site, full, random.Random(seed), Counter()
        self.orders_a_round = 10 if full else 4
        self.demos = [site.add_campaign() for _ in range(TABLES)]
        site.await_ready()
        self.tables = [Company(site.urls, demo) for demo in self.demos]
        self.screens = [screen for table in self.tables for screen in table.screens]
        self.threads = site.stack.enter_context(ThreadPoolExecutor(4 * TABLES))
        site.stack.callback(self.leave)
        self.following, self.playing = [self.threads.submit(screen.follow) for screen in self.screens], []

    def leave(self):
        for client in self.tables + self.screens:
            client.leaving.set()
        for group in list(self.site.running):
            self.site.kill(group)

    def run(self, faults):
        schedule = (faults * 50)[:50] if self.full else list(faults)
        self.chance.shuffle(schedule)
        for fault in schedule:
            fault(self)
            for table in self.playing:
                table.result()
            self.site.await_ready()
            self.tally[fault.__name__] += 1
            print(f"{self.accepted()} orders, after {fault.__name__}", flush=True)
        for table in self.tables:
            table.check()
        for process in self.site.started:
            assert "Internal Server Error" not in process.output
            assert "Unrecoverable" not in process.output
        setbacks = sum((client.setbacks for client in self.tables), Counter())
        print(f"{len(schedule)} faults, {self.accepted()} orders: {dict(self.tally)}. Retried: {dict(setbacks)}")

    def accepted(self):
        return sum(len(table.accepted) for table in self.tables)

    def wait_until(self, condition, what):
        def unless_a_client_failed():
            for client in self.following + self.playing:
                if client.done():
                    client.result()
            return condition()

        return wait_until(unless_a_client_failed, what, GUARD)

    def play(self):
        """Sets every table ordering, and returns when some of the orders are in."""
        enough = self.accepted() + self.chance.randint(1, TABLES * self.orders_a_round // 2)
        self.set_off()
        self.wait_until(lambda: self.accepted() >= enough, "some orders")

    def set_off(self):
        self.playing = [self.threads.submit(table.play, self.orders_a_round) for table in self.tables]

    def catch(self, point):
        """Sets every table ordering, and returns the id of a process that now stands at that point of an order."""
        (self.site.folder / f"snare-{point}").touch()
        self.set_off()
        caught = self.wait_until(lambda: next(self.site.folder.glob("caught-*"), None), f"an order to be {point}")
        self.tally[f"caught {point}"] += 1
        return int(caught.name.removeprefix("caught-"))

    def release(self, process):
        (self.site.folder / f"caught-{process}").unlink()

    def kill_at(self, point):
        """Returns the arguments that start it again."""
        process = self.catch(point)
        arguments = self.site.kill(os.getpgid(process))
        self.release(process)
        return arguments
