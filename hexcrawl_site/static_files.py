"""Runs `collectstatic` whenever the static files have changed, so that nobody else has to."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedStaticFilesStorage

from campaigns.common.scripts import BUNDLE
from hexcrawl_site import bundle

UNUSED = [".*", "*.map", "leaflet-src*", "redoc", "rest_framework", "htmax-*", "htmx-4*", "ext", "select2", "*.d.ts"]
# Much of these runs as a map opens. Chromium compiles a script with this first line as it comes, off the main thread.
_DRAW_THE_MAP = (BUNDLE, "leaflet/leaflet.js")
_COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"
_NEEDED_GAP = re.compile(r"(?<=[\w$/])\0+(?=[\w$#])|(?<=[-+/])\0+(?=[-+/])")


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Bundles and minifies our own scripts. SERVESTATIC_MINIFY needs a package with no wheels for Windows or Macs."""

    def post_process(
        self, paths: dict[str, tuple[FileSystemStorage, str]], dry_run: bool = False, **options: Any
    ) -> Iterator[object]:
        if dry_run:
            return
        for name, (source, _) in paths.items():
            if name.endswith((".js", ".css")) and Path(source.location) == settings.ASSETS_DIR / "static":
                Path(self.path(name)).write_bytes(prepared(Path(name).as_posix()).encode())
        Path(self.path(BUNDLE)).write_bytes(minified(bundle.bundle()).encode())
        for script in (Path(self.path(name)) for name in _DRAW_THE_MAP):
            script.write_bytes(_COMPILE_AT_ONCE + script.read_bytes())
        yield from super().post_process(paths | {BUNDLE: (self, BUNDLE)}, dry_run, **options)


def prepared(name: str) -> str:
    """One of our scripts or style sheets, as it is served."""
    return minified(bundle.served(name)) if name.endswith(".js") else bundle.style_sheet(name)


def minified(script: str) -> str:
    """Without comments and spare white space. No minifier has wheels for every platform, but a lexer does."""
    from pygments.lexers.javascript import JavascriptLexer
    from pygments.token import Comment, Whitespace, is_token_subtype

    tokens = JavascriptLexer().get_tokens(script)
    gapped = "".join("\0" if is_token_subtype(kind, Comment) or kind is Whitespace else text for kind, text in tokens)
    return _NEEDED_GAP.sub(" ", gapped).replace("\0", "")


def collect() -> Path:
    """The folder to serve."""
    folder = Path(settings.STATIC_ROOT)
    fingerprint = _fingerprint()
    stamp = settings.DATA_DIR / "static.stamp"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not (folder.is_dir() and stamp.exists() and stamp.read_text() == fingerprint):
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", clear=True, interactive=False, ignore_patterns=UNUSED, verbosity=0)
            stamp.write_text(fingerprint)
    return folder


def _fingerprint() -> str:
    """Of their contents, and of the code that prepares them.

    `collectstatic` goes by dates, which an older release sets back, and always compresses.
    """
    sources = ((name, storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list(UNUSED))
    digest = hashlib.sha256(Path(__file__).read_bytes() + Path(bundle.__file__).read_bytes())
    for name, path in sorted(sources):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
