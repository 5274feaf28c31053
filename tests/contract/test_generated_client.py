"""A client that openapi-python-client makes from the schema, used as a bot's author would."""

import json
import subprocess
import sys
from pathlib import Path

from tests.contract.copies import generated

HERE = Path(__file__).parent


def run(*arguments, folder):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_generates_without_a_warning_and_plays_a_day(server, tmp_path):
    (tmp_path / "schema.json").write_text(json.dumps(generated()))
    (tmp_path / "client.yaml").write_text((HERE / "client.yaml").read_text() + "post_hooks: []\n")  # they only format
    generate = "-m openapi_python_client generate --path schema.json --config client.yaml --meta none --fail-on-warning"
    run(*generate.split(), folder=tmp_path)

    day = (HERE / "a_day.py").read_text()
    told = json.loads(run("-c", day, server.url, json.dumps(server.demo()), folder=tmp_path))
    assert [type for type in told if type in ("weather", "moved", "camp")] == ["weather", "moved", "camp"]
    assert "monster_check" not in told
