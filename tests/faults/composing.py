"""Runs docker-compose.yml without Docker: its commands, health checks and environment, as processes on loopback.

Only hosts, ports and paths are changed. The PostgreSQL image's own entry point is imitated.
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import pytest
import yaml

from tests.fixtures import services
from tests.fixtures.processes import Process
from tests.fixtures.waiting import wait_until

ROOT = Path(__file__).parents[2]
PROXY = "127.0.0.1"  # where Caddy's requests come from here
STRANGER = "127.0.0.2"


def configuration(*flags, **variables):
    """The file as the real Compose reads it, which fails if it is not valid."""
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed. It needs no engine for this.")
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | variables
    with tempfile.NamedTemporaryFile() as empty:  # in place of this checkout's own .env
        command = [*program, "--env-file", empty.name, *flags, "config"]
        result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout.replace("$$", "$"))


def image():
    """The last instruction of each kind in the Dockerfile's last stage."""
    stage = (ROOT / "Dockerfile").read_text().rpartition("FROM ")[2]
    return dict(re.findall(r"^([A-Z]+) (.*)", stage, re.MULTILINE))


def mounts(service):
    """The volume at each path. Compose 1 and its successors write them differently."""
    volumes = service.get("volumes", [])
    pairs = (each.split(":")[:2] if isinstance(each, str) else (each["source"], each["target"]) for each in volumes)
    return {target: source for source, target in pairs}


class Project:
    def __init__(self, configuration, folder, stack):
        self.services, self.folder, self.stack = configuration["services"], folder, stack
        self.ports = {port: services.free_port() for port in (80, 443, 5432, 6379, 8000)}
        self.processes = {}
        self.url = f"http://127.0.0.1:{self.ports[8000]}"

    def up(self, *names):
        """Starts each service after those that it depends on are as it wants them."""
        for name in names:
            if name not in self.processes:
                for other, wanted in self.services[name].get("depends_on", {}).items():
                    self.up(other)
                    self.await_condition(other, wanted["condition"])
                getattr(self, f"_start_{name}", self._start)(name)

    def await_condition(self, name, condition="service_healthy"):
        process = self.processes[name]
        if condition == "service_completed_successfully":
            assert process.popen.wait(60) == 0, process.output
        elif condition == "service_healthy":
            if "build" in self.services[name]:
                process.wait_for("Ctrl-C|orders queue")  # checking sooner would only slow its start
            wait_until(lambda: process.popen.poll() is not None or self.is_healthy(name), f"{name} to be healthy")
            assert process.popen.poll() is None, process.output

    def is_healthy(self, name):
        kind, *command = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.exec(name, *command).returncode == 0

    def exec(self, name, *command, **how):
        return subprocess.run(**self._call(name, command), capture_output=True, timeout=120, **{"text": True} | how)

    def down(self):
        """The exit status of each service. Volumes stay."""
        statuses = {name: process.stop() for name, process in reversed(self.processes.items())}
        self.processes.clear()
        return statuses

    def here(self, name, text):
        text = re.sub(r"\b(postgres|redis|web)(?=:\d)|0\.0\.0\.0", "127.0.0.1", text)
        text = re.sub(r"\b(5432|6379|8000)\b", lambda port: str(self.ports[int(port[0])]), text)
        text = text.replace("10.213.77.10", PROXY).replace("/opt/hexcrawl/bin", sysconfig.get_path("scripts"))
        for target, source in mounts(self.services[name]).items():
            path = self.folder / Path(source).name
            if source == Path(source).name:
                path.mkdir(exist_ok=True)
            text = re.sub(rf"(?<![\w/]){target}\b", str(path), text)
        return text

    def _call(self, name, command):
        service, environment = self.services[name], {"PATH": f"{services._postgres_programs()}:{os.environ['PATH']}"}
        if "build" in service:
            pairs = (pair.split("=") for pair in image()["ENV"].split())
            environment |= {key: value.replace("$PATH", environment["PATH"]) for key, value in pairs}
        environment |= service.get("environment", {})
        environment = {key: self.here(name, value) for key, value in environment.items()}
        if name == "postgres":  # the image's clients come by a socket, which it trusts
            environment |= {"PGHOST": str(self.folder / "postgres"), "PGPORT": str(self.ports[5432])}
        if name == "caddy":
            environment |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), self.here(name, "/data"))
        return {"args": [self.here(name, word) for word in command], "env": environment, "cwd": self.folder}

    def _start(self, name, *more, **how):
        command = self.services[name].get("command") or json.loads(image()["CMD"])
        self._launch(name, self._call(name, [*command, *more]) | how)

    def _launch(self, name, call):
        log = self.folder / f"{name}.log"
        with log.open("w") as output:
            self.processes[name] = Process(subprocess.Popen(**call, stdout=output, stderr=output), log)
        self.stack.callback(self.processes[name].stop)

    def _start_redis(self, name):
        self._start(name, "--bind", "127.0.0.1")

    def _start_caddy(self, name):
        local = f"\n{{\n\thttp_port {self.ports[80]}\n\thttps_port {self.ports[443]}\n\tdefault_bind 127.0.0.1\n"
        text = self.here(name, (ROOT / "Caddyfile").read_text())
        (self.folder / "Caddyfile").write_text(text.replace("\n{\n", local, 1))
        self._start(name)

    def _start_postgres(self, name):
        call = self._call(name, [])
        user, data = call["env"]["POSTGRES_USER"], Path(self.here(name, "/var/lib/postgresql/data"))
        password = Path(call["env"]["POSTGRES_PASSWORD_FILE"]).read_text()
        if os.geteuid() == 0:  # as in the image: root reads the password, and PostgreSQL runs as another
            shutil.chown(data, "nobody")
            call["user"] = "nobody"
        if not (data / "PG_VERSION").exists():
            initdb = f"initdb -D {data} -U {user} -E UTF8 --no-locale -N --auth-local=trust --auth-host=scram-sha-256"
            shell = f'printf %s "$0" | {initdb} --pwfile=/dev/stdin && echo "CREATE DATABASE {user}" | $1'
            single = f"postgres --single -F -D {data} postgres"
            subprocess.run(**call | {"args": ["sh", "-c", shell, password, single]}, check=True, capture_output=True)
        where = ["-D", data, "-k", data, "-h", "127.0.0.1", "-p", str(self.ports[5432]), "-F"]
        self._launch(name, call | {"args": ["postgres", *where]})
