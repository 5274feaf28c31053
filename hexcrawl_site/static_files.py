"""Collects and compresses the static files whenever they have changed, so that nobody runs `collectstatic`."""

import hashlib
import re
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from filelock import FileLock
from servestatic.compress import Compressor

UNUSED = [".*", "*.map", "leaflet-src*", "redoc", "rest_framework", "htmax-*", "htmx-4*", "ext", "select2", "*.d.ts"]
_JSDOC = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def collect() -> Path:
    """The folder to serve."""
    sources = _sources()
    fingerprint = _fingerprint(sources)
    folder: Path = settings.DATA_DIR / "static"
    stamp = settings.DATA_DIR / "static.stamp"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not (folder.is_dir() and stamp.exists() and stamp.read_text() == fingerprint):
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            _copy(sources, folder)
            stamp.write_text(fingerprint)
    return folder


def _sources() -> dict[Path, Path]:
    sources: dict[Path, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(UNUSED):
            sources.setdefault(Path(getattr(storage, "prefix", None) or "", name), Path(storage.path(name)))
    return sources


def _fingerprint(sources: dict[Path, Path]) -> str:
    digest = hashlib.sha256()
    for name, source in sorted(sources.items()):
        digest.update(bytes(name) + source.read_bytes())
    return digest.hexdigest()


def _copy(sources: dict[Path, Path], folder: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, source in sources.items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(_served(source))
        if compressor.should_compress(copy.name):
            compressor.compress(copy)


def _served(source: Path) -> bytes:
    """Our scripts go without their JSDoc, which phones need not fetch. Their lines keep their numbers."""
    content = source.read_bytes()
    if source.suffix != ".js" or not source.is_relative_to(settings.ASSETS_DIR / "static"):
        return content
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
