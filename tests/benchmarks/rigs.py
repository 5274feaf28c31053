"""One checkout, run one way: its data, its server and, if need be, a PostgreSQL, a Redis and a worker of its own.

All are set up as they come, with durable commits, but for the limit on requests. A rig is driven only by its commands,
its API and its pages, so that any commit can be measured.
"""

import asyncio
import json
import socket
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import httpx

from tests.benchmarks.processors import family, seconds_used, until_quiet
from tests.fixtures import services
from tests.fixtures.processes import installed

GUARD = 300  # seconds, against hanging


class Rig(ExitStack):
    def __init__(self, checkout, way, *, brief):
        super().__init__()
        self.checkout, self.way, self.brief = checkout, way, brief
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="hexcrawl-bench-")))
        self.installation = self.enter_context(installed(checkout.program, self.folder))
        self.environment = self.installation.environment
        self.environment["HEXCRAWL_REQUESTS_A_MINUTE"] = "1000000"
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.port = services.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.web = self.worker = None
        self.worker_flags = ()
        self.services = []
        self.spare_large_map = None

    @asynccontextmanager
    async def another(self):
        """A second server, so that what one holds cannot slow the other."""
        with Rig(self.checkout, self.way, brief=self.brief) as other:
            yield other

    def rounds(self, usually):
        return range(-(-usually // 6) if self.brief else usually)

    def start_services(self):
        if self.way == "services" and not self.services:
            postgres = self.installation.stack.enter_context(services.postgres_service(durable=True))
            redis = self.installation.stack.enter_context(services.redis_service())
            self.environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            self.services = [postgres, redis]

    async def start(self):
        """Returns the seconds from the commands until the sign-in page had been fetched."""
        self.start_services()
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=GUARD) as browser, asyncio.timeout(GUARD):
            start = time.perf_counter()
            self.web = self.installation.start("serve", "--port", self.port)
            self.worker = self.installation.start("worker", *self.worker_flags) if self.services else None
            while not is_listening(self.port):
                assert self.web.popen.poll() is None, self.web.output
                await asyncio.sleep(0.01)
            (await browser.get(f"{self.url}/sign-in/")).raise_for_status()
            return time.perf_counter() - start

    async def stop(self):
        await asyncio.gather(*(asyncio.to_thread(process.stop) for process in self.commands))
        self.web = self.worker = None

    async def serve(self):
        """Starts the server unless it is running, and waits until it is at rest."""
        if not self.web or any(process.popen.poll() is not None for process in self.commands):
            await self.stop()
            await self.start()
            if self.worker:
                await asyncio.to_thread(self.worker.wait_for, "orders queue")
            await until_quiet()

    async def demo(self, *flags):
        """Adds a campaign to the running server, and returns what `hexcrawl demo --json` says of it."""
        await self.serve()
        done = await asyncio.to_thread(self.installation.run, "demo", "--json", *flags)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def many_demos(self, count, *flags):
        """From one process, which is far quicker. It reaches into the code, so it suits only this checkout."""
        return [self.installation.ask("demo", "--json", *flags) for _ in range(count)]

    @property
    def commands(self):
        return [process for process in (self.web, self.worker) if process]

    def processes(self):
        return family(command.popen.pid for command in self.commands)

    def processor_time(self):
        """Milliseconds so far: of the server and the worker with their children, and of PostgreSQL and Redis."""
        theirs = family(service.process.pid for service in self.services)
        return 1000 * seconds_used(self.processes()), 1000 * seconds_used(theirs)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
