"""The files that a command is told to read or write."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from campaigns.common.exceptions import BadFile
from campaigns.common.text import decode
from hexcrawl_site.exceptions import BadInput


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Writes a file atomically: a private temporary file, renamed to the target once it is all on disk."""
    if target.exists():
        raise BadInput(f"{target} already exists. Choose another name.")
    try:
        handle, name = tempfile.mkstemp(".partial", ".", target.parent)
        os.close(handle)
        partial = Path(name)
        try:
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {target}: {error.strerror}.") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, which is enough for the file to be refused."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path, megabytes: int) -> tuple[str, list[str]]:
    """However it was saved, with warnings about letters that may be wrong."""
    if len(data := read_bytes(path, megabytes * 2**20)) > megabytes * 2**20:
        raise BadInput(f"{path}: A file is limited to {megabytes} MB.")
    try:
        return decode(data)
    except BadFile as error:
        raise BadInput(f"{path}: {error}") from error


def read_text_and_warn(path: Path, megabytes: int) -> str:
    text, warnings = read_text(path, megabytes)
    for warning in warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    return text
