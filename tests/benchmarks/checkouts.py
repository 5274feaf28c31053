"""This checkout and earlier commits, each installed alike in a venv of its own, which is kept in ~/.cache.

The checkout's .venv will not do: Django and DRF import some of its tools if they find them, at a cost in time and
memory that no user pays.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hexcrawl-bench")


@dataclass(frozen=True)
class Checkout:
    name: str
    program: Path


def this_one():
    with place(f"checkout-{hashlib.sha256(bytes(ROOT)).hexdigest()[:12]}") as folder:
        return Checkout("This checkout", install(ROOT, folder / "venv"))


def of_commit(revision):
    ask = ["git", "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}"]
    commit = subprocess.run(ask, cwd=ROOT, stdout=subprocess.PIPE, text=True).stdout.strip()
    if not commit:
        sys.exit(f"This repository has no commit {revision}.")
    with place(commit) as folder:
        if not (source := folder / "source").exists():
            (unpacking := folder / "unpacking").mkdir(exist_ok=True)
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=unpacking, check=True)
            unpacking.rename(source)
        return Checkout(commit[:7], install(source, folder / "venv"))


@contextmanager
def place(name):
    (folder := CACHE / name).mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def install(source, venv):
    """Bytecode is compiled, as pip leaves it."""
    uv, python = [find_uv_bin(), "--quiet"], venv / "bin/python"
    if not python.exists():
        print(f"Installing {source} into {venv}", file=sys.stderr)
        subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, venv], cwd=source, check=True)
    wanted = ["--exact", "--compile-bytecode", "--requirement", "requirements.txt", "--editable", "."]
    subprocess.run([*uv, "pip", "install", "--python", python, *wanted], cwd=source, check=True)
    packages = [file.parent for file in source.glob("*/__init__.py") if file.parent.name != "tests"]
    subprocess.run([python, "-m", "compileall", "-q", *packages], check=True)
    return venv / "bin/hexcrawl"
