"""Tells which side has changed a value since it was exported, and settles it."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Any, Literal

from campaigns.maps.drafts import Fingerprint

TEXTS = ("description", "notes", "text")
_BLANK_LINES = re.compile(r"\n\s*\n")

Outcome = Literal["ours", "theirs", "both", "clash"]


def digest(value: Any) -> str:
    return sha256(value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def fingerprint(id: str, values: Mapping[str, Any]) -> Fingerprint:
    digests = {name: _digests(paragraphs(values[name])) for name in TEXTS if values.get(name)}
    return Fingerprint(id, {name: digest(value) for name, value in values.items()}, digests)


def is_unchanged(values: Mapping[str, Any], exported: Fingerprint) -> bool:
    return all(digest(value) == exported.values.get(name) for name, value in values.items())


def settle(name: str, ours: Any, theirs: Any, exported: Fingerprint | None) -> tuple[Any, Outcome]:
    """A change on one side wins. Of changes on both, texts and lists keep both, and any other value stays ours."""
    base = exported.values.get(name) if exported else None
    if theirs == ours or digest(theirs) == base:
        return ours, "ours"
    if digest(ours) == base or (ours in ("", []) and name in (*TEXTS, "aliases")) or not (base or ours):
        return theirs, "theirs"
    both: str | list[str]
    if name in TEXTS:
        both = _both(ours, theirs, set(exported.paragraphs.get(name, ()) if exported else ()))
    elif isinstance(ours, list):
        both = list(dict.fromkeys(ours + theirs))
    else:
        return ours, "clash" if base or theirs else "ours"
    return both, "ours" if both == ours else "both"


def _both(our_text: str, their_text: str, exported: set[str]) -> str:
    """Every paragraph that either side wrote, in its place, and none that either took out."""
    ours, theirs = paragraphs(our_text), paragraphs(their_text)
    our_keys, their_keys = _digests(ours), _digests(theirs)
    removed, known = exported - (set(our_keys) & set(their_keys)), set(our_keys)
    merged = []
    for _, start, stop, their_start, their_stop in SequenceMatcher(None, our_keys, their_keys).get_opcodes():
        merged += [ours[n] for n in range(start, stop) if our_keys[n] not in removed]
        added = range(their_start, their_stop)
        merged += [theirs[n] for n in added if their_keys[n] not in known and their_keys[n] not in removed]
    return our_text if merged == ours else "\n\n".join(merged)


def paragraphs(text: str) -> list[str]:
    return [part.strip("\n") for part in _BLANK_LINES.split(text.replace("\r\n", "\n")) if part.strip()]


def _digests(parts: Iterable[str]) -> list[str]:
    return [digest(" ".join(part.split())) for part in parts]
