import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.fixtures.processes import installed

MANAGE = Path(__file__).parents[2] / "manage.py"


def contents(data):
    """The statement behind each table and index, with its clauses in any order, and the rows that Django adds."""
    with closing(sqlite3.connect(data / "hexcrawl.sqlite3")) as database:
        found = {}
        for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_master WHERE sql > ''"):
            found[name] = sorted(sql.partition("(")[2].removesuffix(")").split(", ")) if kind == "table" else sql
            if kind == "table" and name != "sqlite_sequence":
                found[f"rows in {name}"] = database.execute(f"SELECT count(*) FROM {name}").fetchone()
        found["applied"] = sorted(database.execute("SELECT app, name FROM django_migrations"))
        return found


def test_a_new_database_is_what_its_migrations_would_have_made(pytestconfig, tmp_path, monkeypatch):
    for name in ("DATABASE_URL", "REDIS_URL"):
        monkeypatch.delenv(name, raising=False)
    with installed(pytestconfig.option.hexcrawl, tmp_path) as laptop:
        laptop.run("export")
        environment = laptop.environment | {"HEXCRAWL_DATA": str(tmp_path / "migrated")}
        subprocess.run([sys.executable, MANAGE, "migrate"], env=environment, check=True, capture_output=True)
    assert contents(tmp_path / "data") == contents(tmp_path / "migrated")
