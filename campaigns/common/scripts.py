"""Which of our JavaScript modules import which."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

BUNDLE = "bundle.js"
IMPORT = re.compile(r'^import (?:(?P<names>[^";]*) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)


def bundled() -> list[str]:
    """The modules that `collectstatic` joins into one file: all that a phone needs to draw its map."""
    return imported_by("play/players.js")


@cache
def imported_by(name: str) -> list[str]:
    """However indirectly, but without those that are imported only when wanted."""
    found = [name]
    for importer in found:
        for statement in IMPORT.finditer(source_of(importer)):
            if (module := resolve(statement["path"], importer)) not in found:
                found.append(module)
    return found[1:]


def source_of(name: str) -> str:
    found = finders.find(str(Path(name)))  # on Windows, a folder with a prefix is matched with a backslash
    return Path(str(found)).read_text(encoding="utf-8")


def resolve(path: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(importer, "..", path))
